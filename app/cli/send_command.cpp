#include "app/cli/bodies.h"
#include "app/cli/commands.h"
#include "app/cli/options.h"
#include "app/cli/progress.h"
#include "core/base/files.h"
#include "core/base/native.h"
#include "core/client/client.h"
#include "core/run/har_report.h"
#include "core/run/masking.h"
#include "core/run/report.h"

#include <QDir>
#include <QEventLoop>
#include <QFileInfo>

namespace redial::cli {
namespace {

QList<QCommandLineOption> sendOptions()
{
    return {
        {{"X", "method"}, "The method. Default: GET, or POST with a body.", "METHOD"},
        {{"H", "header"}, "A header, as 'Name: value'. Can be repeated.", "HEADER"},
        {{"d", "data"}, "The body: text, @FILE, or @- for standard input.", "TEXT|@FILE"},
        {{"o", "output"}, "Write the final body to a file.", "FILE"},
        {{"k", "insecure"}, "Do not verify the server's certificate."},
        {"cacert", "Trust these PEM certificates in place of the system's.", "FILE"},
        {"cert", "Offer this PEM client certificate. The key may be in the same file.", "FILE"},
        {"key", "The client certificate's PEM key.", "FILE"},
        {"proxy", "An HTTP or SOCKS5 proxy, or none. Default: what the environment names.", "URL"},
        {"no-redirect", "Do not follow redirects."},
        {"retry", "The retry policy, such as 'fixed attempts=5 delay=2s'. Default: exponential.", "POLICY"},
        {"expect", "A check that the response must pass, such as 'status == 201'. Can be repeated.", "CHECK"},
        {"until", "A check to keep trying for, such as '$.state == \"done\"'. Can be repeated.", "CHECK"},
        seedOption(),
        {"har", "Write each request that was sent to a HAR file, with credentials masked.", "FILE"},
        {"json", "Print the whole run as one JSON document."},
    };
}

OrExit<Request> requestFrom(const QCommandLineParser &parser)
{
    const QStringList urls = parser.positionalArguments();
    if (urls.size() != 1) {
        return std::unexpected(refuse(
            urls.isEmpty() ? u"send needs a URL; see redial send --help"_s
                           : u"send takes one URL, but got %1 arguments; quote any value with spaces"_s.arg(
                                 urls.size())));
    }
    // Most likely a shell variable that is not set, which must not widen what is trusted.
    for (const QString &option : {u"cacert"_s, u"cert"_s, u"key"_s}) {
        if (parser.isSet(option) && parser.value(option).isEmpty())
            return std::unexpected(refuse(u"--%1: the file needs a name"_s.arg(option)));
    }
    if (parser.isSet("proxy") && parser.value("proxy").isEmpty())
        return std::unexpected(refuse("--proxy needs a URL, or none"));
    RequestSpec spec{.url = urls.first(),
                     .followRedirects = !parser.isSet("no-redirect"),
                     .verifyTls = !parser.isSet("insecure"),
                     .authoritiesPath = parser.value("cacert"),
                     .certificatePath = parser.value("cert"),
                     .keyPath = parser.value("key"),
                     .proxy = parser.value("proxy")};
    for (const QString &header : parser.values("header")) {
        if (header.trimmed().indexOf(u':') < 1)
            return std::unexpected(refuse(
                u"Header %1 needs a name and a colon, as in 'Name: value'"_s.arg(spec.headers.size() + 1)));
        spec.headers.append({header.section(u':', 0, 0), header.section(u':', 1)});
    }
    if (parser.isSet("data")) {
        const OrExit<BodySpec> body = bodyFromData(parser.value("data"));
        if (!body)
            return std::unexpected(body.error());
        spec.body = *body;
        spec.method = "POST";
    }
    if (parser.isSet("method"))
        spec.method = parser.value("method");

    const Result<Request, RequestProblem> request = prepareRequest(spec);
    if (!request)
        return std::unexpected(refuse(request.error().diagnostic.message));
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
                return std::unexpected(refuse(u"--"_s + name, text, check.error()));
            options.checks.append(*check);
        }
    }
    const OrExit<std::optional<Seed>> seed = seedFrom(parser);
    if (!seed)
        return std::unexpected(seed.error());
    options.seed = *seed;
    return options;
}

std::optional<QString> outputPath(const QCommandLineParser &parser)
{
    const QString path = parser.value("output");
    return parser.isSet("output") && path != u"-" ? std::optional(path) : std::nullopt;
}

std::optional<ExitStatus> checkOutputFiles(const QCommandLineParser &parser)
{
    const std::optional<QString> path = outputPath(parser);
    if (const std::optional<QString> problem = path ? whyUnwritable(*path) : std::nullopt)
        return refuse(u"-o: "_s + *problem);
    if (!parser.isSet("har"))
        return std::nullopt;
    if (parser.value("har") == u"-")
        return refuse("--har needs a file, since standard output has the body");
    const QFileInfo har(parser.value("har"));
    if (const std::optional<QString> problem = whyUnwritable(parser.value("har")))
        return refuse(u"--har: "_s + *problem);

    const auto resolved = [](const QFileInfo &file) {
        return file.exists() ? file.canonicalFilePath() : file.dir().canonicalPath() + u'/' + file.fileName();
    };
    // A device such as /dev/null can take both.
    if (path && resolved(QFileInfo(*path)) == resolved(har) && (har.isFile() || !har.exists()))
        return refuse("--har would replace the body that -o saves; give each a file of its own");
    return std::nullopt;
}

ExitStatus printResult(const RunRecord &record, const QCommandLineParser &parser)
{
    ExitStatus status = record.succeeded() ? ExitStatus::Succeeded : ExitStatus::Failed;
    if (record.stop() == StopReason::Cancelled)
        status = ExitStatus::Interrupted;

    // An interrupted run has no final body, and an earlier attempt's must not replace the user's file.
    const Response *response = status == ExitStatus::Interrupted ? nullptr : record.response();
    const std::optional<QString> path = outputPath(parser);
    if (response && path) {
        if (const std::optional<QString> problem = response->body->handOverTo(*path))
            status = refuse(u"-o: "_s + *problem);
    }
    const auto writeHar = [&record](QIODevice &file) {
        return writeHarReport(file, maskedRecord(record, {}));
    };
    if (const auto problem = parser.isSet("har") ? writeFile(parser.value("har"), writeHar) : std::nullopt)
        status = refuse(u"--har: "_s + *problem);
    if (parser.isSet("json"))
        return finishOutput(writeJsonReport(standardOutput(), record), status);
    return finishOutput(!response || path || printBody(*response->body), status);
}

const RunRecord &runToEnd(Client &client, const Request &request, const Policy &policy,
                          const RunOptions &options)
{
    // Set up first, so that a run that has reached the server is always reported.
    const native::InterruptWatcher interrupts;
    Run &run = *client.send(request, policy, options);
    const Progress progress(run);
    QEventLoop loop;
    QObject::connect(&interrupts, &native::InterruptWatcher::interrupted, &run, &Run::cancel);
    QObject::connect(&run, &Run::finished, &loop, &QEventLoop::quit);
    loop.exec();
    return run.record();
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
    if (const std::optional<ExitStatus> refused = checkOutputFiles(parser))
        return *refused;

    Client client;
    return printResult(runToEnd(client, *request, *policy, *options), parser);
}

} // namespace redial::cli
