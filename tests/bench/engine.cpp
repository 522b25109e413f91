#include "core/client/client.h"
#include "core/lab/fault_server.h"
#include "tests/bench/measure.h"

#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>

namespace redial::bench {
namespace {

constexpr int Requests = 1000;

std::unique_ptr<Run> runToEnd(Client &client, const QUrl &url, const QString &policy)
{
    std::unique_ptr<Run> run(client.send(*prepareRequest({.url = url.toString()}), *parsePolicy(policy)));
    QEventLoop loop;
    QObject::connect(run.get(), &Run::finished, &loop, &QEventLoop::quit);
    loop.exec();
    require(run->record().attemptCount() >= Requests, "a long run");
    return run;
}

void getInTurn(const QUrl &url)
{
    QNetworkAccessManager manager;
    manager.setProxy(QNetworkProxy::NoProxy);
    for (int request = 0; request < Requests; ++request) {
        const std::unique_ptr<QNetworkReply> reply(manager.get(QNetworkRequest(url)));
        QEventLoop loop;
        QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
        loop.exec();
        require(!reply->readAll().isEmpty(), "the bare loop");
    }
}

} // namespace

void benchEngine()
{
    FaultServer server;
    server.play(*FaultScript::parse("503", FaultScript::Use::Server));
    const QUrl url = *server.listen();
    Client client;
    reportRatio(
        "1,000 attempts in turn",
        race(
            7, [&] { runToEnd(client, url, "fixed attempts=1000 delay=0"); }, [&] { getInTurn(url); }),
        "a bare manager");

    const std::unique_ptr<Run> run = runToEnd(client, url, "fixed attempts=1001 delay=5ms jitter=full");
    QList<double> lateness;
    for (const Attempt &attempt : run->record().attempts()) {
        if (const std::optional<Duration> wait = attempt.wait())
            lateness.append(
                toMilliseconds(run->record().find(attempt.number + 1)->start - attempt.end - *wait));
    }
    report("lateness of 1,000 waits",
           u"least %1 ms, 99% within %2 ms"_s.arg(percentile(lateness, 0), 0, 'f', 2)
               .arg(percentile(lateness, 0.99), 0, 'f', 2),
           "never early");
}

} // namespace redial::bench
