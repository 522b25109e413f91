#include "tests/driver/app_driver.h"
#include "tests/support/recording_server.h"
#include "tests/support/suite.h"
#include "ui/batch/batch_page.h"
#include "ui/documents/request_operations.h"
#include "ui/history/history_page.h"
#include "ui/models/field_model.h"
#include "ui/widgets/variable_source.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDirIterator>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>

namespace redial {

/// Environments, inheritance, trust, runs and history, as they meet in the window.
class DailyUseTest : public QObject
{
    Q_OBJECT

    static void chooseEnvironment(test::AppDriver &app, const QString &name)
    {
        auto &switcher = app.find<QComboBox>("Environment");
        for (int presses = 0; presses < 5 && switcher.currentText() != name; ++presses)
            QTest::keyClick(&switcher,
                            switcher.findText(name) > switcher.currentIndex() ? Qt::Key_Down : Qt::Key_Up);
    }

    [[nodiscard]] static bool send(test::AppDriver &app)
    {
        app.press(Qt::Key_Return, Qt::ControlModifier);
        return app.waitForEnd() && app.record()->succeeded();
    }

    static QMap<QString, QByteArray> twoEnvironments(const test::RecordingServer &server)
    {
        const QByteArray url = server.url("").toUtf8();
        return {{"a.http", "### Me\nGET {{host}}/me?key={{token}}\nAuthorization: Bearer {{token}}\n"},
                {"http-client.env.json",
                 "{\"dev\": {\"host\": \"" + url + "/dev\"}, \"prod\": {\"host\": \"" + url + "/prod\"}}"},
                {"http-client.private.env.json", "{\"$shared\": {\"token\": \"canary-77\"}}"}};
    }

    static void sendLatestAgain(test::AppDriver &app)
    {
        app.press(Qt::Key_H, Qt::ControlModifier);
        auto &runs = app.find<QAbstractItemView>("Past runs");
        QTRY_VERIFY(runs.model()->rowCount() > 0);
        app.clickCell("Past runs", 0, 0);
        QTRY_VERIFY(app.find("Send again").isEnabled());
        // Any sooner, it would be the second half of a double click.
        QTest::qWait(QApplication::doubleClickInterval());
        app.click("Send again");
        QTRY_VERIFY(app.workbench().page<ui::RequestPage>());
    }

private slots:
    void theEnvironmentIsChosenAndRemembered()
    {
        test::RecordingServer server;
        test::AppDriver app;
        app.openWorkspace(twoEnvironments(server));
        app.clickInTree({"a.http"});
        app.click("Send");
        QVERIFY(app.shows("host"));
        QVERIFY(app.shows("a.http, line 2"));
        chooseEnvironment(app, "prod");
        app.restart();
        QVERIFY(send(app));
        QCOMPARE(server.requestLines(), "GET /prod/me?key=canary-77");
    }

    void aSecretIsNeitherShownNorStored()
    {
        test::RecordingServer server;
        test::AppDriver app;
        app.openWorkspace(twoEnvironments(server));
        app.clickInTree({"a.http"});
        chooseEnvironment(app, "dev");
        const auto *variables = app.page().findChild<ui::VariableSource *>();
        QVERIFY(variables->meaningOf("host").tip.contains(server.url("/dev")));
        QVERIFY(variables->meaningOf("token").isDefined);
        QVERIFY(!variables->meaningOf("token").tip.contains("canary"));
        QVERIFY(!variables->meaningOf("nothing").isDefined);
        QVERIFY(send(app));
        app.restart();

        bool sawTheRun = false;
        QDirIterator stored(app.dataFolder(), QDir::Files, QDirIterator::Subdirectories);
        while (stored.hasNext()) {
            const QByteArray bytes = ui::contentOnDisk(stored.next())->value_or("");
            QVERIFY2(!bytes.contains("canary-77"), qPrintable(stored.filePath()));
            sawTheRun = sawTheRun || bytes.contains("/dev/me");
        }
        QVERIFY(sawTheRun);
    }

