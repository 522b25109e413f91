#include "tests/core/execution/trial_workspace.h"

namespace redial::test {

class BatchOrderTest : public QObject
{
    Q_OBJECT

    static QList<BatchItem> itemsOf(const QList<SharedSource> &sources)
    {
        QList<BatchItem> items;
        for (const SharedSource &source : sources) {
            for (qsizetype index = 0; index < source->content.requests.size(); ++index)
                items.append({source, index});
        }
        return items;
    }

    /// Runs it to its end, and gives a word for each result.
    static QString statesOf(const Batch &batch)
    {
        if (!eventually([&] { return batch.isFinished(); }))
            return "unfinished";
        const QStringList words{"pending", "running", "ok", "failed", "unsent", "skipped", "cancelled"};
        QStringList states;
        for (const BatchResult &result : batch.results())
            states.append(words[static_cast<int>(result.state)]);
        return states.join(u' ');
    }

    static QByteArray targetsAt(const RawServer &server)
    {
        QByteArray targets;
        for (const ReceivedRequest &request : server.requests())
            targets += request.target;
        return targets;
    }

private slots:
    void aFailureStopsNoOther()
    {
        TrialWorkspace trial;
        Batch batch(trial.session,
                    itemsOf({trial.file("# @expect status == 201\nGET {{url}}/a\n###\nGET {{nope}}\n###\n"
                                        "# @disabled\nGET {{url}}/c\n###\nGET {{url}}/d\n")}));
        QString log;
        connect(&batch, &Batch::requestStarted, this,
                [&](qsizetype place, const Run &run) { log += batch.runOf(place) == &run ? u'(' : u'?'; });
        connect(&batch, &Batch::requestFinished, this,
                [&](qsizetype place) { log += QString::number(place); });
        connect(&batch, &Batch::finished, this, [&] { log += u'.'; });
        QCOMPARE(statesOf(batch), "failed unsent skipped ok");
        QCOMPARE(log, "(012(3.");
        QCOMPARE(targetsAt(trial.server), "/a/d");
        QCOMPARE(batch.results()[1].problem->line, 4);
        QVERIFY(batch.results()[3].record->succeeded());
        batch.release(3);
        QVERIFY(!batch.results()[3].record);
        QCOMPARE(statesOf(Batch(trial.session, {}, 4)), "");
    }

    void oneJobSharesCapturesAndSeveralDoNot()
    {
        TrialWorkspace trial(TrialWorkspace::answering({"7"}));
        const QList<BatchItem> items =
            itemsOf({trial.file("# @capture id = body\nGET {{url}}/a\n###\nGET {{url}}/{{id}}\n"),
                     trial.file("GET {{url}}/b\n", "b.http"), trial.file("GET {{url}}/{{id}}\n", "c.http"),
                     trial.file("GET {{url}}/{{id}}\n", "d.http")});
        QCOMPARE(statesOf(Batch(trial.session, items, 2)), "ok ok ok unsent unsent");
        QCOMPARE(statesOf(Batch(trial.session, items, 1)), "ok ok ok ok ok");
    }

    void aRequestThatIsNotSentLeavesNoOldCapture()
    {
        TrialWorkspace trial;
        trial.send(trial.file("# @capture id = status\nGET {{url}}\n"));
        const SharedSource source =
            trial.file("# @capture id = status\nPOST {{nope}}\n###\nDELETE {{url}}/{{id}}\n");
        QCOMPARE(statesOf(Batch(trial.session, itemsOf({source}))), "unsent unsent");
    }

