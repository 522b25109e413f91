
#include "tests/driver/app_driver.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QDirIterator>
#include <QSplitter>

#include <cmath>

namespace redial {

class MainWindowTest : public QObject
{
    Q_OBJECT

    /// As WCAG 2 defines it.
    static double contrast(const QColor &a, const QColor &b)
    {
        const auto luminance = [](const QColor &color) {
            const auto linear = [](double c) {
                return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
            };
            return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF())
                   + 0.0722 * linear(color.blueF()) + 0.05;
        };
        return std::max(luminance(a), luminance(b)) / std::min(luminance(a), luminance(b));
    }

private slots:
    void theRequestLayoutAndSchemeSurviveARestart()
    {
        test::AppDriver app;
        const auto columns = [&app] { return app.window().findChild<QSplitter *>("columns"); };
        app.type("URL", "http://localhost/mine?a=1");
        app.type("Policy text", "fixed delay=5");
        const RequestForm form = app.page().form();
        app.window().resize(1400, 800);
        QTRY_COMPARE(app.workbench().width(), 1400);
        QSplitterHandle *handle = columns()->handle(1);
        const QPoint grip = handle->rect().center();
        QTest::mousePress(handle, Qt::LeftButton, {}, grip);
        QTest::mouseMove(handle, grip + QPoint(60, 0));
        QTest::mouseRelease(handle, Qt::LeftButton, {}, grip);
        const int width = columns()->sizes().first();
        QVERIFY(width > 460);
        app.press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);

        app.restart();
        QVERIFY(app.page().form() == form);
        QCOMPARE(app.window().size(), QSize(1400, 800));
        QCOMPARE(columns()->sizes().first(), width);
        QCOMPARE(ui::currentScheme(), ui::Scheme::Dark);
        QVERIFY(!app.record());
    }

    void whatIsStoredIsItsOwnersAlone()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", "# @lab 200 set-cookie:id=7\nGET {{lab}}/\n"}});
        app.clickInTree({"a.http"});
        app.click("Send");
        QVERIFY(app.waitForEnd());
        app.type("URL", "unsaved");
        app.restart();

        QStringList names;
        QDirIterator stored(app.dataFolder(), QDir::Files, QDirIterator::Subdirectories);
        while (stored.hasNext()) {
            const QFileInfo file = stored.nextFileInfo();
            names.append(file.filePath());
            const bool open = file.permissions().testAnyFlags(QFile::ReadGroup | QFile::ReadOther);
            QVERIFY2(!open || file.suffix() == u"lock", qPrintable(file.filePath()));
        }
        for (const QString &name :
             QStringList{"scratch.http", "window.ini", "cookies-", "drafts/", "history"})
            QVERIFY2(!names.filter(name).isEmpty(), qPrintable(name));
    }

    void fitsASmallScreen()
    {
        test::AppDriver app;
        app.chooseFromMenu("Payment whose answer is lost");
        app.click("Send");
        QVERIFY(app.waitForEnd());
        QVERIFY(app.find("Retry anyway").isVisible());
        QCOMPARE(app.window().minimumSizeHint().expandedTo({1280, 720}), QSize(1280, 720));
    }

    void tabReachesEveryControlAndEachHasAName()
    {
        test::AppDriver app;
        app.play("200", "exponential");
        QVERIFY(app.waitForEnd());
        app.click("Advanced");
        app.openTab("Parts of the request", "Body");
        app.click("JSON");

        QStringList reached;
        for (int presses = 0; presses < 160; ++presses) {
            const bool indents = QApplication::focusWidget()->accessibleName() == u"Request body";
            app.press(Qt::Key_Tab, indents ? Qt::ControlModifier : Qt::NoModifier);
            QWidget *focused = QApplication::focusWidget();
            const QString name = focused->accessibleName() + focused->property("text").toString();
            QVERIFY2(!name.isEmpty(), focused->metaObject()->className());
            reached.append(focused->accessibleName());
        }
        for (const QString &name : QStringList{"URL", "Request body", "Policy text", "Deadline",
                                               "Timeline of attempts", "Export", "Attempts", "Response body"})
            QVERIFY2(reached.contains(name), qPrintable(name));
    }

    void textHasContrast()
    {
        for (const ui::Scheme scheme : {ui::Scheme::Light, ui::Scheme::Dark}) {
            const ui::Colors &colors = ui::colorsOf(scheme);
            for (int index = 0; index < ui::ToneCount; ++index) {
                const auto tone = static_cast<ui::Tone>(index);
                for (const QColor &background : {colors.surface, colors.window, colors.tint(tone)}) {
                    QVERIFY2(contrast(colors.of(tone), background) >= 4.5,
                             qPrintable(colors.of(tone).name()));
                    QVERIFY(contrast(colors.text, background) >= 4.5);
                }
            }
        }
    }
};

REDIAL_TEST(MainWindowTest)

} // namespace redial

#include "main_window_test.moc"
