#include "core/base/files.h"
#include "core/base/text.h"
#include "tests/bench/measure.h"
#include "tests/support/nginx.h"
#include "tests/support/process_facts.h"
#include "tests/support/recording_server.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QThread>

namespace redial::bench {
namespace {

std::pair<double, double> raceCurl(int rounds, const QStringList &ours, const QStringList &curls)
{
    return race(
        rounds, [&] { runProgram(REDIAL_BIN_DIR "/redial", QStringList{"send"} + ours); },
        [&] { runProgram("curl", QStringList{"-q", "--silent", "--fail", "--noproxy", "*"} + curls); });
}

/// Returns once the program's window has painted.
void openWindow(QProcess &process, const QString &program, const QString &dataFolder)
{
    process.start(program, {dataFolder});
    require(process.waitForReadyRead(), qPrintable(program));
    process.readAll();
}

} // namespace

void benchCommandLine()
{
    test::RecordingServer server;
    reportRatio("redial send, one request", raceCurl(100, {server.url()}, {server.url()}), "curl",
                "at most 2x");
}

void benchTransfers()
{
    constexpr qint64 Size = 2'000'000'000;
    // nginx sends a file faster than any client takes it. The lab counts an upload and lets it go.
    const QTemporaryDir folder;
    QFile::setPermissions(folder.path(),
                          QFile::permissions(folder.path()) | QFile::ReadOther | QFile::ExeOther);
    QFile file(folder.filePath("body"));
    require(file.open(QIODevice::WriteOnly) && file.resize(Size), "making the body");
    const test::Nginx nginx(u"location / { sendfile on; root %1; }"_s.arg(folder.path()), test::Scheme::Http);
    const test::RecordingServer server;
    const QStringList download{nginx.url("/body"), "-o", folder.filePath("copy")};
    const QStringList upload{server.url(), "-X", "PUT", "-d", u'@' + file.fileName()};
    const auto memory = [](const QStringList &arguments) {
        return qRound(peakMemoryOf(REDIAL_BIN_DIR "/redial", QStringList{"send"} + arguments));
    };
    reportRatio("redial send, 2 GB down to a file", raceCurl(3, download, download), "curl", "at most 2x");
    reportRatio("redial send, 2 GB up", raceCurl(3, upload, {server.url("/up"), "-T", file.fileName()}),
                "curl", "at most 2x");
    reportRatio(
        "the same",
        race(
            3, [&] { runProgram(REDIAL_BIN_DIR "/redial", QStringList{"send"} + upload); },
            [&] { runProgram(REDIAL_BIN_DIR "/redial-bench-loop", {server.url(), file.fileName()}); }),
        "bare Qt");
    report("their peak memory", u"%1 MB down, %2 MB up"_s.arg(memory(download)).arg(memory(upload)), "flat");
}

void benchStartUp()
{
    const QTemporaryDir folder;
    QList<double> appTimes;
    QList<double> bareTimes;
    const auto timeStart = [&folder](const QString &program) {
        QProcess process;
        const double time = millisecondsOf([&] { openWindow(process, program, folder.path()); });
        process.kill();
        process.waitForFinished();
        return time;
    };
    for (int round = 0; round < 15; ++round) {
        appTimes.append(timeStart(REDIAL_BIN_DIR "/redial-bench-app"));
        bareTimes.append(timeStart(REDIAL_BIN_DIR "/redial-bench-bare"));
    }
    reportRatio("first paint", {median(appTimes), median(bareTimes)}, "a bare chart", "at most 2.5x");

    QProcess app;
    openWindow(app, REDIAL_BIN_DIR "/redial-bench-app", folder.path());
    QThread::sleep(2);
    report("idle memory", u"%1 MB resident"_s.arg(qRound(test::memoryOf(app.processId(), "VmRSS"))),
           "at most 80 MB");
    const auto cpuMilliseconds = [&app] {
        qint64 count = 0;
        const QDir threads(u"/proc/%1/task"_s.arg(app.processId()));
        for (const QString &thread : threads.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            QFile times(threads.filePath(thread + u"/schedstat"_s));
            count += times.open(QIODevice::ReadOnly) ? times.readAll().split(' ').first().toLongLong() : 0;
        }
        return static_cast<double>(count) / 1e6;
    };
    const double before = cpuMilliseconds();
    QThread::sleep(5);
    report("CPU time in 5 idle seconds", u"%1 ms"_s.arg(cpuMilliseconds() - before, 0, 'f', 1), "none");
    app.kill();
    app.waitForFinished();
}

} // namespace redial::bench
