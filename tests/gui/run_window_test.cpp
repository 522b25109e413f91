#include "tests/driver/app_driver.h"
#include "tests/support/recording_server.h"
#include "tests/support/suite.h"
#include "ui/documents/samples.h"
#include "ui/models/attempt_model.h"
#include "ui/widgets/code_editor.h"

#include <QApplication>
#include <QLineEdit>
#include <QTableView>

namespace redial {

class RunWindowTest : public QObject
{
    Q_OBJECT

    static QStringList results(const test::AppDriver &app)
    {
        const QAbstractItemModel *model = app.find<QTableView>("Attempts").model();
        QStringList column;
        for (int row = 0; row < model->rowCount(); ++row)
            column.append(model->index(row, ui::AttemptModel::Result).data().toString());
        return column;
    }

    static void loseAPayment(test::AppDriver &app, const test::RecordingServer &server)
    {
        app.type("Method", "POST");
        app.type("URL", server.url("/pay"));
        app.type("Policy text", "fixed delay=1ms");
        app.click("Send");
        QVERIFY(app.waitForEnd());
        QCOMPARE(app.sentence(), "Not repeated: the server may have applied this POST");
    }

private slots:
    void onePressOfSendDrawsTheMainJob()
    {
        test::AppDriver app;
        app.click("Send");
        QVERIFY(app.waitForWaitAfter(1));
        QVERIFY(app.shows("After 500 Internal Server Error: 1 s backoff"));
        QVERIFY(app.waitForEnd());
        QVERIFY(app.sentence().startsWith("Succeeded on attempt 3 of 4 after "));
        QCOMPARE(results(app), QStringList({"500", "500", "200"}));
        QTRY_VERIFY(app.find<ui::CodeEditor>("Response body").text().contains("\"number\": 3"));
    }

    void eachSendPlaysTheScriptFromItsStart()
    {
        test::AppDriver app;
        for (int send = 0; send < 2; ++send) {
            app.play("reset, 503, 200", "fixed delay=1ms");
            QVERIFY(app.waitForEnd());
            QCOMPARE(results(app), QStringList({"reset", "503", "200"}));
        }
    }

    void escapeCancels_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("result");
        QTest::newRow("in a wait") << "503"
                                   << "503";
        QTest::newRow("in flight") << "hang"
                                   << "in flight";
        QTest::newRow("in the body") << "trickle"
                                     << "in flight";
    }
    void escapeCancels()
    {
        QFETCH(QString, script);
        QFETCH(QString, result);
        test::AppDriver app;
        app.play(script, "fixed delay=60s");
        QTRY_COMPARE(results(app), QStringList{result});
        app.timeline().setFocus();
        app.press(Qt::Key_Escape);
        QVERIFY(app.waitForEnd());
        QVERIFY(app.sentence().startsWith("Cancelled after 1 attempt"));
    }

    void retryNowEndsTheWait()
    {
        test::AppDriver app;
        app.play("503, 200", "fixed delay=1h");
        QVERIFY(app.waitForWaitAfter(1));
        app.click("Retry now");
        QVERIFY(app.waitForEnd());
        QCOMPARE(results(app), QStringList({"503", "200"}));
        const QModelIndex wait = app.find<QTableView>("Attempts").model()->index(0, ui::AttemptModel::Next);
        QVERIFY(wait.data().toString().startsWith("cut "));
    }

    void aDoubleClickSendsOnce()
    {
        test::RecordingServer server("200 delay:100ms");
        test::AppDriver app;
        app.type("URL", server.url());
        QWidget &send = app.find("Send");
        QTest::mouseClick(&send, Qt::LeftButton);
        QTest::mouseClick(&send, Qt::LeftButton);
        QVERIFY(app.waitForEnd());
        QVERIFY(app.record()->succeeded());
        QCOMPARE(server.count(), 1);
    }

    void retryAnywayMakesOneMoreAttemptOnTheSameTimeline()
    {
        test::RecordingServer server("drop-reply*2, 201");
        test::AppDriver app;
        loseAPayment(app, server);
        QCOMPARE(server.count(), 1);
        app.click("Retry anyway");
        QTRY_COMPARE(results(app), QStringList({"reset", "reset"}));
        QTRY_COMPARE(app.sentence(), "Not repeated: the server may have applied this POST");
        QCOMPARE(server.count(), 2);

        QTest::qWait(QApplication::doubleClickInterval() + 50);
        app.click("Retry anyway");
        QTRY_VERIFY(app.sentence().startsWith("Succeeded on attempt 3 of 3"));
        QCOMPARE(results(app), QStringList({"reset", "reset", "201"}));
        QCOMPARE(server.count(), 3);
        QCOMPARE(app.page().form().settings.retry, "fixed delay=1ms");
    }

