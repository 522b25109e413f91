#include "core/client/client.h"
#include "core/retry/explain.h"

#include <QCoreApplication>
#include <QDebug>

using namespace redial;

int main(int argc, char *argv[]) // NOLINT(bugprone-exception-escape): only out of memory
{
    const QCoreApplication application(argc, argv);
    const auto request = prepareRequest({.url = QCoreApplication::arguments().value(1)});
    if (!request) {
        qCritical().noquote() << request.error().diagnostic.message;
        return 2;
    }

    Client client;
    const Run *run = client.send(*request, *parsePolicy("exponential attempts=5 delay=100ms jitter=full"));
    QObject::connect(run, &Run::attemptFinished, [](const Attempt &attempt) {
        QTextStream(stdout) << '#' << attempt.number << ' ' << describeOutcome(attempt.outcome) << '\n';
    });
    QObject::connect(run, &Run::finished, [](const RunRecord &record) {
        if (const Response *response = record.response())
            QTextStream(stdout) << response->body->readAll() << '\n';
        QCoreApplication::exit(record.succeeded() ? 0 : 1);
    });
    return QCoreApplication::exec();
}
