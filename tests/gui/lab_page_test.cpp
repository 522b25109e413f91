#include "tests/driver/app_driver.h"
#include "tests/support/bare_client.h"
#include "tests/support/certificate.h"
#include "tests/support/raw_server.h"
#include "tests/support/recording_server.h"
#include "tests/support/running_lab.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"
#include "ui/lab/lab_page.h"

#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QTableView>

namespace redial {

class LabPageTest : public QObject
{
    Q_OBJECT

    static void open(test::AppDriver &app, const QByteArray &setup) { app.openWorkspace({{"a.lab", setup}}); }
    static ui::LabPage &lab(const test::AppDriver &app) { return *app.workbench().page<ui::LabPage>(); }
    static QByteArray textOf(const test::AppDriver &app) { return lab(app).document().file().text; }

    static quint16 portOf(const test::AppDriver &app)
    {
        return static_cast<quint16>(QUrl(app.find<QLineEdit>("URL of the lab").text()).port());
    }

    static quint16 start(test::AppDriver &app)
    {
        app.press(Qt::Key_Return, Qt::ControlModifier);
        return portOf(app);
    }

private slots:
    void theStepsAndTheTextAreOne()
    {
        test::AppDriver app;
        open(app, "# Mine\nscript = 503  *2,200 x-a:\"b, c\"\n");
        QCOMPARE(app.find<QLineEdit>("Repeats of step 1").text(), "2");
        QCOMPARE(app.find<QLineEdit>("Repeats of step 2").placeholderText(), "1");
        QCOMPARE(app.find<QLineEdit>("Headers and body of step 2").text(), "x-a:\"b, c\"");

        app.click("Add a step");
        app.type("Step 2", "reset");
        app.type("Delay of step 2", "50ms");
        app.click("Move step 2 up");
        QCOMPARE(textOf(app), "# Mine\nscript = reset delay:50ms, 503  *2, 200 x-a:\"b, c\"\n");
        app.click("Remove step 2");
        app.type("Headers and body of step 1", "body:\"a, b\"");
        QCOMPARE(app.find<QLineEdit>("Script").text(), "reset delay:50ms body:\"a, b\", 200 x-a:\"b, c\"");

        app.type("Script", "429*3, hang");
        QCOMPARE(app.find<QComboBox>("Step 2").currentText(), "hang");
        app.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(app.readFromWorkspace("a.lab"), "# Mine\nscript = 429*3, hang\n");
        while (lab(app).document().undoStack().canUndo())
            app.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(app.find<QComboBox>("Step 1").currentText(), "503");
    }

    void tabGoesThroughTheStepsInOrder()
    {
        test::AppDriver app;
        open(app, "[/a]\nscript = 503, 200\n");
        app.find("Method and path").setFocus();
        QStringList visited;
        while (visited.size() < 30 && !visited.contains("Add a step")) {
            app.press(Qt::Key_Tab);
            visited.append(QApplication::focusWidget()->accessibleName());
        }
        QCOMPARE(visited.mid(0, 3), QStringList({"Remove this route", "Step 1", "Repeats of step 1"}));
        QCOMPARE(visited.size(), 13);
    }

    void aRouteIsAddedToARunningLab()
    {
        test::AppDriver app;
        open(app, "port = 0\nscript = 404\n");
        test::BareClient client(start(app));
        app.click("Add a route");
        app.type("Method and path", "GET /a");
        app.type("Step 1", "202");
        QVERIFY(client.ask(test::requestBytes("GET /a")).startsWith("HTTP/1.1 202"));
        app.click("Remove this route");
        QVERIFY(client.ask(test::requestBytes("GET /a")).startsWith("HTTP/1.1 404"));
    }

    void anUpstreamWaitsForARestart()
    {
        const test::RecordingServer real;
        test::AppDriver app;
        open(app, "port = 0\n");
        const quint16 port = start(app);
        app.openTab("Parts of the set-up", "Server");
        app.type("Upstream", real.url());
        test::BareClient(port).ask(test::requestBytes("GET /before"));
        app.click("Restart");
        test::BareClient(portOf(app)).ask(test::requestBytes("GET /after"));
        QCOMPARE(real.requestLines(), "GET /after");
    }

    void aMistakeOrATakenPortIsNamed()
    {
        const test::RunningLab taken("");
        test::AppDriver app;
        open(app, "port = " + QByteArray::number(taken.port()) + "\n");
        app.type("Rate limit", "5");
        app.click("Start");
        QVERIFY(app.shows("did not start. \"5\" has no place here"));
        app.type("Rate limit", "");
        app.click("Start");
        QVERIFY(app.shows("is in use"));
        QVERIFY(!lab(app).isRunning());
    }