    void aCapturedTokenIsMaskedInTheRunThatGotIt()
    {
        test::RecordingServer server("200 body:\"{\\\"t\\\":\\\"canary-77\\\"}\"");
        test::AppDriver app;
        app.openWorkspace({{"a.http", "# @capture access_token = $.t\nGET " + server.url().toUtf8() + "\n"}});
        app.clickInTree({"a.http"});
        QVERIFY(send(app));
        QCOMPARE(app.page().controller().hidden().masked(u"canary-77"_s), Secrets::Mask);
    }

    void whatIsInheritedSaysFromWhere()
    {
        test::RecordingServer server("503, 200");
        test::AppDriver app;
        app.openWorkspace({{"api/a.http", "GET " + server.url().toUtf8() + "\n"}});
        app.clickInTree({"api", "a.http"});
        app.chooseFromMenu("Defaults of the workspace");
        app.typeInCell("Request headers", 0, ui::FieldModel::Name, "X-Team");
        app.typeInCell("Request headers", 0, ui::FieldModel::Value, "red");
        app.type("Policy text", "fixed delay=1ms");
        app.press(Qt::Key_S, Qt::ControlModifier);
        app.press(Qt::Key_W, Qt::ControlModifier);

        app.openTab("Parts of the request", "Headers");
        QVERIFY(app.shows(u"X-Team: red  ·  from _defaults.http"_s));
        QCOMPARE(app.find<QLabel>("Policy origin").text(), "from _defaults.http");
        QCOMPARE(app.find<QLineEdit>("Policy text").text(), "fixed delay=1ms");
        QVERIFY(send(app));
        QCOMPARE(server.request(1).headers.value("X-Team"), "red");
        QVERIFY(!app.page().document().isModified());
    }

    void aPolicyIsSavedUnderAName()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", "# @lab 503\nGET {{lab}}/\n"}});
        app.clickInTree({"a.http"});
        app.type("Policy text", "fixed attempts=2 delay=1ms");
        emit app.find("Saved policies").parentWidget()->parentWidget()->findChild<QMenu *>()->aboutToShow();
        app.chooseFromMenu("Save this policy as");
        app.answer("Policy name", "linear");
        QVERIFY(app.shows("is built in"));
        app.answer("Policy name", "brisk");
        QVERIFY(
            app.readFromWorkspace("_defaults.http").contains("@policy brisk = fixed attempts=2 delay=1ms"));
        QCOMPARE(app.page().form().settings.retry, "brisk");
        QVERIFY(!send(app));
        QCOMPARE(app.record()->attemptCount(), 2);
    }

    void optionsReachTheRequest()
    {
        test::AppDriver app;
        app.openTab("Parts of the request", "Options");
        app.click("Follow redirects");
        app.play("302 location:/next, 200", "none");
        QVERIFY(app.waitForEnd());
        QCOMPARE(app.record()->response()->status, 302);
    }

    void aWorkspaceIsTrustedOnce_data()
    {
        QTest::addColumn<QByteArray>("body");
        QTest::newRow("the process's environment") << "{{$processEnv REDIAL_TEST_VALUE}}"_ba;
        QTest::newRow("a file outside") << "< ../outside.txt"_ba;
    }
    void aWorkspaceIsTrustedOnce()
    {
        QFETCH(QByteArray, body);
        qputenv("REDIAL_TEST_VALUE", "from outside");
        test::RecordingServer server;
        test::AppDriver app;
        app.openWorkspace(
            {{"a.http", "POST " + server.url().toUtf8() + "\nContent-Type: text/plain\n\n" + body},
             {"../outside.txt", "from outside"}});
        app.clickInTree({"a.http"});
        app.click("Send");
        QVERIFY(!app.page().controller().isLive());
        app.click("Trust this folder");
        QVERIFY(app.waitForEnd());
        app.restart();
        QVERIFY(send(app));
        QCOMPARE(server.count(), 2);
        QCOMPARE(server.request(1).body, "from outside");
    }

