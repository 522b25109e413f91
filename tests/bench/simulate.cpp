#include "tests/bench/measure.h"
#include "tests/driver/app_driver.h"
#include "tests/support/process_facts.h"
#include "ui/playback/simulation_charts.h"
#include "ui/simulate/simulate_page.h"

#include <QProcess>
#include <QSlider>

#include <sys/resource.h>

namespace redial::bench {
namespace {

double childMilliseconds()
{
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3
           + static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

void benchContention()
{
    QStringList sizes;
    for (int clients = 10; clients < 200; clients += 10)
        sizes.append(QString::number(clients));
    QList<double> ours;
    QList<double> bare;
    const auto timeOnCpu = [](QList<double> &times, const QString &program, const QStringList &arguments) {
        const double before = childMilliseconds();
        runProgram(program, arguments);
        times.append(childMilliseconds() - before);
    };
    const auto times = race(
        3,
        [&] {
            timeOnCpu(ours, REDIAL_BIN_DIR "/redial",
                      {"simulate", "contention", "--clients", sizes.join(u',')});
        },
        [&] { timeOnCpu(bare, REDIAL_BIN_DIR "/redial-bench-contention", {}); });
    reportRatio("AWS's contention sweep, start to exit", times, "a bare loop on one core");
    reportRatio("AWS's contention sweep, CPU time", {median(ours), median(bare)}, "a bare loop", "1.2x");
}

void benchCrowds()
{
    for (const QString &scenario : QStringList{"flaky", "outage", "overload", "rate-limit", "layers"}) {
        QStringList figures;
        for (const int clients : {100'000, 1'000'000}) {
            double peak = 0;
            const double time = millisecondsOf([&] {
                QProcess program;
                program.start(REDIAL_BIN_DIR "/redial",
                              {"simulate", scenario, "--clients", QString::number(clients), "--runs", "1",
                               "--retry", "exponential"});
                while (!program.waitForFinished(5))
                    peak = std::max(peak, test::memoryOf(program.processId(), "VmHWM"));
                require(program.exitCode() == 0, "the simulation");
            });
            figures.append(u"%1 clients: %2 ms, %3 MB"_s.arg(groupedNumber(clients))
                               .arg(qRound(time))
                               .arg(qRound(peak)));
        }
        report(u"redial simulate "_s + scenario, figures.join(u"; "), "256 MB");
    }
}

void benchSimulatePage()
{
    test::AppDriver app;
    app.click("Simulate");
    const ui::SimulationCharts &charts = app.workbench().page<ui::SimulatePage>()->charts();
    for (const QString &chart : QStringList{"Load", "Attempts"}) {
        app.openTab("Charts", chart);
        double block = 0;
        QList<double> waits;
        for (int step = 0; step < 10; ++step) {
            waits.append(millisecondsOf([&] {
                block = std::max(block, millisecondsOf([&] {
                                     app.find<QSlider>("Clients slider")
                                         .triggerAction(step < 5 ? QSlider::SliderSingleStepAdd
                                                                 : QSlider::SliderSingleStepSub);
                                 }));
                block = std::max(block, longestBlockUntil([&charts] { return !charts.isRunning(); }));
            }));
        }
        report(u"Simulate, a step of the Clients slider: "_s + chart,
               u"results after %1 ms; longest block %2 ms"_s.arg(qRound(median(waits))).arg(qRound(block)),
               "100 ms");
    }
}

} // namespace

void benchSimulate()
{
    benchContention();
    benchCrowds();
    benchSimulatePage();
}

} // namespace redial::bench
