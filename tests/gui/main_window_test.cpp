#include "core/base/files.h"
#include "tests/driver/app_driver.h"
#include "tests/support/suite.h"

#include <QApplication>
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
        const ui::Draft draft{
            .request = {.method = "PATCH",
                        .url = u"https://example.invalid/é?a=1"_s,
                        .headers = {{"X-A", "1"}, {"X-Off", "2", false}},
                        .body = {BodyKind::Json, "{\r\n\"\xc3\xa9\": 1}", {{"f", "/p", true, true}}, "/q"},
                        .followRedirects = false,
                        .verifyTls = false,
                        .authoritiesPath = "/ca.pem"},
            .parameters = {{"off", "x", false}, {"a", "1"}},
            .policy = "fixed delay=5",
            .script = "reset"};
        test::AppDriver app;
        const auto columns = [&app] { return app.window().findChild<QSplitter *>("columns"); };
        app.page().setDraft(draft);
        app.window().resize(1400, 800);
        QTRY_COMPARE(columns()->width(), 1400);
        columns()->setSizes({520, 879});
        app.press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);

        app.restart();
        QVERIFY(app.page().draft() == draft);
        QCOMPARE(app.window().size(), QSize(1400, 800));
        QCOMPARE(columns()->sizes().first(), 520);
        QCOMPARE(ui::currentScheme(), ui::Scheme::Dark);
        QVERIFY(!app.record());

        const QFileInfoList stored = QDir(app.dataFolder()).entryInfoList(QDir::Files);
        QCOMPARE(stored.size(), 2);
        for (const QFileInfo &file : stored)
            QVERIFY(!(file.permissions() & (QFile::ReadGroup | QFile::ReadOther)));
    }

    void theRequestIsSavedWithoutClosing()
    {
        test::AppDriver app;
        app.type("URL", "http://localhost/unsaved");
        const ui::DraftStore store(app.dataFolder());
        QTRY_COMPARE(store.load()->value_or(ui::StoredDrafts()).current.request.url,
                     "http://localhost/unsaved");
    }

    void anUnreadableRequestIsSetAside_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("cause");
        QTest::newRow("damaged") << "{\"version\": 1, \"url\": "_ba
                                 << "it is damaged";
        QTest::newRow("newer") << "{\"version\": 2}"_ba
                               << "a newer Redial wrote it";
    }
    void anUnreadableRequestIsSetAside()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, cause);
        test::AppDriver app;
        const QDir folder(app.dataFolder());
        app.restart([&] { QVERIFY(!writeFile(folder.filePath("last-request.json"), content)); });
        QVERIFY(app.shows(cause));
        QFile aside(folder.filePath(folder.entryList({"last-request.json.*"}).value(0)));
        QVERIFY(aside.open(QIODevice::ReadOnly));
        QCOMPARE(aside.readAll(), content);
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
        for (int presses = 0; presses < 120; ++presses) {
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
