#pragma once

#include "core/http/fault_script.h"
#include "core/http/proxy_rules.h"
#include "core/lab/request_reader.h"

#include <QMutex>
#include <QThread>
#include <QUrl>

class QTcpServer;

namespace redial {

/// An HTTP server on loopback that plays a fault script. It has its own thread, so that a busy caller
/// does not show up as a slow server.
class FaultServer : public QObject
{
    Q_OBJECT

public:
    explicit FaultServer(QObject *parent = nullptr);
    ~FaultServer() override;
    Q_DISABLE_COPY_MOVE(FaultServer)

    /// Starts on a free port, unless it is running, and gives its URL: `http://127.0.0.1:PORT`.
    Result<QUrl> listen();

    /// The next request gets the script's first step.
    void play(const FaultScript &script);

signals:
    /// Emitted on the server's thread before the request is answered. Connections are numbered from 1.
    void received(const redial::ReceivedRequest &request, qint64 connection);

private:
    void acceptConnections();

    QThread m_thread;
    QTcpServer *m_listener = nullptr;
    QUrl m_url;
    std::optional<DirectPort> m_directPort;
    qint64 m_connections = 0;

    QMutex m_mutex;
    FaultScript m_script;
    qint64 m_played = 0;
};

} // namespace redial
