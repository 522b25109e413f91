#include "app/cli/commands.h"
#include "app/cli/options.h"
#include "app/cli/progress.h"
#include "core/base/files.h"
#include "core/base/native.h"
#include "core/client/client.h"
#include "core/run/report.h"

#include <QEventLoop>
#include <QStringDecoder>

namespace redial::cli {
namespace {

template <typename Value>
using OrExit = Result<Value, ExitStatus>;

QList<QCommandLineOption> sendOptions()
{
    return {
        {{"X", "method"}, "The method. Default: GET, or POST with a body.", "METHOD"},
        {{"H", "header"}, "A header, as 'Name: value'. Can be repeated.", "HEADER"},
        {{"d", "data"}, "The body: text, @FILE, or @- for standard input.", "TEXT|@FILE"},
        {{"o", "output"}, "Write the final body to a file.", "FILE"},
        {{"k", "insecure"}, "Do not verify the server's certificate."},
        {"cacert", "Trust these PEM certificates in place of the system's.", "FILE"},
        {"no-redirect", "Do not follow redirects."},
        {"retry", "The retry policy, such as 'fixed attempts=5 delay=2s'. Default: exponential.", "POLICY"},
        {"expect", "A check that the response must pass, such as 'status == 201'. Can be repeated.", "CHECK"},
        {"until", "A check to keep trying for, such as '$.state == \"done\"'. Can be repeated.", "CHECK"},
        {"seed", "Fix the jitter, to repeat a run's waits.", "N"},
        {"json", "Print the whole run as one JSON document."},
    };
}

OrExit<BodySpec> bodyFromData(const QString &data)
{
    if (!data.startsWith(u'@')) {
        const QString start = data.trimmed().left(1);
        return BodySpec{start == u"{" || start == u"[" ? BodyKind::Json : BodyKind::Text, data.toUtf8()};
    }
    const QString path = data.mid(1);
    if (path != u"-")
        return BodySpec{.kind = BodyKind::File, .path = path};

    // A pipe can be read only once, and every attempt needs the body.
    constexpr qint64 LargestInput = 256 << 20;
    QFile input;
    QByteArray bytes;
    if (!input.open(stdin, QIODevice::ReadOnly))
        return refuse(u"-d @-: cannot read standard input: %1"_s.arg(input.errorString()));
    for (QByteArray chunk; !(chunk = input.read(1 << 20)).isEmpty();) {
        if ((bytes += chunk).size() > LargestInput)
            return refuse(u"-d @-: over the limit of %1; use -d @FILE"_s.arg(describeSize(LargestInput)));
    }
    return BodySpec{BodyKind::Text, bytes};
}

OrExit<Request> requestFrom(const QCommandLineParser &parser)
{
    const QStringList urls = parser.positionalArguments();
    if (urls.size() != 1) {
        return refuse(urls.isEmpty()
                          ? u"send needs a URL; see redial send --help"_s
                          : u"send takes one URL, but got %1 arguments; quote any value with spaces"_s.arg(
                              urls.size()));
    }
    RequestSpec spec{.url = urls.first(),
                     .followRedirects = !parser.isSet("no-redirect"),
                     .verifyTls = !parser.isSet("insecure"),
                     .authoritiesPath = parser.value("cacert")};
    for (const QString &header : parser.values("header")) {
        if (!header.contains(u':'))
            return refuse(
                u"Header %1 has no colon; write it as 'Name: value'"_s.arg(spec.headers.size() + 1));
        spec.headers.append({header.section(u':', 0, 0), header.section(u':', 1)});
    }
    if (parser.isSet("data")) {
        const OrExit<BodySpec> body = bodyFromData(parser.value("data"));
        if (!body)
            return body.error();
        spec.body = *body;
        spec.method = "POST";
    }
    if (parser.isSet("method"))
        spec.method = parser.value("method");

    const Result<Request, RequestProblem> request = prepareRequest(spec);
    if (!request)
        return refuse(request.error().diagnostic.message);
    return *request;
}

OrExit<RunOptions> runOptionsFrom(const QCommandLineParser &parser)
{
    RunOptions options;
    for (const auto &[name, kind] :
         {std::pair{u"expect"_s, Check::Kind::Expect}, {u"until"_s, Check::Kind::Until}}) {
        for (const QString &text : parser.values(name)) {
            const Result<Check> check = Check::parse(text, kind);
            if (!check)
                return refuse(u"--"_s + name, text, check.error());
            options.checks.append(*check);
        }
    }
    if (parser.isSet("seed")) {
        bool valid = false;
        options.seed = parser.value("seed").toULongLong(&valid);
        if (!valid)
            return refuse("--seed needs a whole number from 0 up, such as 42");
    }
    return options;
}

bool printBody(const BodyStore &body)
{
    QFile &output = standardOutput();
    if (!outputIsTerminal())
        return body.forEachChunk(
            [&](const QByteArray &chunk) { return output.write(chunk) == chunk.size(); });

    // A terminal would obey the control codes in a body. A file or a pipe gets the exact bytes.
    QStringDecoder decode(QStringDecoder::Utf8);
    const bool written = body.forEachChunk([&](const QByteArray &chunk) {
        return output.write(withoutControlCodes(decode(chunk)).toUtf8()) >= 0;
    });
    if (body.size() > 0 && body.read(body.size() - 1, 1) != "\n")
        output.write("\n");
    return written;
}

ExitStatus printResult(const RunRecord &record, const QCommandLineParser &parser)
{
    ExitStatus status = record.succeeded() ? ExitStatus::Succeeded : ExitStatus::Failed;
    if (record.stop() == StopReason::Cancelled)
        status = ExitStatus::Interrupted;

    const Response *response = record.response();
    if (response && parser.isSet("output")) {
        if (const std::optional<QString> problem = response->body->saveAs(parser.value("output")))
            status = refuse(u"-o: "_s + *problem);
    }
    if (parser.isSet("json"))
        return finishOutput(writeJsonReport(standardOutput(), record), status);
    return finishOutput(!response || parser.isSet("output") || printBody(*response->body), status);
}

void waitFor(Run &run)
{
    const Progress progress(run);
    const native::InterruptWatcher interrupts;
    QEventLoop loop;
    QObject::connect(&interrupts, &native::InterruptWatcher::interrupted, &run, &Run::cancel);
    QObject::connect(&run, &Run::finished, &loop, &QEventLoop::quit);
    loop.exec();
}

} // namespace

ExitStatus send(const QStringList &arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription("Sends a request under a retry policy. The final body goes to standard "
                                     "output,\nand a line for each attempt to standard error.");
    parser.addPositionalArgument("URL", "An http:// or https:// URL.");
    if (const auto done = parseOptions(parser, arguments, sendOptions(), {"header", "expect", "until"}))
        return *done;

    const Result<Policy> policy = parser.isSet("retry") ? parsePolicy(parser.value("retry")) : Policy();
    if (!policy)
        return refuse("--retry", parser.value("retry"), policy.error());
    const OrExit<RunOptions> options = runOptionsFrom(parser);
    if (!options)
        return options.error();
    const OrExit<Request> request = requestFrom(parser);
    if (!request)
        return request.error();
    if (const auto problem = parser.isSet("output") ? whyUnwritable(parser.value("output")) : std::nullopt)
        return refuse(u"-o: "_s + *problem);

    Client client;
    Run *run = client.send(*request, *policy, *options);
    waitFor(*run);
    return printResult(run->record(), parser);
}

} // namespace redial::cli
