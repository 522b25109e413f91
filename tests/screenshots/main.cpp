// Takes the pictures in the docs from the real window, after real runs.

#include "tests/driver/app_driver.h"
#include "tests/support/sending.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QDir>
#include <QLineEdit>

namespace {

bool capture(redial::test::AppDriver &app, const QString &path)
{
    if (QWidget *focused = app.window().focusWidget())
        focused->clearFocus();
    QTest::qWait(1500);
    return app.window().grab().save(path);
}

} // namespace

int main(int argc, char *argv[]) // NOLINT(bugprone-exception-escape): only out of memory
{
    redial::test::preferOffscreen();
    qputenv("QT_SCALE_FACTOR", "2");
    const QApplication application(argc, argv);
    redial::ui::installTheme();
    const QDir folder(QApplication::arguments().value(1, "."));
    redial::test::AppDriver app;

    app.play("500, reset, 429 retry-after:4, 200", "exponential attempts=5 delay=500ms deadline=15s");
    bool saved =
        folder.mkpath(".") && app.waitForWaitAfter(3) && capture(app, folder.filePath("timeline.png"));

    app.chooseFromMenu("Dark theme");
    app.chooseFromMenu("Payment whose answer is lost");
    app.play("503 retry-after:2, drop-reply, 201", "exponential");
    saved = saved && app.waitForEnd() && capture(app, folder.filePath("lost-post.png"));

    app.chooseFromMenu("Dark theme");
    app.click("Open the example");
    for (const QString &request : QStringList{"Start an export", "Wait until it is done"}) {
        app.clickInTree({"3-polling.http", request});
        app.press(Qt::Key_Return, Qt::ControlModifier);
        saved = saved && app.waitForEnd();
    }
    app.openTab("Parts of the request", "Checks");
    saved = saved && capture(app, folder.filePath("workspace.png"));

    app.click("Show as code");
    app.openTab("Languages", "Python");
    saved = saved && capture(app, folder.filePath("code.png"));

    app.click("Lab");
    app.chooseFromMenu("A payment whose answer is lost");
    app.type("Script", "503*2, drop-reply, 429 retry-after:2, 201");
    app.click("Start");
    const QString lab = app.find<QLineEdit>("URL of the lab").text();
    redial::test::runToEnd(redial::test::requestTo(lab + "/health"), "none");
    redial::test::runToEnd(redial::test::requestTo(lab + "/payments", "POST"),
                           "exponential attempts=5 delay=100ms jitter=none unsafe=always retry-after=ignore");
    saved = saved && capture(app, folder.filePath("lab.png"));

    app.click("Compare");
    saved = saved && capture(app, folder.filePath("compare.png"));
    app.click("C");
    app.openTab("Charts", "Waits");
    saved = saved && capture(app, folder.filePath("compare-waits.png"));

    app.click("Simulate");
    saved = saved && capture(app, folder.filePath("simulate.png"));
    app.click("Learn");
    app.click("500");
    app.click("Show a solution");
    app.click("Run");
    saved = saved && capture(app, folder.filePath("learn.png"));
    return saved ? 0 : 1;
}
