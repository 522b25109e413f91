#include "app/cli/audited_command.h"

#include "core/base/native.h"
#include "core/base/text.h"

#include <QTimer>

namespace redial::cli {

std::optional<QString> AuditedCommand::start(const QStringList &command, const QUrl &lab, Output output)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("REDIAL_LAB_URL", lab.toString());
    // A proxy would look for the lab on its own machine.
    const QString exceptions = environment.value("no_proxy", environment.value("NO_PROXY"));
    for (const QString &name : QStringList{"no_proxy", "NO_PROXY"}) {
        if (exceptions != u"*")
            environment.insert(name, exceptions.isEmpty() ? lab.host() : exceptions + u',' + lab.host());
    }
    m_process.setProcessEnvironment(environment);
    m_process.setInputChannelMode(QProcess::ForwardedInputChannel);
    m_process.setProcessChannelMode(QProcess::ForwardedChannels);
    m_hasOwnGroup = !native::isTerminal(stdin);
    native::setUpChild(m_process, {output == Output::ToError, m_hasOwnGroup});
    connect(&m_process, &QProcess::finished, this, &AuditedCommand::finished, Qt::QueuedConnection);

    m_process.start(command.first(),
                    QStringList(command.mid(1)).replaceInStrings(u"{{lab}}", lab.toString()));
    if (m_process.waitForStarted(-1))
        return std::nullopt;
    return u"Cannot run %1: %2"_s.arg(excerpt(command.first(), 200),
                                      m_process.errorString().section(u": "_s, -1));
}

void AuditedCommand::stop()
{
    m_hasOwnGroup ? native::terminateGroup(m_process.processId()) : m_process.terminate();
    QTimer::singleShot(std::chrono::seconds(3), &m_process, &QProcess::kill);
}

std::optional<QString> AuditedCommand::failure() const
{
    if (m_process.exitStatus() == QProcess::CrashExit)
        return u"was ended by a signal"_s;
    if (m_process.exitCode() != 0)
        return u"exited with %1"_s.arg(m_process.exitCode());
    return std::nullopt;
}

} // namespace redial::cli