    void addingAKeySendsNothingByItself()
    {
        test::RecordingServer server("drop-reply*2, 201");
        test::AppDriver app;
        loseAPayment(app, server);
        app.click("Add an idempotency key");
        QCOMPARE(app.page().form().settings.retry, "fixed delay=1ms idempotency-key=auto");
        QVERIFY(!app.page().controller().isRunning());

        app.press(Qt::Key_Return, Qt::ControlModifier);
        QVERIFY(app.waitForEnd());
        QCOMPARE(server.count(), 3);
        QVERIFY(server.request(1).headers.contains("Idempotency-Key"));
        QCOMPARE(server.request(1).headers.value("Idempotency-Key"),
                 server.request(2).headers.value("Idempotency-Key"));
    }

    void badInputIsNamedAndNothingIsSent_data()
    {
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("selected");
        QTest::newRow("unit") << "Policy text"
                              << "fixed delay=5"
                              << "delay needs a unit, such as 5s (Scratch, line 2)"
                              << "5";
        QTest::newRow("key") << "Policy text"
                             << "fixed atempts=2"
                             << "did you mean attempts?"
                             << "atempts";
        QTest::newRow("script") << "Fault script"
                                << "503, rest"
                                << "did you mean reset?"
                                << "rest";
        QTest::newRow("URL") << "URL"
                             << "example.invalid/a"
                             << "needs to start with https://"
                             << "";
        QTest::newRow("not the built-in server") << "URL"
                                                 << "{{lab}}0/a"
                                                 << "Put a / after {{lab}}"
                                                 << "";
    }
    void badInputIsNamedAndNothingIsSent()
    {
        QFETCH(QString, field);
        QFETCH(QString, text);
        QFETCH(QString, message);
        QFETCH(QString, selected);
        test::AppDriver app;
        app.type(field, text);
        app.click("Send");
        QVERIFY(app.shows("Nothing was sent."));
        QVERIFY2(app.shows(message), qPrintable(app.labels()));
        QVERIFY(!app.page().controller().isRunning());
        QVERIFY(app.find(field).hasFocus());
        QCOMPARE(app.find<QLineEdit>(field).selectedText(), selected);
    }

    void aStormOfAttemptsLeavesTheWindowWorking()
    {
        test::AppDriver app;
        app.play("503", "fixed attempts=unlimited delay=0");
        QTRY_VERIFY_WITH_TIMEOUT(app.record() && app.record()->attemptCount() > 3 * RunRecord::MostDetailed,
                                 120'000);
        app.press(Qt::Key_Escape);
        QVERIFY(app.waitForEnd());
        QCOMPARE(results(app).size(), app.record()->attemptCount());

        app.find("Attempts").setFocus();
        app.press(Qt::Key_Home, Qt::ControlModifier);
        QVERIFY(app.shows("keeps the headers and bodies of its last 1,000 attempts"));
    }

    void closingTheWindowEndsTheRun()
    {
        test::RecordingServer server("503");
        test::AppDriver app;
        app.type("URL", server.url());
        app.type("Policy text", "fixed delay=20ms attempts=unlimited");
        app.click("Send");
        QTRY_VERIFY(server.count() > 1);
        app.restart();
        QTest::qWait(100);
        const qsizetype received = server.count();
        QTest::qWait(200);
        QCOMPARE(server.count(), received);
    }

    void everyScenarioCanBeSent()
    {
        test::AppDriver app;
        for (const ui::Scenario &scenario : ui::scenarios()) {
            app.chooseFromMenu(scenario.title);
            QCOMPARE(app.page().form().title, scenario.title);
            app.press(Qt::Key_Return, Qt::ControlModifier);
            QTRY_VERIFY2(app.record(), qPrintable(scenario.title));
            app.press(Qt::Key_Escape);
            QVERIFY(app.waitForEnd());
        }
    }
};

REDIAL_TEST(RunWindowTest)

} // namespace redial

#include "run_window_test.moc"
