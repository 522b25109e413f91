#include "core/net/tunnel.h"

#include "core/http/url.h"
#include "core/net/send_now.h"

#include <QTcpSocket>

namespace redial {
namespace {

constexpr qint64 MostBuffered = 256 << 10;

bool hasRoom(const QTcpSocket &socket)
{
    return socket.bytesToWrite() < MostBuffered;
}

} // namespace

Tunnel::Tunnel(QTcpSocket *client, QTcpSocket *server, QObject *parent)
    : QObject(parent), m_client(client), m_server(server),
      m_peer(describeEndpoint(server->peerAddress().toString(), server->peerPort())),
      m_witness(std::in_place, server->socketDescriptor())
{
    for (QTcpSocket *socket : {client, server}) {
        socket->setParent(this);
        socket->setReadBufferSize(MostBuffered);
        socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    }
    connect(client, &QTcpSocket::readyRead, this, &Tunnel::upload);
    connect(server, &QTcpSocket::bytesWritten, this, &Tunnel::upload);
    connect(server, &QTcpSocket::readyRead, this, &Tunnel::download);
    connect(client, &QTcpSocket::bytesWritten, this, &Tunnel::download);
    connect(server, &QTcpSocket::disconnected, this, &Tunnel::serverEnded);
    connect(client, &QTcpSocket::disconnected, this, &Tunnel::clientEnded);

    m_linger.setSingleShot(true);
    m_linger.setInterval(std::chrono::milliseconds(500));
    connect(&m_linger, &QTimer::timeout, client, &QTcpSocket::disconnectFromHost);
}

Tunnel::~Tunnel()
{
    cut();
}

void Tunnel::beginRequest(qint64 uploadSize)
{
    m_traffic = {};
    m_uploadSize = uploadSize;
    m_prefixIsDue = !m_targetPrefix.isEmpty();
    setDownloadPaused(false);
}

void Tunnel::hearServer()
{
    // One read for its last words, and one for the end behind them.
    for (int reads = 0; reads < 2; ++reads) {
        if (!isOpen() || m_server->bytesAvailable() > 0 || !m_server->waitForReadyRead(0))
            return;
    }
}

void Tunnel::setDownloadPaused(bool paused)
{
    if (std::exchange(m_paused, paused) && !paused)
        download();
}

void Tunnel::cut()
{
    m_client->disconnect(this);
    m_server->disconnect(this);
    m_witness.reset();
    // A reset leaves no local port in TIME_WAIT, which a storm of failed attempts would run out of.
    native::resetOnClose(m_client->socketDescriptor());
    m_client->abort();
    m_server->abort();
}

void Tunnel::upload()
{
    // A write to a server that has gone closes the socket, and loses an early answer that is still unread.
    if (m_client->bytesAvailable() > 0)
        hearServer();
    if (m_client->bytesAvailable() == 0 || (isOpen() && !hasRoom(*m_server)))
        return;
    const QByteArray bytes = m_client->readAll();
    if (isOpen()) {
        m_traffic.toServer += bytes.size();
        sendNow(*m_server, withTargetPrefixed(bytes));
    } else {
        m_traffic.discarded += bytes.size();
        if (m_linger.isActive())
            m_linger.start();
    }
    // Qt's socket holds back the tail of a body until the rest is acknowledged, which would take 40 ms.
    const bool isWhole = m_uploadSize == 0 && bytes.endsWith("\r\n\r\n");
    if (!isWhole)
        native::acknowledgeNow(m_client->socketDescriptor());
    emit moved();
}

QByteArray Tunnel::withTargetPrefixed(QByteArray bytes)
{
    // A request's first space ends its method.
    if (const qsizetype space = m_prefixIsDue ? bytes.indexOf(' ') : -1; space >= 0) {
        bytes.insert(space + 1, m_targetPrefix);
        m_prefixIsDue = false;
    }
    return bytes;
}

void Tunnel::download()
{
    if (m_server->bytesAvailable() == 0 || (isOpen() && (m_paused || !hasRoom(*m_client))))
        return;
    const QByteArray bytes = m_server->readAll();
    constexpr qint64 OpeningSize = 128;
    if (m_traffic.fromServer < OpeningSize)
        m_traffic.opening += bytes.left(OpeningSize - m_traffic.fromServer);
    m_traffic.fromServer += bytes.size();
    m_traffic.chunks.feed(bytes);
    sendNow(*m_client, bytes);
    emit moved();
}

void Tunnel::serverEnded()
{
    m_traffic.end = m_witness && m_witness->sawReset() ? Traffic::End::Reset : Traffic::End::Closed;
    m_witness.reset();
    emit ended();
    download();

    // Qt reads an early answer, such as a 413, only after it has written the whole body. Let it.
    if (m_traffic.fromServer > 0 && m_traffic.toServer < m_uploadSize) {
        m_linger.start();
        upload();
    } else {
        m_client->disconnectFromHost();
    }
}

void Tunnel::clientEnded()
{
    m_server->disconnect(this);
    m_witness.reset();
    m_server->abort();
    emit ended();
}

} // namespace redial
