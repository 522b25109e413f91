#include "tests/driver/app_driver.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QSvgRenderer>
#include <QTableView>

namespace redial {

class TimelineTest : public QObject
{
    Q_OBJECT

    static void playAndSettle(test::AppDriver &app, const QString &script, const QString &policy)
    {
        app.play(script, policy);
        QVERIFY(app.waitForEnd());
        app.click("Fit");
    }

    static QPointF startOf(const test::AppDriver &app, qint64 number, double later = 0)
    {
        return app.timeline().positionOf(number, toSeconds(app.record()->find(number)->start) + later)
               + QPointF(2.5, 0);
    }

    static QByteArray exported(test::AppDriver &app, const QString &menuItem, const QString &name)
    {
        QFile file(app.scratchPath(name));
        app.chooseFromMenu(menuItem);
        app.answerFileDialog(file.fileName());
        return QTest::qWaitFor([&] { return file.exists(); }) && file.open(QIODevice::ReadOnly)
                   ? file.readAll()
                   : "";
    }

private slots:
    void anInstantAttemptIsABarInItsOutcomesColour()
    {
        test::AppDriver app;
        playAndSettle(app, "503, 429, reset, 200", "fixed attempts=4 delay=200ms");
        const QImage picture = app.timeline().grab().toImage();
        const std::array tones{ui::Tone::Error, ui::Tone::Warning, ui::Tone::Lost, ui::Tone::Success};
        for (qint64 number = 1; number <= 4; ++number) {
            const QPointF bar = startOf(app, number) - QPointF(0.5, 0);
            QCOMPARE(picture.pixelColor(bar.toPoint()).name(), ui::colors().of(tones.at(number - 1)).name());
        }
    }

    void hoveringSaysWhy()
    {
        test::AppDriver app;
        playAndSettle(app, "503, 429 retry-after:1, 200",
                      "exponential delay=600ms factor=1 jitter=add:100ms");
        QVERIFY(app.timeline().tipAt(startOf(app, 1)).startsWith("Attempt 1: 503 Service Unavailable"));
        QVERIFY(app.timeline().tipAt(startOf(app, 1, 0.4)).contains("600 ms backoff + "));
        QVERIFY(app.timeline().tipAt(startOf(app, 2, 0.6)).contains("The server asked for 1 s"));
    }

    void clickingSelects()
    {
        test::AppDriver app;
        // With room for the inspector to name its attempt.
        app.window().resize(1700, 720);
        playAndSettle(app, "503, 500, 200", "fixed delay=50ms");
        const auto &table = app.find<QTableView>("Attempts");
        QCOMPARE(table.currentIndex().row(), 2);
        QTest::mouseClick(app.timeline().viewport(), Qt::LeftButton, {}, startOf(app, 1).toPoint());
        QCOMPARE(table.currentIndex().row(), 0);
        QVERIFY(app.shows(u"#1 · 503"_s));
        app.timeline().setFocus();
        app.press(Qt::Key_Down);
        QVERIFY(app.shows(u"#2 · 500"_s));
    }

