#pragma once

#include "core/base/native.h"
#include "core/net/chunk_follower.h"

#include <QTimer>

#include <optional>

class QTcpSocket;

namespace redial {

/// What went through a tunnel during one request.
struct Traffic {
    enum class End { StillOpen, Closed, Reset };

    qint64 toServer = 0;
    /// What Qt sent after the server had gone.
    qint64 discarded = 0;
    qint64 fromServer = 0;
    /// The first bytes from the server: enough for a status line.
    QByteArray opening;
    ChunkFollower chunks;
    End end = End::StillOpen;
};

/// Copies bytes unchanged between Qt's socket and the server's, never holding more than a little.
class Tunnel : public QObject
{
    Q_OBJECT

public:
    /// Takes both sockets.
    Tunnel(QTcpSocket *client, QTcpSocket *server, QObject *parent);
    ~Tunnel() override;
    Q_DISABLE_COPY_MOVE(Tunnel)

    /// The one change that it can make: a proxy that forwards needs the origin before each request's path.
    void prefixTargets(const QByteArray &origin) { m_targetPrefix = origin; }
    /// Starts counting afresh, for a request with a body of this size.
    void beginRequest(qint64 uploadSize);
    const Traffic &traffic() const { return m_traffic; }
    bool isOpen() const { return m_witness.has_value(); }
    const QString &peer() const { return m_peer; }

    /// Takes in what the server has sent, or its end, without waiting for the event loop to tell of it.
    void hearServer();
    void setDownloadPaused(bool paused);
    /// Drops both connections and whatever was still to be sent.
    void cut();

signals:
    void moved();
    void ended();

private:
    void upload();
    QByteArray withTargetPrefixed(QByteArray bytes);
    void download();
    void serverEnded();
    void clientEnded();

    QTcpSocket *m_client;
    QTcpSocket *m_server;
    QString m_peer;
    std::optional<native::CloseWitness> m_witness;
    Traffic m_traffic;
    qint64 m_uploadSize = 0;
    QByteArray m_targetPrefix;
    bool m_prefixIsDue = false;
    bool m_paused = false;
    QTimer m_linger{this};
};

} // namespace redial