    void aClientIsDrawnAndJudged()
    {
        test::AppDriver app;
        open(app, "port = 0\nscript = drop-reply, 503*2, 201\n");
        const QString url = u"http://127.0.0.1:%1/pay?token=canary-77"_s.arg(start(app));
        QVERIFY(test::runToEnd(test::requestTo(url, "POST"), "fixed attempts=4 delay=100ms unsafe=always")
                    .succeeded());
        QTRY_VERIFY(app.shows("4 attempts  ·  2 effects"));
        QVERIFY(app.shows("unsafe-repeat") && app.shows("Fix: Send an Idempotency-Key"));
        QVERIFY(!app.shows("canary"));
        auto &chart = app.find<ui::TimelineChart>("Timeline of the call");
        QVERIFY(chart.tipAt(chart.positionOf(1, 0) + QPointF(2, 0)).contains(u"drop-reply, an effect"));

        app.type("Script", "503*30, 200");
        QVERIFY(test::runToEnd(test::requestTo(url), "fixed attempts=31 delay=0").succeeded());
        QTRY_VERIFY(app.shows("31 attempts") && app.shows("Backoff: none"));
        app.click("Open as a policy");
        QCOMPARE(app.find<QLineEdit>("Policy text").text(), "fixed attempts=31 delay=0");
    }

    void aChosenCallStaysChosen()
    {
        test::AppDriver app;
        open(app, "port = 0\n");
        test::BareClient client(start(app));
        client.ask(test::requestBytes("GET /first"));
        client.ask(test::requestBytes("GET /second"));
        QTRY_VERIFY(app.shows("GET /second"));
        app.clickCell("Calls", 1, 0);
        client.ask(test::requestBytes("GET /third"));
        QTRY_COMPARE(app.find<QTableView>("Calls").currentIndex().row(), 2);
        QVERIFY(app.shows("GET /first"));

        app.chooseFromMenu("Export the audit");
        app.answerFileDialog(app.workspacePath("audit.json"));
        QTRY_VERIFY(app.readFromWorkspace("audit.json").contains("/third"));
        app.click("Clear");
        QTRY_VERIFY(app.shows("Waiting for a client"));
    }

    void anOutageAndAClosedTabBothCloseThePort()
    {
        test::AppDriver app;
        open(app, "port = 0\n");
        const quint16 first = start(app);
        app.click("Outage now");
        QTRY_VERIFY(app.shows("Down"));
        QVERIFY(!test::BareClient(first).isConnected());
        app.click("Stop");

        const quint16 second = start(app);
        test::BareClient held(second);
        QVERIFY(held.isConnected());
        app.press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(!test::BareClient(second).isConnected());
    }

    void theScratchLabSavesItselfAndIsCopiedToTheWorkspace()
    {
        test::AppDriver app;
        app.openWorkspace({});
        app.click("Lab");
        app.chooseFromMenu("A rate limit");
        app.type("Latency", "5ms");
        app.restart();
        app.click("Lab");
        QVERIFY(textOf(app).contains("limit = bucket") && textOf(app).contains("latency = 5ms"));
        const QByteArray text = textOf(app);
        app.chooseFromMenu("Save a copy in the workspace");
        app.answer("Set-up name", "slow");
        QCOMPARE(app.readFromWorkspace("slow.lab"), text);
        app.clickInTree({"slow.lab"});
        app.press(Qt::Key_F2);
        app.answer("New name", "slower");
        QCOMPARE(app.tabTitles().last(), "slower.lab");
    }

    void aRequestGoesThroughTheLabInOneClick()
    {
        const test::RawServer real({test::RawReply::whole(201, "Set-Cookie: s=1; Secure\r\n")},
                                   test::Scheme::Https);
        test::AppDriver app;
        app.openWorkspace({{"ca.pem", test::Certificate::ofServers().pem()},
                           {"a.http", "# @cacert ca.pem\n# @retry fixed delay=1ms idempotency-key=auto\nPOST "
                                          + real.url("/pay").toUtf8() + "\n"}});
        app.click("Send through the lab");
        QVERIFY(app.waitForEnd());
        QCOMPARE(test::outcomesOf(*app.record()), "503,201");
        QCOMPARE(real.requests().size(), 1);
        QVERIFY(!app.page().document().isModified());

        app.type("Fault script", "drop-reply, 200");
        app.press(Qt::Key_Return);
        QVERIFY(app.waitForEnd());
        QCOMPARE(test::outcomesOf(*app.record()), "reset,201");
        QVERIFY(app.shows("The lab forwarded 2 writes"));
        QCOMPARE(app.record()->attempts().back().hop()->request.url, QUrl(real.url("/pay")));
        QCOMPARE(real.requests().last().headers.value("Cookie"), "s=1");
        QVERIFY(!real.requests().last().headers.contains("Lab-Pass"));

        app.click("Send");
        QVERIFY(app.waitForEnd());
        QCOMPARE(test::outcomesOf(*app.record()), "201");
    }
};

REDIAL_TEST(LabPageTest)

} // namespace redial

#include "lab_page_test.moc"
