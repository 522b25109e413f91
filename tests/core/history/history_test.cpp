#include "core/run/report.h"
#include "tests/core/base/scratch_folder.h"
#include "tests/core/history/answered_run.h"
#include "tests/core/history/history_calls.h"
#include "tests/support/suite.h"

#include <QBuffer>
#include <QSignalSpy>

namespace redial {
namespace {

QByteArray wholeStoryOf(const RunRecord &record)
{
    QBuffer text;
    text.open(QIODevice::WriteOnly);
    if (!writeJsonReport(text, record) || !writeCsvReport(text, record))
        qFatal("cannot write the report");
    for (const Attempt &attempt : record.attempts()) {
        for (const Hop &hop : attempt.details ? attempt.details->hops : QList<Hop>()) {
            text.write(hop.request.url.toEncoded() + test::linesOf(hop.request.headers).join('\n')
                       + hop.peer.toUtf8());
            for (const RequestBody::Piece &piece : hop.request.body.pieces) {
                const auto *file = std::get_if<FileSnapshot>(&piece);
                text.write(file ? file->path.toUtf8() : std::get<QByteArray>(piece));
            }
            if (hop.response)
                text.write(test::linesOf(hop.response->headers).join('\n') + hop.response->body->readAll());
        }
    }
    return text.data();
}

} // namespace

class HistoryTest : public QObject
{
    Q_OBJECT

private slots:
    void aRunComesBackAsItWas()
    {
        const test::ScratchFolder folder;
        const test::RawServer server(
            {{{}, test::RawReply::Then::Reset},
             test::RawReply::whole(429, "retry-after-ms: 3\r\n", QByteArray("\0\xff", 2)),
             test::RawReply::whole(307, "Location: /b\r\n", {}),
             test::RawReply::whole(200, "X-A: 1\r\n", "{\"n\": 1}")});
        Request request = test::requestTo(server.url("/caf%C3%A9?q=a%20b"), "PUT");
        const QString upload = folder.add("upload", "two");
        request.body.pieces = {QByteArray("one"), FileSnapshot{upload, 3, QFileInfo(upload).lastModified()}};
        const RunOptions options{.checks = {*Check::parse("$.n == 1", Check::Kind::Expect)},
                                 .seed = ~Seed{0}};
        const auto record = std::make_shared<RunRecord>(
            test::runToEnd(request, "exponential delay=1ms jitter=full", options));
        QCOMPARE(test::outcomesOf(*record), "reset,429,200");

        HistoryEntry entry{.when = QDateTime::fromSecsSinceEpoch(1'700'000'000),
                           .workspace = "/w",
                           .file = "/w/a.http",
                           .environment = "dev",
                           .label = "Create",
                           .requestText = "PUT {{host}}/x\r\n"};
        History(folder.path()).add(entry, record, {});
        History history(folder.path());
        const Result<StoredRun> run = test::latestRunOf(history);
        QVERIFY(run);
        QCOMPARE(wholeStoryOf(*run->record), wholeStoryOf(*record));
        QVERIFY(run->record->policy() == record->policy());
        for (const Attempt &attempt : record->attempts())
            QVERIFY(run->record->find(attempt.number)->decision == attempt.decision);
        QVERIFY(run->cuts.isEmpty());

        entry.id = run->entry.id;
        entry.method = "PUT";
        entry.url = server.url(u"/café?q=a b"_s);
        entry.stop = StopReason::Success;
        entry.outcome = "200";
        entry.attempts = 3;
        entry.duration = record->totalTime();
        QVERIFY(run->entry == entry);
    }

    void aRunIsDatedByItsStart()
    {
        const auto record = std::make_shared<RunRecord>(*test::answeredRun());
        record->setBegan(QDateTime::fromSecsSinceEpoch(1'700'000'000));
        const QTemporaryDir folder;
        History history(folder.path());
        history.add({}, record, {});
        QCOMPARE(test::latestRunOf(history)->entry.when, record->began());
    }

    void aLongRunKeepsItsCountAndItsGaps()
    {
        const auto sample = test::answeredRun();
        auto record = std::make_shared<RunRecord>(sample->policy(), 1);
        Attempt attempt = sample->attempts().front();
        for (attempt.number = 501; attempt.number <= 1600; ++attempt.number)
            record->update(attempt);
        record->finish(StopReason::Cancelled, Duration(5));
        const QTemporaryDir folder;
        History history(folder.path());
        history.add({}, record, {});
        const Result<StoredRun> run = test::latestRunOf(history);
        QCOMPARE(run->record->omittedCount(), 500);
        QCOMPARE(wholeStoryOf(*run->record), wholeStoryOf(*record));
    }

    void searchTakesWordsAsText()
    {
        const QTemporaryDir folder;
        History history(folder.path());
        history.add({.workspace = "/home/shop", .file = "/home/shop/orders.http", .label = u"Größe ÄNDERN"_s},
                    test::answeredRun(), {});
        history.add({.environment = "staging", .label = "100% 'sure'"},
                    test::answeredRun({test::RawReply::whole(503)}, "/a_b"), {});
        const auto found = [&history](const QString &text) { return test::labelsIn(history, {text}); };
        QCOMPARE(found(u" ändern  ORDERS shop succeeded"_s), u"Größe ÄNDERN"_s);
        for (const QString &text : {u"%"_s, u"_"_s, u"'"_s, u"staging 503 get failed"_s})
            QCOMPARE(found(text), "100% 'sure'");
        for (const QString &text :
             {u"a%b"_s, u"*"_s, u"' OR 1=1 --"_s, u"\""_s, u"home"_s, u"staging orders"_s})
            QCOMPARE(found(text), "");
    }

    void pagesFollowOneAnother()
    {
        const QTemporaryDir folder;
        History history(folder.path());
        const auto record = test::answeredRun();
        for (const QString &label : QStringList{"xa", "b", "xc", "xd"})
            history.add({.label = label}, record, {});
        QCOMPARE(test::labelsIn(history, {.text = "x", .most = 2}), "xd,xc");
        const HistoryId last = test::entriesOf(history, {.text = "x", .most = 2})->last().id;
        QCOMPARE(test::labelsIn(history, {.text = "x", .before = last}), "xa");
    }

    void aDroppedQuestionIsNotAnswered()
    {
        const QTemporaryDir folder;
        History history(folder.path());
        QStringList answered;
        History::Ticket ticket;
        for (const QString &text : QStringList{"a", "ab", "abc"})
            ticket = history.search({text},
                                    [&answered, text](const auto & /*entries*/) { answered.append(text); });
        QVERIFY(test::entriesOf(history));
        QCOMPARE(answered, QStringList{"abc"});
    }

    void changesKeepTheirOrder()
    {
        const QTemporaryDir folder;
        History history(folder.path());
        const QSignalSpy changes(&history, &History::changed);
        const auto record = test::answeredRun();
        history.add({.label = "before"}, record, {});
        history.clear();
        history.add({.label = "after"}, record, {});
        history.add({.label = "last"}, record, {});
        QCOMPARE(test::labelsIn(history), "last,after");
        QVERIFY(changes.size() >= 3);

        const HistoryId id = test::entriesOf(history)->first().id;
        history.remove({id});
        QCOMPARE(test::labelsIn(history), "after");
        QCOMPARE(test::storedRunOf(history, id).error().message, "This run is no longer in the history");
    }

    void largeBodiesAreCutAndSaySo()
    {
        const QTemporaryDir folder;
        History history(folder.path(), {.bodyBytes = 100, .runBodyBytes = 130});
        Secrets secrets;
        secrets.add("canary-77");
        const QByteArray body = QByteArray(93, '.') + "canary-77" + QByteArray(98, '.');
        history.add(
            {},
            test::answeredRun({test::RawReply::whole(503, {}, body), test::RawReply::whole(200, {}, body)}),
            secrets);
        const Result<StoredRun> run = test::latestRunOf(history);
        QCOMPARE(test::bodyOf(*run->record), QByteArray(93, '.') + "••••");
        QStringList cuts;
        for (const CutBody &cut : run->cuts)
            cuts.append(u"#%1 %2/%3"_s.arg(cut.body.attempt).arg(cut.kept).arg(cut.body.size));
        QCOMPARE(cuts.join(u' '), "#2 100/200 #1 30/200");
    }
};

REDIAL_TEST(HistoryTest)

} // namespace redial

#include "history_test.moc"
