#include "tests/core/base/scratch_folder.h"
#include "tests/driver/app_driver.h"
#include "tests/support/suite.h"
#include "ui/charts/plot_chart.h"
#include "ui/playback/simulation_charts.h"
#include "ui/simulate/simulate_page.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QSignalSpy>
#include <QSlider>
#include <QTableView>

namespace redial {

class SimulatePageTest : public QObject
{
    Q_OBJECT

    static void open(test::AppDriver &app, const QByteArray &text)
    {
        app.openWorkspace({{"a.sim", text}});
        app.clickInTree({"a.sim"});
    }

    static ui::SimulatePage &page(const test::AppDriver &app)
    {
        return *app.workbench().page<ui::SimulatePage>();
    }

    static QString cell(const test::AppDriver &app, int row, int column)
    {
        return app.find<QTableView>("Results").model()->index(row, column).data().toString();
    }

private slots:
    void aSliderRunsItAgainAndUndoTakesThatBack()
    {
        test::AppDriver app;
        open(app, "scenario = layers\r\n# mine\r\npolicy-a = fixed attempts=3\r\n");
        QTRY_COMPARE(cell(app, 0, 2), "27");
        QTest::keyClick(&app.find("Layers slider"), Qt::Key_Right);
        QTRY_COMPARE_WITH_TIMEOUT(cell(app, 0, 2), "81", 60'000);
        app.type("Policy B", "fixed attempts=2");
        QTRY_COMPARE_WITH_TIMEOUT(cell(app, 1, 2), "16", 60'000);
        app.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(app.readFromWorkspace("a.sim"),
                 "scenario = layers\r\n# mine\r\npolicy-a = fixed attempts=3\r\nlayers = 4\r\npolicy-b = "
                 "fixed attempts=2\r\n");
        while (page(app).document().undoStack().canUndo())
            page(app).document().undoStack().undo();
        QTRY_COMPARE(cell(app, 0, 2), "27");
        app.type("Policy A", "fixed attempt=2");
        QVERIFY(app.shows("Policy A: Unknown key") && !app.find("Results").isEnabled());
    }

    void aLongRunIsCancelledAndAStaleOneNeverShown()
    {
        test::AppDriver app;
        open(app, "scenario = contention\nclients = 20000\npolicy-a = fixed delay=0 attempts=unlimited\n");
        const QSignalSpy finished(&page(app).charts(), &ui::SimulationCharts::simulationFinished);
        QVERIFY(app.find("Progress").isVisible());
        app.click("Cancel");
        QVERIFY(!page(app).charts().isRunning());
        app.click("Run");
        QTest::keyClick(&app.find("Clients slider"), Qt::Key_Home);
        QTRY_COMPARE(cell(app, 0, 2), "1");
        QCOMPARE(finished.size(), 1);
        QTest::keyClick(&app.find("Clients slider"), Qt::Key_End);
    }

    void everyChartIsDrawnScrubbedAndExported()
    {
        test::AppDriver app;
        app.click("Simulate");
        QTRY_COMPARE(cell(app, 0, 5), "never");
        for (const QString &title :
             QStringList{"Sweep", "Completion", "Attempts", "Queue", "Throughput", "Load"}) {
            app.openTab("Charts", title);
            const ui::Plot &plot = app.find<ui::PlotChart>(title + " chart").content();
            QTRY_VERIFY_WITH_TIMEOUT(plot.series.size() == 3 && plot.series.first().points.size() >= 10,
                                     60'000);
        }
        auto &load = app.find<ui::PlotChart>("Load chart");
        QVERIFY(load.tipAt(load.rect().center()).contains(u"\nC: "));
        const QByteArray whole = load.toImage(ui::ImageFormat::Png);
        app.find<QSlider>("Time").setValue(500);
        QVERIFY(load.toImage(ui::ImageFormat::Png) != whole);
        app.click("Play or pause");
        QTRY_VERIFY(app.find<QSlider>("Time").value() > 505);

        page(app).charts().exportMenu()->actions().at(2)->trigger();
        app.answerFileDialog(app.scratchPath("load.csv"));
        QTRY_VERIFY(test::bytesOfFile(app.scratchPath("load.csv"))
                        .startsWith("letter,time (s),requests a second\r\nA,0.5,"));
    }

    void theScratchOneIsKeptAndCopiedToTheWorkspace()
    {
        test::AppDriver app;
        app.click("Simulate");
        QTest::keyClick(&app.find("Scenario"), Qt::Key_End);
        app.restart();
        app.openWorkspace({{"a.http", "GET http://127.0.0.1/"}});
        app.click("Simulate");
        QCOMPARE(app.find<QComboBox>("Scenario").currentText(), "Contention");
        app.click("Save a copy…");
        app.answer("Simulation name", "aws");
        QTRY_VERIFY(app.tabTitles().contains("aws.sim"));
        QVERIFY(app.readFromWorkspace("aws.sim").startsWith("scenario = contention\n"));
    }
};

REDIAL_TEST(SimulatePageTest)

} // namespace redial

#include "simulate_page_test.moc"
