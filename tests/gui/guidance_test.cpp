#include "tests/driver/app_driver.h"
#include "tests/support/suite.h"
#include "ui/sidebar/sidebar.h"
#include "ui/sidebar/tree_commands.h"
#include "ui/sidebar/workspace_tree.h"
#include "ui/widgets/step_slider.h"

#include <QSlider>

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
