#include "core/base/files.h"
#include "core/base/text.h"
#include "tests/bench/measure.h"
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
        [&] {
            runProgram("curl", QStringList{"-q", "--silent", "--fail", "--noproxy", "*"} + curls);
        });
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

    const QTemporaryDir folder;
    const QString file = folder.filePath("body");
    const QString letters(200'000'000, u'a');
    require(!writeFile(file, letters.toLatin1()), "writing the upload");
    reportRatio("redial send, 200 MB up",
                raceCurl(5, {server.url(), "-X", "PUT", "-d", u'@' + file}, {server.url("/up"), "-T", file}),
                "curl");
    server.play(u"200 body:"_s + letters);
    reportRatio("redial send, 200 MB down to a file",
                raceCurl(5, {server.url(), "-o", file}, {server.url(), "-o", file}), "curl");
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
    report("idle memory", u"%1 MB resident"_s.arg(qRound(memoryOf(app.processId(), "VmRSS"))),
           "at most 80 MB");
    app.kill();
    app.waitForFinished();
}

} // namespace redial::bench