    void filesSideBySideKeepTheirOwnScriptsAndCookies()
    {
        TrialWorkspace trial;
        QList<SharedSource> sources;
        for (int i = 1; i <= 6; ++i) {
            const QString text =
                u"# @lab 503*%1,200 set-cookie:who%1=1 delay:20ms\n# @retry fixed attempts=9 delay=2ms\n"
                u"# @expect attempts == %2\nGET {{lab}}\n###\nGET {{url}}/who%1=1\n"_s.arg(i)
                    .arg(i + 1);
            sources.append(trial.file(text.toUtf8(), u"%1.http"_s.arg(i)));
        }
        Batch batch(trial.session, itemsOf(sources), 3);
        int running = 0;
        int most = 0;
        connect(&batch, &Batch::requestStarted, this, [&] { most = std::max(most, ++running); });
        connect(&batch, &Batch::requestFinished, this, [&] { --running; });
        QCOMPARE(statesOf(batch), u"ok "_s.repeated(12).trimmed());
        QCOMPARE(most, 3);
        for (const ReceivedRequest &request : trial.server.requests())
            QCOMPARE('/' + request.headers.value("Cookie").value_or(""), request.target);
    }

    void aReferenceRunsFirstAndOnce()
    {
        TrialWorkspace trial(TrialWorkspace::answering({"{\"id\": 7}"}));
        trial.put("login.http", "@path = login\n# @name login\nGET {{url}}/{{path}}\n");
        const SharedSource source = trial.file(
            "# @import ./login.http\n###\n# @ref later\nGET {{url}}/{{later.id}}\n###\n"
            "# @name later\n# @ref login\nGET {{url}}/later{{login.id}}\n###\n# @ref login\nGET {{url}}/c\n");
        VERIFY_HAS(trial.problemOf(source), "send that request first");
        QCOMPARE(statesOf(Batch(trial.session, itemsOf({source}))), "ok ok ok ok");
        QCOMPARE(targetsAt(trial.server), "/login/later7/7/c");

        const SharedSource circle = trial.file("# @name a\n# @ref b\nGET {{url}}\n###\n# @name b\n# @ref "
                                               "a\nGET {{url}}\n###\n# @ref c\nGET {{url}}\n");
        QCOMPARE(statesOf(Batch(trial.session, itemsOf({circle}))), "unsent unsent unsent");
    }

    void cancelsInAWait()
    {
        TrialWorkspace trial({RawReply::whole(503)});
        Batch batch(trial.session,
                    itemsOf({trial.file("# @retry fixed delay=1h\nGET {{url}}/a\n###\nGET {{url}}/b\n")}));
        connect(&batch, &Batch::requestStarted, this, [&](qsizetype /*place*/, const Run &run) {
            connect(&run, &Run::attemptFinished, &batch, &Batch::cancel);
        });
        QCOMPARE(statesOf(batch), "cancelled cancelled");
        QCOMPARE(targetsAt(trial.server), "/a");
    }

    void neverGoesOnInAnotherEnvironment()
    {
        TrialWorkspace trial;
        trial.put("http-client.env.json", "{\"prod\": {}}");
        Batch batch(trial.session, itemsOf({trial.file("GET {{url}}/a\n###\nGET {{url}}/b\n")}));
        connect(&batch, &Batch::requestStarted, this,
                [&] { trial.set(&SessionOptions::environment, "prod"); });
        QCOMPARE(statesOf(batch), "ok cancelled");
    }

    void handlesAVeryLongBatch()
    {
        constexpr int Count = 20'000;
        QByteArray text;
        for (int i = 0; i < Count; ++i)
            text += "###\n# @name r" + QByteArray::number(i) + "\n# @ref r" + QByteArray::number(i + 1)
                    + "\nGET {{url}}\n";
        TrialWorkspace trial;
        QList<BatchItem> items = itemsOf({trial.file(text)});
        items += QList<BatchItem>(100'000 - Count, {trial.file("# @disabled\nGET {{url}}\n", "b.http"), 0});
        Batch batch(trial.session, items);
        qsizetype heard = 0;
        connect(&batch, &Batch::requestFinished, this, [&] { ++heard; });
        QVERIFY(QTest::qWaitFor([&] { return batch.isFinished(); }, 120'000));
        QCOMPARE(heard, 100'000);
        QCOMPARE(batch.results().first().item.index, Count - 1);
    }
};

REDIAL_TEST(BatchOrderTest)

} // namespace redial::test

#include "batch_order_test.moc"
