#include "tests/bench/measure.h"
#include "tests/driver/app_driver.h"

#include <QApplication>
#include <QScatterSeries>

namespace redial::bench {
namespace {

constexpr int CrowdSize = 100'000;

double scatterFrame(const QSize &size)
{
    QList<QPointF> points;
    for (int number = 0; number < CrowdSize; ++number)
        points.append({static_cast<double>(number), static_cast<double>(number)});
    auto *series = new QScatterSeries;
    series->replace(points);
    // Left to the end of the process: taking its items out of the scene one by one takes minutes.
    auto *view = new QChartView;
    view->chart()->addSeries(series);
    view->chart()->createDefaultAxes();
    view->resize(size);
    view->show();
    require(QTest::qWaitForWindowExposed(view, 600'000), "showing the scatter series");

    QList<double> frames;
    for (int frame = 0; frame < 3; ++frame) {
        frames.append(millisecondsOf([view] {
            view->chart()->scroll(5, 0);
            view->viewport()->repaint();
        }));
    }
    return median(frames);
}

QList<double> timelineFrames(ui::TimelineChart &chart)
{
    QList<double> frames;
    // From the whole run down to single lanes and back, panning at each step.
    for (const Qt::Key zoom : {Qt::Key_Plus, Qt::Key_Minus}) {
        for (int step = 0; step < 24; ++step) {
            for (const Qt::Key key : {zoom, Qt::Key_Right, Qt::Key_Left}) {
                frames.append(millisecondsOf([&] {
                    QKeyEvent press(QEvent::KeyPress, key, {});
                    QApplication::sendEvent(&chart, &press);
                    chart.viewport()->repaint();
                }));
            }
        }
    }
    return frames;
}

} // namespace

void benchWindow()
{
    test::AppDriver app;
    app.play("503, 500, 429, 503", u"fixed delay=0 attempts=%1"_s.arg(CrowdSize));
    const double block = longestBlockUntil([&app] { return !app.page().controller().isRunning(); });
    require(app.record()->attemptCount() == CrowdSize, "the run of 100,000 attempts");
    report("100,000 attempts with no delay, live", u"longest block %1 ms"_s.arg(qRound(block)),
           "at most 100 ms");

    const QList<double> frames = timelineFrames(app.timeline());
    const double slowest = percentile(frames, 1);
    report("pan and zoom 100,000 attempts",
           u"median frame %1 ms, slowest %2 ms"_s.arg(median(frames), 0, 'f', 1).arg(slowest, 0, 'f', 1),
           "16 ms");
    const double scatter = scatterFrame(app.timeline().size());
    report("the slowest of those frames",
           u"%1x faster than QScatterSeries (%2 ms)"_s.arg(qRound(scatter / slowest)).arg(qRound(scatter)),
           "at least 50x");
}

} // namespace redial::bench