    void zoomsPansAndFits()
    {
        test::AppDriver app;
        playAndSettle(app, "503", "fixed attempts=50 delay=2ms");
        ui::TimelineChart &chart = app.timeline();
        const ui::Span whole = chart.visibleSpan();
        const QPointF middle = chart.viewport()->rect().center();

        QWheelEvent wheel(middle, chart.mapToGlobal(middle), {}, {0, 600}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(chart.viewport(), &wheel);
        const ui::Span close = chart.visibleSpan();
        QVERIFY(close.length() < whole.length() / 2);

        QTest::mousePress(chart.viewport(), Qt::LeftButton, {}, middle.toPoint());
        QTest::mouseMove(chart.viewport(), middle.toPoint() - QPoint(100, 0));
        QTest::mouseRelease(chart.viewport(), Qt::LeftButton, {}, middle.toPoint() - QPoint(100, 0));
        QVERIFY(chart.visibleSpan().from > close.from);
        QCOMPARE(chart.visibleSpan().length(), close.length());

        app.click("Fit");
        QVERIFY(chart.visibleSpan().from <= 0);
        QVERIFY(chart.visibleSpan().to >= toSeconds(app.record()->attempts().back().end));
    }

    void marksThePlanTheHintAndTheDeadline()
    {
        test::AppDriver app;
        app.play("429 retry-after:60", "fixed deadline=5m");
        QVERIFY(app.waitForWaitAfter(1));
        QTRY_VERIFY(app.timeline().visibleSpan().to > 60);
        const QByteArray drawing = app.timeline().toImage(ui::ImageFormat::Svg);
        for (const char *text : {">429<", "Retry-After 60 s", "deadline 5 min", "retry in ", "planned"})
            QVERIFY2(drawing.contains(text), text);
    }

    void plotsEachWaitAgainstItsBand()
    {
        test::AppDriver app;
        playAndSettle(app, "503, 200", "fixed delay=100ms jitter=equal");
        app.openTab("Charts", "Waits");
        const auto &chart = app.find<ui::ChartView>("Actual and planned waits");
        QVERIFY(chart.tipAt(chart.rect().center())
                    .startsWith("After attempt 1: planned 50 ms to 100 ms, waited "));
    }

    void exports()
    {
        test::AppDriver app;
        playAndSettle(app, "503, 200", "fixed delay=10ms");
        QCOMPARE(QImage::fromData(exported(app, "Chart as PNG", "a.png")).size(), app.timeline().size() * 2);

        const QByteArray svg = exported(app, "Chart as SVG", "a.svg");
        QVERIFY(QSvgRenderer(svg).isValid());
        QVERIFY(svg.contains(">503<"));

        const QByteArrayList rows = exported(app, "Attempts as CSV", "a.csv").trimmed().split('\n');
        QCOMPARE(rows.size(), 3);
        QCOMPARE(rows[2].split(',').value(3), "200");
    }

    void aRunIsExportedAsHarWithoutItsSecrets()
    {
        test::AppDriver app;
        app.page().document().replaceText({"# @retry fixed delay=1ms\n# @lab 503, 200\nGET {{lab}}/\n"
                                           "Authorization: Bearer canary-77\n"});
        app.click("Send");
        QVERIFY(app.waitForEnd());
        app.page().controller().setRevealed(true);

        const QByteArray har = exported(app, "Run as HAR", "a.har");
        const QJsonDocument document = QJsonDocument::fromJson(har);
        QList<int> statuses;
        for (const QJsonValue entry : document[u"log"][u"entries"].toArray())
            statuses.append(entry[u"response"][u"status"].toInt());
        QCOMPARE(statuses, QList({503, 200}));
        QVERIFY(har.toLower().contains("authorization") && !har.contains("canary-77"));
    }

    void ticksAreRoundAndCarryTheirUnit_data()
    {
        QTest::addColumn<double>("from");
        QTest::addColumn<double>("to");
        QTest::addColumn<QString>("labels");
        QTest::newRow("milliseconds") << -0.0001 << 0.0021 << "0 ms|1 ms|2 ms";
        QTest::newRow("seconds") << 0.0 << 1.6 << "0 s|0.5 s|1 s|1.5 s";
        QTest::newRow("close up, late") << 3600.0005 << 3600.0031 << "3600.001 s|3600.002 s|3600.003 s";
        QTest::newRow("minutes") << 0.0 << 400.0 << "0 min|2 min|4 min|6 min";
        QTest::newRow("a century") << 0.0 << 3.2e9 << "0 d|10000 d|20000 d|30000 d";
    }
    void ticksAreRoundAndCarryTheirUnit()
    {
        QFETCH(double, from);
        QFETCH(double, to);
        QStringList labels;
        for (const Tick &tick : timeTicks(from, to, 4))
            labels.append(tick.label);
        QTEST(labels.join(u'|'), "labels");
    }
};

REDIAL_TEST(TimelineTest)

} // namespace redial

#include "timeline_test.moc"
