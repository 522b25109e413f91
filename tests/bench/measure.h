#pragma once

#include "core/base/duration.h"

#include <QList>

#include <functional>

namespace redial::bench {

double millisecondsOf(const std::function<void()> &work);
/// Runs the event loop until `done`, and gives the longest that it went without turning, in milliseconds.
double longestBlockUntil(const std::function<bool()> &done);
double percentile(QList<double> samples, double fraction);
inline double median(const QList<double> &samples)
{
    return percentile(samples, 0.5);
}

/// The medians of two pieces of work, run by turns so that both meet the same noise.
std::pair<double, double> race(int rounds, const std::function<void()> &ours,
                               const std::function<void()> &theirs);

/// To its end, with its output thrown away. False if it failed.
bool tryProgram(const QString &program, const QStringList &arguments);
/// The same, and it must succeed.
void runProgram(const QString &program, const QStringList &arguments);

/// In MB. The kernel's own count for a child would include the pages of this process, which forked it.
double peakMemoryOf(const QString &program, const QStringList &arguments);

void report(const QString &work, const QString &figure, const QString &target = {});
void reportRatio(const QString &work, std::pair<double, double> times, const QString &baseline,
                 const QString &target = {});
/// Ends the benchmark, since a figure for failed work would mislead.
void require(bool done, const char *what);

void benchCommandLine();
void benchCompare();
void benchConversion();
void benchEngine();
void benchRunFiles();
void benchScaling();
void benchTransfers();
void benchPeers();
void benchResponseView();
void benchHistory();
void benchLab();
void benchSimulate();
void benchStartUp();
void benchWindow();
void benchWorkspace();

} // namespace redial::bench
