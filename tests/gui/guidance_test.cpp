#include "tests/driver/app_driver.h"
#include "tests/support/suite.h"
#include "ui/sidebar/sidebar.h"
#include "ui/sidebar/tree_commands.h"
#include "ui/sidebar/workspace_tree.h"
#include "ui/widgets/step_slider.h"

#include <QSlider>
#include <QTableView>

namespace redial {

/// What the window tells someone who has nothing to look at yet, or cannot see it.
class GuidanceTest : public QObject
{
    Q_OBJECT

private slots:
    void anEmptyHistoryOffersTheNextStep()
    {
        test::AppDriver app;
        app.workbench().openHistory();
        QTRY_VERIFY(app.shows("No runs yet"));
        QVERIFY(app.shows("to start one") && !app.shows("Select a run"));
        app.press(Qt::Key_N, Qt::ControlModifier);
        QCOMPARE(app.page().form().url, "");
    }

    void theBuiltInServerTellsHowOftenItAppliedAWrite()
    {
        test::AppDriver app;
        app.chooseFromMenu("Payment whose answer is lost");
        app.play("drop-reply, 201", "fixed delay=0 unsafe=always");
        QTRY_VERIFY(app.shows("applied this write 2 times"));
        app.play("drop-reply, 201", "fixed delay=0 idempotency-key=auto");
        QTRY_VERIFY(app.shows("applied this write once, in 2 attempts"));
    }

    void aPollThatIsNotDoneIsMarkedWithoutColour()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", "# @until body == done\nGET {{lab}}/\n"}});
        app.clickInTree({"a.http"});
        app.play("200 body:busy, 200 body:done", "fixed delay=0");
        QVERIFY(app.waitForEnd());
        const QAbstractItemModel &attempts = *app.find<QTableView>("Attempts").model();
        QCOMPARE(attempts.index(0, 1).data().toString(), u"200 ✗"_s);
        QCOMPARE(attempts.index(1, 1).data().toString(), "200");
    }

    void anErrorIsLeftBehindWithItsTab()
    {
        test::AppDriver app;
        app.workbench().openPath(app.scratchPath("missing"));
        app.window().repaint();
        QVERIFY(app.shows("There is no file"));
        app.press(Qt::Key_H, Qt::ControlModifier);
        QVERIFY(!app.shows("There is no file"));
    }

    void theTreeSpeaksItsMarks()
    {
        test::AppDriver app;
        app.openWorkspace({{"orders.http", "### Create\nPOST http://localhost/orders\n"}});
        app.clickInTree({"orders.http"});
        app.type("URL", "http://localhost/edited");
        const QModelIndex file = app.workbench().sidebar().tree().model()->index(1, 0);
        QCOMPARE(file.data(Qt::AccessibleDescriptionRole).toString(), "not saved");
        QCOMPARE(file.model()->index(0, 0, file).data(Qt::AccessibleDescriptionRole).toString(), "POST");
    }

    void aSliderSpeaksItsValue()
    {
        const ui::StepSlider steps("Wait", {1, 10, 100}, [](double value) { return u"%1 s"_s.arg(value); });
        auto *slider = steps.findChild<QSlider *>();
        slider->setValue(2);
        QCOMPARE(slider->accessibleDescription(), "100 s");
    }

    void aRequestAfterARowThatHasGoneIsTheLast()
    {
        test::AppDriver app;
        app.openWorkspace({{"orders.http", "GET http://localhost/orders\n"}});
        app.workbench().commands().newRequest({app.workbench().studio().folder(), ui::Place::Kind::Request,
                                               app.workspacePath("orders.http"), 5});
        QCOMPARE(app.page().document().file().requests.size(), 2);
        QCOMPARE(app.page().place().request, 1);
    }
};

REDIAL_TEST(GuidanceTest)

} // namespace redial

#include "guidance_test.moc"
