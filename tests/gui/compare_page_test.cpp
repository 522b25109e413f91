#include "tests/driver/app_driver.h"
#include "tests/support/suite.h"
#include "ui/charts/band_chart.h"
#include "ui/charts/stack_chart.h"
#include "ui/compare/compare_page.h"
#include "ui/documents/side_files.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QSlider>
#include <QTableView>
#include <QToolButton>

namespace redial {

class ComparePageTest : public QObject
{
    Q_OBJECT

    static void open(test::AppDriver &app, const QString &first, const QString &second)
    {
        app.workbench().studio().settings().setValue("compare/policies", QStringList{first, second});
        app.click("Compare");
    }

    static ui::ComparePage &page(const test::AppDriver &app)
    {
        return *app.workbench().page<ui::ComparePage>();
    }
    static QStringList textsOf(const test::AppDriver &app) { return page(app).contest().texts(); }

    static QString rowOf(const test::AppDriver &app, int row)
    {
        const QAbstractItemModel &model = *app.find<QTableView>("Figures").model();
        QStringList cells;
        for (int column = 0; column < model.columnCount(); ++column)
            cells.append(model.index(row, column).data().toString());
        return cells.join(u'|');
    }

private slots:
    void aRequestKeepsItsKeyUnderAnotherPolicy()
    {
        test::AppDriver app;
        app.page().setPolicy("fixed idempotency-key=auto");
        open(app, "linear", "curl");
        app.click("Use this policy");
        QCOMPARE(app.page().form().settings.retry, "linear idempotency-key=auto");
    }

    void aSliderMovesTheTextTheChartsAndTheTable()
    {
        test::AppDriver app;
        open(app, "fixed attempts=3 delay=4s", "exponential");
        QTRY_COMPARE(rowOf(app, 0), "A   fixed attempts=3 delay=4s|3|8 s|8 s|8 s|8 s|97.3%|2 s|2");
        app.openTab("Charts", "Waits");
        QTest::keyClick(&app.find("Attempts slider"), Qt::Key_Right);
        QCOMPARE(app.find<QLineEdit>("Policy text").text(), "fixed attempts=4 delay=4s");
        QCOMPARE(app.find<ui::BandChart>("Waits of the policies").series().first().bands.size(), 3U);
        QTRY_VERIFY(rowOf(app, 0).contains(u"|12 s|99.19%|"));
        QVERIFY(app.shows("No jitter: ") && app.shows("All of these are exact"));
        app.find<QSlider>("Outage slider").triggerAction(QSlider::SliderSingleStepAdd);
        QTest::keyClick(&app.find("Outage slider"), Qt::Key_Right);
        QTRY_VERIFY(app.shows("~ sampled"));

        QTest::keyClick(&app.find("Attempts slider"), Qt::Key_End);
        QVERIFY(app.find<ui::BandChart>("Waits of the policies").series().first().isCut);
        QTRY_VERIFY(rowOf(app, 0).contains(u"|any|100%|"));
    }

    void aPolicyWithAnErrorHasNoFigures()
    {
        test::AppDriver app;
        open(app, "fixed", "exponential attempts=banana");
        QTRY_VERIFY(page(app).contest().areFiguresReady());
        QCOMPARE(rowOf(app, 1), "B   exponential attempts=banana||||||||error");
        QVERIFY(!app.find<QAbstractButton>("Run for real").isEnabled());
        for (const char *chart : {"Waits", "Attempt times", "Timelines"}) {
            app.openTab("Charts", QString::fromLatin1(chart));
            QVERIFY(!app.window().grab().isNull());
        }
        app.clickCell("Figures", 1, 0);
        app.type("Policy text", "exponential attempts=2");
        QTRY_VERIFY(app.find<QAbstractButton>("Run for real").isEnabled() && rowOf(app, 1).contains(u"|2|"));
    }

    void twoToSixAreComparedAndRemembered()
    {
        test::AppDriver app;
        open(app, "fixed", "linear");
        app.click("Remove this policy");
        QCOMPARE(textsOf(app), QStringList({"fixed", "linear"}));
        for (int added = 0; added < 5; ++added)
            app.click("Add a policy");
        app.type("Policy text", "curl on=429,5xx");
        app.clickCell("Figures", 1, 0);
        app.click("Remove this policy");
        app.restart();
        app.click("Compare");
        QCOMPARE(textsOf(app), QStringList({"fixed", "fixed", "fixed", "fixed", "curl on=429,5xx"}));
    }

    void aLetterPicksItsTimeline()
    {
        test::AppDriver app;
        open(app, "fixed", "linear");
        QTest::keyClick(&app.find("Timelines of the policies"), Qt::Key_B);
        QCOMPARE(app.find<QLineEdit>("Policy text").text(), "linear");
    }