    void aPollGetsAPolicyThatKeepsTrying()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", "### A\nGET {{lab}}/\n"}});
        app.clickInTree({"a.http", "A"});
        app.openTab("Parts of the request", "Checks");
        app.click("Add a check: Poll");
        QCOMPARE(app.page().form().settings.retry, "scheduled every=1s for=30s");
        QCOMPARE(app.page().form().checks.size(), 1);
    }

    void aPromptIsAskedAtSend()
    {
        test::RecordingServer server;
        test::AppDriver app;
        app.openWorkspace(
            {{"a.http", "# @prompt code Your code\nGET " + server.url("/{{code}}").toUtf8() + "\n"}});
        app.clickInTree({"a.http"});
        app.click("Send");
        app.answer("Your code", "4711");
        QVERIFY(app.waitForEnd());
        QCOMPARE(server.requestLines(), "GET /4711");
    }

    void anAnswerSendsNoOtherRequest()
    {
        test::RecordingServer server;
        const QByteArray url = server.url().toUtf8();
        test::AppDriver app;
        app.openWorkspace({{"a.http", "### One\n# @prompt code Your code\nGET " + url
                                          + "{{code}}\n\n### Two\nDELETE " + url + "\n"}});
        app.clickInTree({"a.http", "One"});
        app.click("Send");
        ui::deleteRequest(app.page().document(), 0);
        app.answer("Your code", "4711");
        QVERIFY(app.shows("no longer in its file") && !app.page().controller().isLive());
    }

    void theUserIsToldOfSkippedScripts()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", "GET {{lab}}/\n\n> {% client.log(1) %}\n"}});
        app.clickInTree({"a.http"});
        QVERIFY(send(app));
        QVERIFY(app.shows("skipped"));
    }

    void capturesAndCookiesCarryToTheNextRequest()
    {
        test::RecordingServer server("202 set-cookie:s=1 body:\"{\\\"id\\\":9007199254740993}\"");
        const QByteArray url = server.url().toUtf8();
        test::AppDriver app;
        app.openWorkspace({{"a.http", "### One\n# @capture job = $.id\nPOST " + url + "\n\n### Two\nGET "
                                          + url + "{{job}}\n"}});
        for (const QString &request : QStringList{"One", "Two"}) {
            app.clickInTree({"a.http", request});
            QVERIFY(send(app));
        }
        QCOMPARE(server.requestLines(), "POST /, GET /9007199254740993");
        QCOMPARE(server.request(1).headers.value("Cookie"), "s=1");
    }

    void aFolderRunsWithItsUnsavedEditsAndFailuresRunAgain()
    {
        test::RecordingServer server;
        const QByteArray url = server.url().toUtf8();
        test::AppDriver app;
        app.openWorkspace({{"a.http", "GET " + url + "a\n"}, {"b.http", "GET " + url + "{{missing}}\n"}});
        app.clickInTree({"a.http"});
        app.type("URL", server.url("/edited"));
        app.press(Qt::Key_F5, Qt::ShiftModifier);
        QTRY_COMPARE(server.requestLines(), "GET /edited");
        QTRY_VERIFY(!app.workbench().page<ui::BatchPage>()->isRunning());

        app.clickInTree({"b.http"});
        app.type("URL", server.url("/mended"));
        app.openTab("Open tabs", "Run");
        app.click("Run failed again");
        QTRY_COMPARE(server.requestLines(), "GET /edited, GET /mended");
    }

    void aRunOpensTheRequestThatWasNotSent_data()
    {
        QTest::addColumn<QByteArray>("environments");
        QTest::newRow("a header's problem") << QByteArray("{}");
        QTest::newRow("an environment's problem") << QByteArray("{\"dev\": ");
    }
    void aRunOpensTheRequestThatWasNotSent()
    {
        QFETCH(QByteArray, environments);
        test::AppDriver app;
        app.openWorkspace({{"a.http", "GET {{lab}}/a\nX-A: {{missing}}\n\n###\nGET {{lab}}/b\n"},
                           {"http-client.private.env.json", environments}});
        app.clickInTree({"a.http"});
        app.press(Qt::Key_F5);
        QTRY_VERIFY(app.workbench().page<ui::BatchPage>()
                    && !app.workbench().page<ui::BatchPage>()->isRunning());
        app.clickCell("Requests of the run", 0, 1);
        app.click("Open in editor");
        QCOMPARE(app.page().form().url, "{{lab}}/a");
    }

    void historySendsAgainOnlyWhereItWentBefore()
    {
        test::RecordingServer server;
        test::AppDriver app;
        app.openWorkspace(twoEnvironments(server));
        app.clickInTree({"a.http"});
        chooseEnvironment(app, "dev");
        QVERIFY(send(app));
        sendLatestAgain(app);
        QTRY_COMPARE(server.count(), 2);
        QVERIFY(app.waitForEnd());

        chooseEnvironment(app, "prod");
        sendLatestAgain(app);
        QVERIFY(!app.page().controller().isRunning());
        app.click("Switch and send");
        QTRY_COMPARE(server.count(), 3);
        QVERIFY(!server.requestLines().contains("prod"));
    }

    void historyDoesNotGuessAmongRequestsThatDifferInASecret()
    {
        test::RecordingServer server;
        QByteArray text;
        for (const char *user : {"first", "second", "third"})
            text +=
                "### Me\nGET " + server.url().toUtf8() + "\nAuthorization: Bearer canary-" + user + "\n\n";
        test::AppDriver app;
        app.openWorkspace({{"a.http", text}});
        app.clickInTree({"a.http"});
        QVERIFY(send(app));
        sendLatestAgain(app);
        QVERIFY(app.shows("only in their secrets"));
        QCOMPARE(server.count(), 1);
    }

    void aRunThatIsCutOffIsInHistory_data()
    {
        QTest::addColumn<Qt::Key>("start");
        QTest::addColumn<bool>("quits");
        QTest::newRow("its tab is closed") << Qt::Key_Return << false;
        QTest::newRow("the app quits") << Qt::Key_Return << true;
        QTest::newRow("the Run tab is closed") << Qt::Key_F5 << false;
    }
    void aRunThatIsCutOffIsInHistory()
    {
        QFETCH(Qt::Key, start);
        QFETCH(bool, quits);
        test::RecordingServer server("hang");
        test::AppDriver app;
        app.openWorkspace({{"a.http", "POST " + server.url().toUtf8() + "\n"}});
        app.press(start, start == Qt::Key_F5 ? Qt::NoModifier : Qt::ControlModifier);
        QTRY_COMPARE(server.count(), 1);
        quits ? app.restart() : app.press(Qt::Key_W, Qt::ControlModifier);

        app.press(Qt::Key_H, Qt::ControlModifier);
        QTRY_COMPARE(app.find<QAbstractItemView>("Past runs").model()->rowCount(), 1);
        app.clickCell("Past runs", 0, 0);
        QTRY_VERIFY(app.shows("Cancelled"));
    }

    void aRunIsRepeatedElsewhereOnlyWhenAskedTo()
    {
        test::RecordingServer server;
        test::AppDriver app;
        app.openWorkspace(twoEnvironments(server));
        chooseEnvironment(app, "dev");
        app.press(Qt::Key_F5);
        QTRY_VERIFY(app.shows("1 request succeeded"));
        chooseEnvironment(app, "prod");
        app.click("Run again");
        QVERIFY(!app.workbench().page<ui::BatchPage>()->isRunning());
        app.click("Run with the one chosen");
        QTRY_VERIFY(server.requestLines().contains("/prod/"));
    }

    void theTokenOfALoginIsASecret()
    {
        test::AppDriver app;
        app.play("200 body:{\"accessToken\":\"canary-77\"} x-next-page:page-two-7", "none");
        QVERIFY(app.waitForEnd());
        QCOMPARE(app.page().controller().hidden().masked(u"canary-77 page-two-7"_s), u"•••• page-two-7"_s);
    }

    void theExampleOpensAndItsFirstRequestSucceeds()
    {
        test::AppDriver app;
        app.click("Open the example");
        QVERIFY(!app.page().workspace().isScratch());
        QVERIFY(send(app));
    }
};

REDIAL_TEST(DailyUseTest)

} // namespace redial

#include "daily_use_test.moc"
