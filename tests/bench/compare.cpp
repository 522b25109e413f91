#include "tests/bench/measure.h"
#include "tests/driver/app_driver.h"
#include "ui/compare/compare_page.h"

#include <QSlider>

namespace redial::bench {
namespace {

QStringList policiesOf(int attempts)
{
    QStringList policies{"exponential max-delay=10s jitter=full",
                         "fixed jitter=equal",
                         "linear",
                         "curl",
                         "dotnet deadline=none max-delay=1m",
                         "exponential jitter=decorrelated"};
    for (QString &policy : policies)
        policy += u" attempts=%1"_s.arg(attempts);
    return policies;
}

/// Each step of the slider, with the painting that follows it.
QList<double> framesOfDrag(QSlider &slider)
{
    QList<double> frames;
    for (int step = 0; step < 30; ++step) {
        frames.append(millisecondsOf([&slider, step] {
            slider.setValue(slider.maximum() - 1 - step);
            QCoreApplication::processEvents();
        }));
    }
    return frames;
}

void benchDragging(int attempts)
{
    test::AppDriver app;
    app.workbench().studio().settings().setValue("compare/policies", policiesOf(attempts));
    app.click("Compare");
    app.click("A script");
    app.type("Script to play", "503");
    const ui::Contest &contest = app.workbench().page<ui::ComparePage>()->contest();
    for (const auto &[chart, slider] : {std::pair{u"Timelines"_s, u"Delay slider"_s},
                                        {u"Timelines"_s, u"Outage slider"_s},
                                        {u"Timelines"_s, u"Time"_s},
                                        {u"Waits"_s, u"Delay slider"_s},
                                        {u"Attempt times"_s, u"Delay slider"_s}}) {
        app.openTab("Charts", chart);
        longestBlockUntil([&contest] { return contest.areFiguresReady(); });
        const QList<double> frames = framesOfDrag(app.find<QSlider>(slider));
        const double table = millisecondsOf(
            [&contest] { longestBlockUntil([&contest] { return contest.areFiguresReady(); }); });
        report(u"6 x %1 attempts: %2, %3"_s.arg(groupedNumber(attempts), chart, slider),
               u"median frame %1 ms, slowest %2 ms; the table %3 ms later"_s.arg(median(frames), 0, 'f', 1)
                   .arg(std::ranges::max(frames), 0, 'f', 1)
                   .arg(qRound(table)),
               "16 ms");
    }
}

} // namespace

void benchCompare()
{
    benchDragging(6);
    benchDragging(10'000);
    const auto plan = [](int attempts) {
        runProgram(REDIAL_BIN_DIR "/redial", QStringList{"plan"} + policiesOf(attempts));
    };
    const auto [small, large] = race(5, [&plan] { plan(6); }, [&plan] { plan(10'000); });
    report("redial plan, six policies",
           u"%1 ms with 6 attempts each, %2 ms with 10,000"_s.arg(qRound(small)).arg(qRound(large)));
}

} // namespace redial::bench
