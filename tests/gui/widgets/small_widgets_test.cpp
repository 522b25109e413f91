#include "tests/gui/widgets/widget_window.h"
#include "tests/support/suite.h"
#include "ui/widgets/ask_dialog.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/tab_panel.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QSignalSpy>
#include <QTabBar>
#include <QTemporaryDir>

namespace redial {

class SmallWidgetsTest : public QObject
{
    Q_OBJECT

    using Window = test::WidgetWindow;

private slots:
    void aBannersChoiceMayShowAnotherMessage()
    {
        auto *banner = new ui::Banner;
        const Window window({banner, nullptr});
        bool wasHidden = false;
        const auto next = [&] {
            wasHidden = banner->isHidden();
            banner->showMessage("Second", ui::Tone::Success, {{"Fine", {}}});
        };
        banner->showMessage("First", ui::Tone::Warning, {{"Keep", {}}, {"R&D", next}});
        window.named("Keep")->setFocus();
        Window::press("Tab");
        Window::press("Space");
        QVERIFY(wasHidden && window.shows("Second") && !window.named("R&D"));
        window.click("Fine");
        QVERIFY(banner->isHidden());
        banner->showMessage("Third");
        QVERIFY(!window.named("Fine"));
    }

    void aQuestionStaysOpenOnAnError()
    {
        Window window({nullptr});
        QList<QStringList> heard;
        const auto ask = [&] {
            ui::askFor(&window, "Sign in", "Go", {{"User", "old"}, {"Password", {}, true}},
                       [&heard](const QStringList &answers) {
                           heard.append(answers);
                           return answers.last().isEmpty() ? QString("No password") : QString();
                       });
            return window.enterDialog();
        };
        QVERIFY(ask());
        QCOMPARE(window.findChild<QDialog *>()->windowModality(), Qt::WindowModal);
        QCOMPARE(window.named<QLineEdit>("Password")->echoMode(), QLineEdit::Password);
        Window::type("me");
        Window::press("Return");
        QVERIFY(window.shows("No password"));
        Window::press("Tab");
        Window::type("pw");
        window.click("Go");
        QTRY_VERIFY(!window.findChild<QDialog *>());
        QVERIFY(ask());
        Window::press("Esc");
        QTRY_VERIFY(!window.findChild<QDialog *>());
        QCOMPARE(heard, QList<QStringList>({{"me", ""}, {"me", "pw"}}));
    }

    void aFolderCanBeChosen()
    {
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        const QTemporaryDir folder;
        Window window({nullptr});
        QString chosen;
        ui::chooseFolder(&window, "Open", [&chosen](const QString &path) { chosen = path; });
        auto *name = window.findChild<QLineEdit *>("fileNameEdit");
        name->setText(folder.path());
        QTest::keyClick(name, Qt::Key_Return);
        QTRY_COMPARE(chosen, folder.path());
    }

    void sevenTabsFitAndLazyPagesWait()
    {
        auto *panel = new ui::TabPanel("Parts");
        int made = 0;
        QList<QWidget *> pages;
        for (const QString &tab : QStringList{"Params 2", "Headers 12", "Body JSON", "Auth Bearer",
                                              "Checks 3", "Options", "Source"}) {
            pages.append(panel->addLazyPage(tab.section(u' ', 0, 0), [&made, tab] {
                ++made;
                return new QLabel(tab);
            }));
            panel->setRemark(pages.last(), tab.section(u' ', 1));
        }
        const Window window({panel}, {420, 200});
        const QSignalSpy changes(panel, &ui::TabPanel::currentChanged);
        auto *tabs = window.named<QTabBar>("Parts");
        QCOMPARE(window.width(), 420);
        QCOMPARE(made, 1);
        QCOMPARE(tabs->tabText(2), "Body (JSON)");

        Window::clickAt(*tabs, tabs->tabRect(3).center());
        QVERIFY(window.shows("Auth Bearer"));
        panel->showPage(pages.last());
        // With a wide font they scroll instead.
        QVERIFY(tabs->rect().contains(tabs->tabRect(6)));
        panel->showPage(pages[3]);
        QCOMPARE(panel->currentPage(), pages[3]);
        QCOMPARE(made, 3);
        QCOMPARE(changes.size(), 3);
    }
};

REDIAL_TEST(SmallWidgetsTest)

} // namespace redial

#include "small_widgets_test.moc"
