#include "app/cli/audited_command.h"
#include "app/cli/commands.h"
#include "app/cli/lab_options.h"
#include "app/cli/lab_progress.h"
#include "core/audit/audit_json.h"
#include "core/audit/auditor.h"
#include "core/base/native.h"
#include "core/lab/fault_server.h"

#include <QEventLoop>

namespace redial::cli {
namespace {

/// One lab, from its start to its verdict.
class LabRun : public QObject
{
public:
    explicit LabRun(LabOptions options) : m_options(std::move(options)) {}

    ExitStatus run()
    {
        // Before the URL is out, since whoever reads it may signal at once.
        const native::InterruptWatcher interrupts;
        const Result<QUrl> url = m_server.start(m_options.rules, m_options.address);
        if (!url)
            return refuse(url.error().message);
        printError(url->toString() + u'\n');
        introduce();
        follow(interrupts);
        if (runsCommand()) {
            const auto output =
                m_options.json ? AuditedCommand::Output::ToError : AuditedCommand::Output::Own;
            if (const std::optional<QString> problem = m_command.start(m_options.command, *url, output))
                return refuse(*problem);
        }
        m_loop.exec();
        return conclude();
    }

private:
    bool runsCommand() const { return !m_options.command.isEmpty(); }

    void introduce() const
    {
        const LabRules &rules = m_options.rules;
        if (!m_options.address.isLoopback())
            printWarning(u"anyone who can reach this machine can use the lab%1"_s.arg(
                rules.upstream ? u", and its upstream" : u""));
        if (rules.upstream)
            printError(u"Successful steps go on to %1\n"_s.arg(rules.upstream->url.toString()));
        if (!runsCommand())
            printError(coloured(Colour::Dim,
                                u"Point a client at that URL. Ctrl+C ends the lab and prints its audit."_s)
                       + u'\n');
    }

    void follow(const native::InterruptWatcher &interrupts)
    {
        connect(&interrupts, &native::InterruptWatcher::interrupted, this, [this] {
            m_wasInterrupted = true;
            runsCommand() ? m_command.stop() : m_loop.quit();
        });
        connect(&m_command, &AuditedCommand::finished, &m_loop, &QEventLoop::quit);
        connect(&m_server, &FaultServer::failed, this, printWarning);
        connect(&m_server, &FaultServer::downChanged, this, [](bool isDown) {
            printError(isDown ? u"Outage: connections are refused.\n"_s : u"The outage is over.\n"_s);
        });
        connect(&m_auditor, &Auditor::updated, this, [this] {
            m_progress.follow(m_auditor.audit());
            stopEndlessCommand();
        });
    }

    /// Otherwise a client that never gives up would hang its own test.
    void stopEndlessCommand()
    {
        constexpr Duration Grace = std::chrono::seconds(10);
        const Audit &audit = *m_auditor.audit();
        if (!runsCommand() || m_isEndless || !m_server.isRunning()
            || m_options.allowed.contains(AuditRule::Unbounded))
            return;
        for (const Finding &finding : audit.findings().value(AuditRule::Unbounded).findings) {
            const qsizetype index = audit.indexOf(finding.call);
            const Call call = index < 0 ? Call() : audit.calls()[index]->call;
            const qsizetype over =
                std::min<qsizetype>(m_options.rules.mostAttempts, call.attempts.size() - 1);
            m_isEndless |=
                index >= 0 && !call.hasSucceeded && call.latest - call.attempts[over].start > Grace;
        }
        if (m_isEndless) {
            printWarning(
                u"a call is still going %1 after it was found unbounded, so the command is ended"_s.arg(
                    describeDuration(Grace)));
            m_command.stop();
        }
    }

    ExitStatus conclude()
    {
        m_server.stop();
        m_auditor.catchUp();
        const Audit &audit = *m_auditor.audit();
        const bool hasFindings = printAudit(audit, m_options.allowed) > 0;
        const bool isRandom = std::ranges::any_of(m_options.rules.routes, [](const LabRoute &route) {
            return !route.randomFaults.isEmpty() || route.leastLatency != route.mostLatency;
        });
        if (isRandom && !m_options.rules.seed)
            printError(u"--seed %1 repeats the random draws.\n"_s.arg(audit.seed()));
        const std::optional<QString> failure = runsCommand() ? m_command.failure() : std::nullopt;
        if (failure && !m_wasInterrupted)
            printError(u"The command %1.\n"_s.arg(*failure));

        ExitStatus status = ExitStatus::Succeeded;
        if (runsCommand() && (m_wasInterrupted || hasFindings || failure))
            status = m_wasInterrupted ? ExitStatus::Interrupted : ExitStatus::Failed;
        return finishOutput(!m_options.json || writeAuditJson(standardOutput(), audit, m_options.allowed),
                            status);
    }

    LabOptions m_options;
    FaultServer m_server;
    Auditor m_auditor{m_server};
    AuditedCommand m_command;
    LabProgress m_progress;
    QEventLoop m_loop;
    bool m_wasInterrupted = false;
    bool m_isEndless = false;
};

} // namespace

ExitStatus lab(const QStringList &arguments)
{
    const OrExit<LabOptions> options = readLabOptions(arguments);
    return options ? LabRun(*options).run() : options.error();
}

} // namespace redial::cli
