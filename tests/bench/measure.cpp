#include "tests/bench/measure.h"

#include "core/base/text.h"
#include "tests/support/process_facts.h"

#include <QEventLoop>
#include <QFile>
#include <QProcess>
#include <QTimer>

namespace redial::bench {

double millisecondsOf(const std::function<void()> &work)
{
    const Clock::time_point start = Clock::now();
    work();
    return toMilliseconds(since(start));
}

double longestBlockUntil(const std::function<bool()> &done)
{
    QEventLoop loop;
    QTimer pulse;
    Clock::time_point last = Clock::now();
    Duration longest{};
    QObject::connect(&pulse, &QTimer::timeout, &loop, [&] {
        longest = std::max(longest, since(std::exchange(last, Clock::now())));
        if (done())
            loop.quit();
    });
    pulse.start(2);
    loop.exec();
    return toMilliseconds(longest);
}

double percentile(QList<double> samples, double fraction)
{
    std::ranges::sort(samples);
    return samples[std::min(samples.size() - 1,
                            static_cast<qsizetype>(fraction * static_cast<double>(samples.size())))];
}

std::pair<double, double> race(int rounds, const std::function<void()> &ours,
                               const std::function<void()> &theirs)
{
    QList<double> ourTimes;
    QList<double> theirTimes;
    for (int round = 0; round < rounds; ++round) {
        ourTimes.append(millisecondsOf(ours));
        theirTimes.append(millisecondsOf(theirs));
    }
    return {median(ourTimes), median(theirTimes)};
}

bool tryProgram(const QString &program, const QStringList &arguments)
{
    QProcess process;
    process.setStandardOutputFile(QProcess::nullDevice());
    process.setStandardErrorFile(QProcess::nullDevice());
    process.start(program, arguments);
    return process.waitForFinished(-1) && process.exitCode() == 0;
}

void runProgram(const QString &program, const QStringList &arguments)
{
    require(tryProgram(program, arguments), qPrintable(program));
}

double peakMemoryOf(const QString &program, const QStringList &arguments)
{
    QProcess process;
    process.setStandardOutputFile(QProcess::nullDevice());
    process.setStandardErrorFile(QProcess::nullDevice());
    process.start(program, arguments);
    require(process.waitForStarted(), qPrintable(program));
    double peak = 0;
    do {
        peak = std::max(peak, test::memoryOf(process.processId(), "VmHWM"));
    } while (!process.waitForFinished(1));
    require(process.exitCode() == 0, qPrintable(program));
    return peak;
}

void report(const QString &work, const QString &figure, const QString &target)
{
    const QString line = work.leftJustified(44) + u"  "_s + figure.leftJustified(56) + u"  "_s
                         + (target.isEmpty() ? target : u"target: "_s + target);
    std::puts(qPrintable(line.trimmed()));
    std::fflush(stdout);
}

void reportRatio(const QString &work, std::pair<double, double> times, const QString &baseline,
                 const QString &target)
{
    report(work,
           u"%1x %2 (%3 ms against %4 ms)"_s.arg(QString::number(times.first / times.second, 'f', 2),
                                                 baseline, QString::number(times.first, 'f', 1),
                                                 QString::number(times.second, 'f', 1)),
           target);
}

void require(bool done, const char *what)
{
    if (!done)
        qFatal("The benchmark failed at %s", what);
}

} // namespace redial::bench