    void aRunIsPlayedPausedAndScrubbed()
    {
        test::AppDriver app;
        open(app, "fixed delay=10s", "none");
        app.click("A script");
        app.type("Script to play", "503, rest");
        QVERIFY(app.shows("did you mean reset?"));
        app.type("Script to play", "503, reset, 200");
        auto &chart = app.find<ui::StackChart>("Timelines of the policies");
        QCOMPARE(chart.tipAt(chart.positionOf(0, 10)),
                 "A, attempt 2, at 10 s: reset\nThen waits 10 s: 10 s backoff");

        auto &time = app.find<QSlider>("Time");
        time.setValue(250);
        QVERIFY(app.shows("5.0 s, virtual"));
        QVERIFY(chart.tipAt(chart.positionOf(0, 10)).startsWith(u"A, attempt 1"));
        app.click("Play or pause");
        QTRY_VERIFY(time.value() > 260);
        app.click("Play or pause");
        const int paused = time.value();
        QTest::qWait(60);
        QCOMPARE(time.value(), paused);
    }

    void oneButtonRunsThemForReal()
    {
        test::AppDriver app;
        open(app, "fixed delay=20ms", "fixed delay=1h");
        app.click("A script");
        app.type("Script to play", "503, 200");
        app.click("Run for real");
        auto &chart = app.find<ui::StackChart>("Timelines of the policies");
        QTRY_VERIFY(chart.tipAt(chart.positionOf(0, 1)).contains(u"200 OK"));
        app.click("Stop");
        QVERIFY(app.find("Run for real").isEnabled());
        QVERIFY(app.shows(", real"));

        app.click("Run for real");
        app.press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(app.workbench().page<ui::RequestPage>());
    }

    void chartsAreExported()
    {
        test::AppDriver app;
        open(app, "fixed attempts=2 jitter=add:1s", "scheduled waits=0,2s");
        const auto exported = [&app](const QString &format, const QString &name) {
            for (QAction *action : page(app).exportMenu()->actions()) {
                if (action->text().contains(format))
                    action->trigger();
            }
            app.answerFileDialog(app.scratchPath(name));
            return QTest::qWaitFor([&] { return QFile::exists(app.scratchPath(name)); })
                       ? ui::contentOnDisk(app.scratchPath(name))->value_or("")
                       : "";
        };
        QVERIFY(exported("CSV", "runs.csv").endsWith("B,\"scheduled waits=0,2s\",3,2000,503\r\n"));
        QVERIFY(exported("SVG", "runs.svg").contains("scheduled waits=0,2s"));
        app.openTab("Charts", "Attempt times");
        app.click("Log scale");
        QVERIFY(
            exported("CSV", "times.csv").contains("A,\"fixed attempts=2 jitter=add:1s\",2,1000,2000\r\n"));
        QVERIFY(exported("PNG", "times.png").startsWith("\x89PNG"));
    }

    void aPolicyGoesToTheComparisonAndBack()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", "# @retry linear\nGET http://localhost/\n"}});
        emit app.find<QToolButton>("Saved policies").menu()->aboutToShow();
        app.chooseFromMenu("Compare it with others");
        QCOMPARE(app.find<QLineEdit>("Policy text").text(), "linear");
        app.type("Policy text", "linear step=2s");
        app.click("Use this policy");
        QCOMPARE(app.page().document().file().text, "# @retry linear step=2s\nGET http://localhost/\n");
    }

    void aRequestBringsItsMethod_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QByteArray>("compared");
        QTest::newRow("listed") << "post" << QByteArray("POST");
        QTest::newRow("not listed") << "HEAD" << QByteArray("HEAD");
        QTest::newRow("a variable") << "{{verb}}" << QByteArray("GET");
    }
    void aRequestBringsItsMethod()
    {
        QFETCH(QString, typed);
        QFETCH(QByteArray, compared);
        test::AppDriver app;
        app.find<QComboBox>("Method").setEditText(typed);
        emit app.find<QToolButton>("Saved policies").menu()->aboutToShow();
        app.chooseFromMenu("Compare it with others");
        QCOMPARE(page(app).contest().questions().trial.method, compared);
    }

    void aPresetSaysWhatItIsAndWarnsBesideSend()
    {
        test::AppDriver app;
        emit app.find<QToolButton>("Real clients").menu()->aboutToShow();
        app.chooseFromMenu("curl");
        QVERIFY(app.shows("curl (8.23.0), with --retry 3; measured") && app.shows("Left out: "));
        QVERIFY(!app.shows("repeats this"));
        app.type("Method", "POST");
        QVERIFY(app.shows("curl repeats this POST even if the server may have applied it"));
        app.click("Advanced");
        QCOMPARE(app.find<QLineEdit>("Hint forms").text(), "seconds,date");
        app.type("Only these methods", "GET");
        QCOMPARE(app.page().form().settings.retry, "curl methods=GET");
        QVERIFY(!app.shows("repeats this"));
    }
};

REDIAL_TEST(ComparePageTest)

} // namespace redial

#include "compare_page_test.moc"
