#include "tests/bench/measure.h"
#include "tests/driver/app_driver.h"
#include "tests/support/nginx.h"
#include "tests/support/process_facts.h"
#include "ui/lab/lab_page.h"

#include <QLineEdit>
#include <QRegularExpression>

namespace redial::bench {
namespace {

struct Load {
    double requestsPerSecond = 0;
    /// Of this process's event loop, in milliseconds.
    double longestBlock = 0;
};

Load putUnderLoad(const QString &url)
{
    QProcess wrk;
    wrk.start("wrk", {"--threads=1", "--connections=1000", "--duration=3s", url + u"/items"_s});
    require(wrk.waitForStarted(), "wrk");
    const double block = longestBlockUntil([&wrk] { return wrk.state() == QProcess::NotRunning; });
    const QString output = QString::fromUtf8(wrk.readAllStandardOutput());
    require(wrk.exitCode() == 0 && !output.contains(u"Socket errors"), qPrintable(output));
    return {QRegularExpression(uR"(Requests/sec:\s*([\d.]+))"_s).match(output).captured(1).toDouble(), block};
}

class LabProgram
{
public:
    explicit LabProgram(const QStringList &options)
    {
        m_process.setReadChannel(QProcess::StandardError);
        m_process.start(REDIAL_BIN_DIR "/redial", QStringList{"lab", "--port", "0"} + options);
        require(m_process.waitForReadyRead(), "redial lab");
        m_url = QString::fromUtf8(m_process.readLine()).trimmed();
    }
    ~LabProgram()
    {
        m_process.terminate();
        m_process.waitForFinished();
    }
    Q_DISABLE_COPY_MOVE(LabProgram)

    const QString &url() const { return m_url; }
    double peakMemory() const { return test::memoryOf(m_process.processId(), "VmHWM"); }

private:
    QProcess m_process;
    QString m_url;
};

} // namespace

void benchLab()
{
    const test::Nginx nginx(
        u"keepalive_requests 100000000; location / { return 200 '%1'; }"_s.arg(QString(100, u'x')),
        test::Scheme::Http);
    const auto measure = [&nginx](const QString &work, const QString &url,
                                  const std::function<QString(const Load &)> &remark, const QString &target) {
        const double theirs = putUnderLoad(nginx.url({})).requestsPerSecond;
        const Load ours = putUnderLoad(url);
        report(work,
               u"%1x nginx (%2 a second against %3), %4"_s.arg(
                   QString::number(ours.requestsPerSecond / theirs, 'f', 2),
                   groupedNumber(qRound(ours.requestsPerSecond)), groupedNumber(qRound(theirs)),
                   remark(ours)),
               target);
    };

    for (const auto &[work, options] :
         {std::pair{u"redial lab, 1,000 connections"_s, QStringList()},
          {u"the same, a third of them failing"_s, {"--random", "33% 503"}},
          {u"the same, in front of that nginx"_s, {"--upstream", nginx.url()}}}) {
        const LabProgram lab(options);
        measure(
            work, lab.url(),
            [&lab](const Load & /*load*/) { return u"%1 MB"_s.arg(qRound(lab.peakMemory())); },
            options.isEmpty() ? u"at least 0.5x"_s : QString());
    }

    for (const QByteArray &faults : {""_ba, "random = 33% 503\n"_ba}) {
        test::AppDriver app;
        app.openWorkspace({{"a.lab", "port = 0\n" + faults}});
        app.click("Start");
        measure(
            faults.isEmpty() ? u"the Lab page, 1,000 connections"_s : u"the same, a third of them failing"_s,
            app.find<QLineEdit>("URL of the lab").text(),
            [](const Load &load) { return u"longest block %1 ms"_s.arg(qRound(load.longestBlock)); },
            "at least 0.5x; 100 ms");
        require(app.workbench().page<ui::LabPage>()->audit().totals().attempts > 0, "the audit");
    }
}

} // namespace redial::bench
