#include "core/history/history.h"
#include "tests/bench/measure.h"
#include "tests/core/history/answered_run.h"

#include <QEventLoop>
#include <QFileInfo>
#include <QTemporaryDir>

namespace redial::bench {
namespace {

constexpr int StoredRuns = 100'000;

void fillHistory(const QString &folder)
{
    const auto record = test::answeredRun({test::RawReply::whole(503), test::RawReply::whole(200)},
                                          "/v1/customers/4711/orders?state=open&page=2");
    History history(folder);
    for (int run = 0; run < StoredRuns; ++run) {
        history.add({.workspace = "/home/ann/shop",
                     .file = u"/home/ann/shop/orders-%1.http"_s.arg(run % 100),
                     .environment = "staging",
                     .label = u"Request no. %1."_s.arg(run)},
                    record, {});
    }
}

double millisecondsToFind(History &history, const QString &text, qsizetype expected)
{
    return millisecondsOf([&] {
        QEventLoop loop;
        const History::Ticket ticket = history.search({text}, [&](const Result<QList<HistoryEntry>> &found) {
            require(found && found->size() == expected, "a search of the history");
            loop.quit();
        });
        loop.exec();
    });
}

} // namespace

void benchHistory()
{
    const QTemporaryDir folder;
    const double filling = millisecondsOf([&] { fillHistory(folder.path()); });
    report("storing 100,000 runs",
           u"%1 s, %2"_s.arg(filling / 1000, 0, 'f', 1)
               .arg(describeSize(QFileInfo(folder.filePath("history.sqlite")).size())));

    History history(folder.path());
    const auto measure = [&history](const QString &work, const QString &text, qsizetype expected) {
        QList<double> times(9);
        for (double &time : times)
            time = millisecondsToFind(history, text, expected);
        report(work, u"%1 ms"_s.arg(median(times), 0, 'f', 1), "100 ms");
    };
    measure("the first page of 100,000 runs", {}, HistorySearch().most);
    measure("a search that reads all 100,000 runs", "orders-99.http 99999.", 1);
}

} // namespace redial::bench
