#pragma once

#include "core/http/proxy_rules.h"
#include "core/lab/director.h"

#include <QHostAddress>
#include <QThread>
#include <QUrl>

namespace redial {

class Listener;

/// The lab: an HTTP server that fails as it is told to, and logs what its clients do about it. It has its
/// own thread, so that a busy caller does not show up as a slow server.
class FaultServer : public QObject
{
    Q_OBJECT

public:
    explicit FaultServer(QObject *parent = nullptr);
    ~FaultServer() override;
    Q_DISABLE_COPY_MOVE(FaultServer)

    /// Starts on a free port of loopback, unless it is running, and gives its URL: `http://127.0.0.1:PORT`.
    Result<QUrl> listen();
    /// Starts afresh with these rules, on their port.
    Result<QUrl> start(const LabRules &rules, const QHostAddress &address = QHostAddress::LocalHost);
    /// The log stays.
    void stop();
    bool isRunning() const { return m_listener != nullptr; }

    /// For the next request on. The port and the outage stay as they are, and the log goes on.
    void setRules(const LabRules &rules) { m_director.setRules(rules); }
    /// Forgets all but jobs: the next request gets the script's first step, and the one after it the second.
    void play(const FaultScript &script, std::shared_ptr<const Upstream> upstream = nullptr);
    void goDownFor(Duration length);

    /// Forgets all calls, keys and jobs.
    void clear() { m_director.restart(); }
    LabSnapshot takeSnapshot() { return m_director.takeSnapshot(); }

signals:
    /// Emitted on the server's thread before the request is answered. Connections are numbered from 1.
    void received(const redial::ReceivedRequest &request, qint64 connection);
    /// Once, until the next snapshot is taken.
    void logChanged();
    void downChanged(bool isDown);
    void failed(const QString &message);

private:
    Result<QUrl> open(const QHostAddress &address, quint16 port, const std::optional<Outage> &outage);

    Director m_director;
    QThread m_thread;
    Listener *m_listener = nullptr;
    QUrl m_url;
    std::optional<DirectPort> m_directPort;
};

} // namespace redial
