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
    /// Asks it to end, and ends it if it does not. finished() follows.
    void stop();
    /// Once it has finished: how it failed, such as "exited with 22".
    std::optional<QString> failure() const;

signals:
    void finished();

private:
    QProcess m_process;
};

} // namespace redial::cli
