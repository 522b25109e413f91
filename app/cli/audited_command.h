#pragma once

#include <QProcess>
#include <QUrl>

#include <optional>

namespace redial::cli {

/// The user's program, run against a lab. It shares the terminal.
class AuditedCommand : public QObject
{
    Q_OBJECT

public:
    enum class Output { Own, ToError };

    /// Gives the reason if it cannot be started.
    std::optional<QString> start(const QStringList &command, const QUrl &lab, Output output);
    /// Asks it to end, with all that it has started unless it shares a terminal. finished() follows.
    void stop();
    /// Once it has finished: how it failed, such as "exited with 22".
    std::optional<QString> failure() const;

signals:
    void finished();

private:
    QProcess m_process;
    bool m_hasOwnGroup = false;
};

} // namespace redial::cli
