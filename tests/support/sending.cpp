#include "tests/support/sending.h"

#include "core/retry/explain.h"
#include "tests/support/certificate.h"

#include <QDeadlineTimer>
#include <QEventLoop>
#include <QTest>

namespace redial::test {
namespace {

constexpr std::chrono::seconds LongestPatience(30);

} // namespace

Request prepared(RequestSpec spec)
{
    if (spec.url.startsWith(u"https"))
        spec.authoritiesPath = Certificate::ofServers().path();
    const Result<Request, RequestProblem> request = prepareRequest(spec);
    if (!request)
        qFatal("%s", qPrintable(request.error().diagnostic.message));
    return *request;
}

Request requestTo(const QString &url, const QString &method, const QList<Field> &headers)
{
    const BodySpec body = method.startsWith(u'P') ? BodySpec{BodyKind::Text, "payload"} : BodySpec();
    return prepared({.method = method, .url = url, .headers = headers, .body = body});
}

Run *startRun(Client &client, const Request &request, const QString &policy, const RunOptions &options)
{
    const Result<Policy> parsed = parsePolicy(policy);
    if (!parsed)
        qFatal("%s", qPrintable(parsed.error().message));
    return client.send(request, *parsed, options);
}

RunRecord awaitRun(Run *run)
{
    const std::unique_ptr<Run> owned(run);
    QEventLoop loop;
    QObject::connect(run, &Run::finished, &loop, &QEventLoop::quit);
    QTimer::singleShot(LongestPatience, run, &Run::cancel);
    if (!run->isFinished())
        loop.exec();
    return run->record();
}

RunRecord runToEnd(Client &client, const Request &request, const QString &policy, const RunOptions &options)
{
    return awaitRun(startRun(client, request, policy, options));
}

RunRecord runToEnd(const Request &request, const QString &policy, const RunOptions &options)
{
    Client client;
    return runToEnd(client, request, policy, options);
}

bool eventually(const std::function<bool()> &condition)
{
    const QDeadlineTimer deadline(LongestPatience);
    while (!condition()) {
        if (deadline.hasExpired())
            return false;
        QTest::qWait(2);
    }
    return true;
}

QString outcomesOf(const RunRecord &record)
{
    QStringList labels;
    for (const Attempt &attempt : record.attempts())
        labels.append(outcomeLabel(attempt.outcome));
    return labels.join(u',');
}

QString stopOf(const RunRecord &record)
{
    return record.stop() ? nameOf(StopNames, *record.stop()) : QString();
}

Hop lastHopOf(const RunRecord &record)
{
    return *record.attempts().back().hop();
}

QByteArray bodyOf(const RunRecord &record)
{
    return record.response() ? record.response()->body->readAll() : QByteArray();
}

QByteArrayList linesOf(const Headers &headers)
{
    QByteArrayList lines;
    for (const Header &header : headers)
        lines.append(header.name + ": " + header.value);
    return lines;
}

} // namespace redial::test
