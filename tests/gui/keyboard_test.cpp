#include "tests/driver/app_driver.h"
#include "tests/support/suite.h"
#include "ui/environments/environment_page.h"
#include "ui/widgets/focus_order.h"

#include <QAbstractButton>
#include <QApplication>
#include <QLineEdit>
#include <QTabBar>

namespace redial {

class KeyboardTest : public QObject
{
    Q_OBJECT

    static QStringList faultsOfControls(const test::AppDriver &app)
    {
        const QList<QWidget *> stops = ui::tabStopsIn(app.workbench());
        QStringList faults;
        for (QWidget *widget : app.workbench().findChildren<QWidget *>()) {
            // A tab bar's arrows do what its arrow keys do.
            if (!widget->isVisible() || !widget->isEnabled() || (widget->focusPolicy() & Qt::TabFocus) == 0
                || widget->focusProxy() || qobject_cast<QTabBar *>(widget->parent()))
                continue;
            const auto *button = qobject_cast<QAbstractButton *>(widget);
            const QString name = widget->accessibleName() + (button ? button->text() : QString());
            if (name.isEmpty() || !stops.contains(widget))
                faults.append(name + u' ' + QLatin1StringView(widget->metaObject()->className()));
        }
        return faults;
    }

private slots:
    void tabReachesEveryControlAndEachHasAName_data()
    {
        QTest::addColumn<QString>("tool");
        for (const char *tool :
             {"Send", "Compare", "Lab", "Simulate", "Learn", "History", "Environments", "Cookies"})
            QTest::newRow(tool) << QString::fromLatin1(tool);
    }

    void tabReachesEveryControlAndEachHasAName()
    {
        QFETCH(QString, tool);
        test::AppDriver app;
        if (tool == u"Send") {
            app.play("503, 200", "fixed delay=0");
            QVERIFY(app.waitForEnd());
        } else {
            app.click(tool);
        }
        QCOMPARE(faultsOfControls(app), QStringList());
        for (QTabBar *tabs : app.workbench().tabs().currentPage()->findChildren<QTabBar *>()) {
            for (int index = 0; tabs->isVisible() && index < tabs->count(); ++index) {
                tabs->setCurrentIndex(index);
                QCOMPARE(faultsOfControls(app), QStringList());
            }
        }
    }

    void tabEntersAPageThatWasMadeLate()
    {
        test::AppDriver app;
        app.openTab("Parts of the request", "Checks");
        app.find("Parts of the request").setFocus();
        app.press(Qt::Key_Tab);
        QCOMPARE(QApplication::focusWidget(), &app.find("Checks"));
        app.press(Qt::Key_Backtab);
        QCOMPARE(QApplication::focusWidget(), &app.find("Parts of the request"));
    }

    void aPageTakesTheFocusAndLeavesTheShortcuts()
    {
        test::AppDriver app;
        app.press(Qt::Key_U, Qt::ControlModifier);
        QCOMPARE(QApplication::focusWidget(), &app.find("Source"));
        app.press(Qt::Key_H, Qt::ControlModifier);
        app.press(Qt::Key_E, Qt::ControlModifier);
        const auto *page = app.workbench().page<ui::EnvironmentPage>();
        QVERIFY(page && page->isAncestorOf(QApplication::focusWidget()));
    }

    void theQuestionOfUnsavedEditsIsAnsweredByKeys()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", "GET http://localhost/a\n"}});
        app.clickInTree({"a.http"});
        app.type("URL", "http://localhost/b");
        app.press(Qt::Key_W, Qt::ControlModifier);
        app.press(Qt::Key_Escape);
        QVERIFY(!app.shows("unsaved edits"));
        app.press(Qt::Key_W, Qt::ControlModifier);
        app.press(Qt::Key_Space);
        QCOMPARE(app.readFromWorkspace("a.http"), "GET http://localhost/b\n");
    }
};

REDIAL_TEST(KeyboardTest)

} // namespace redial

#include "keyboard_test.moc"
