#include "core/net/gate.h"

#include "core/http/url.h"
#include "core/net/route_dialer.h"

#include <QPointer>
#include <QTcpSocket>
#include <QUuid>

namespace redial {

Gate::Gate(Route route, QObject *parent)
    : QObject(parent), m_route(std::move(route)),
      m_secret("Bearer " + QUuid::createUuid().toByteArray(QUuid::Id128))
{
    m_listener.setProxy(QNetworkProxy::NoProxy);
    connect(&m_listener, &QTcpServer::newConnection, this, [this] {
        while (QTcpSocket *client = m_listener.nextPendingConnection())
            greet(client);
    });
}

Result<QNetworkProxy, Failure> Gate::listen()
{
    // Qt gives up on an IPv6 address unless the proxy has one too.
    const bool ipv6 = m_route.origin.host().contains(u':');
    if (!m_listener.listen(ipv6 ? QHostAddress::LocalHostIPv6 : QHostAddress::LocalHost))
        return std::unexpected(
            Failure{FailureKind::Refused, u"cannot open a local socket: %1"_s.arg(m_listener.errorString())});
    QNetworkProxy proxy(QNetworkProxy::HttpProxy, m_listener.serverAddress().toString(),
                        m_listener.serverPort());
    // Without the caching capability, Qt tunnels plain HTTP too.
    proxy.setCapabilities(QNetworkProxy::TunnelingCapability | QNetworkProxy::HostNameLookupCapability);
    proxy.setRawHeader("Proxy-Authorization", m_secret);
    return proxy;
}

bool Gate::isReusable()
{
    if (!m_tunnel)
        return false;
    m_tunnel->hearServer();
    return m_tunnel->isOpen() && (!m_silentAfter || m_silentAfter == traffic().fromServer);
}

void Gate::beginRequest(qint64 uploadSize)
{
    m_dialTimes = {};
    m_uploadSize = uploadSize;

    m_silentAfter.reset();
    if (m_tunnel)
        m_tunnel->beginRequest(uploadSize);
}

void Gate::setDownloadPaused(bool paused)
{
    if (m_tunnel)
        m_tunnel->setDownloadPaused(paused);
}

void Gate::shut()
{
    m_listener.close();
    for (QTcpSocket *client : m_listener.findChildren<QTcpSocket *>())
        client->abort();
    m_dialer.reset();
    if (m_tunnel)
        m_tunnel->cut();
}

bool Gate::isRequestStillHere() const
{
    // Room for the record that ends a TLS session, and less than the smallest request.
    constexpr qint64 LongestGoodbye = 32;
    return m_tunnel && !m_dialTimes.started && traffic().toServer <= LongestGoodbye;
}

void Gate::greet(QTcpSocket *client)
{
    static constexpr qint64 LongestGreeting = 1 << 20;
    client->setReadBufferSize(LongestGreeting);
    connect(client, &QTcpSocket::disconnected, this, [client] { client->deleteLater(); });
    connect(client, &QTcpSocket::readyRead, this, [this, client] {
        const QByteArray greeting = client->peek(client->bytesAvailable());
        if (!greeting.endsWith("\r\n\r\n") && greeting.size() < LongestGreeting)
            return;
        client->skip(greeting.size());
        if (greeting.contains(m_secret))
            admit(client);
        else
            client->abort();
    });
}

void Gate::admit(QTcpSocket *client)
{
    if (m_tunnel || m_dialTimes.started) {
        client->abort();
        emit resendRefused();
        return;
    }
    m_dialTimes.started = Clock::now();

    auto *dialer = new RouteDialer(m_route, this);
    m_dialer.reset(dialer);
    connect(dialer, &RouteDialer::resolved, this, [this] { m_dialTimes.resolved = Clock::now(); });
    connect(dialer, &RouteDialer::failed, this, &Gate::dialFailed);
    connect(dialer, &RouteDialer::connected, this, [this, waiting = QPointer(client)](QTcpSocket *server) {
        m_dialer.reset();
        if (waiting && waiting->state() == QAbstractSocket::ConnectedState)
            openTunnel(waiting, server);
    });
    dialer->start();
}

void Gate::openTunnel(QTcpSocket *client, QTcpSocket *server)
{
    m_dialTimes.connected = Clock::now();
    client->disconnect(this);
    m_tunnel = new Tunnel(client, server, this);
    if (m_route.isForwarded())
        m_tunnel->prefixTargets("http://" + hostField(m_route.origin));
    m_tunnel->beginRequest(m_uploadSize);
    connect(m_tunnel, &Tunnel::moved, this, &Gate::moved);
    connect(m_tunnel, &Tunnel::ended, this, &Gate::connectionEnded, Qt::QueuedConnection);
    client->write("HTTP/1.1 200 OK\r\n\r\n");
    client->flush();
}

} // namespace redial
