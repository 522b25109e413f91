#include "core/net/route_dialer.h"

#include "core/http/url.h"
#include "core/net/dialer.h"

#include <QHostInfo>
#include <QTcpSocket>

namespace redial {

RouteDialer::RouteDialer(Route route, QObject *parent) : QObject(parent), m_route(std::move(route)) {}

void RouteDialer::start()
{
    const QString host = m_route.origin.host(QUrl::FullyEncoded);
    if (!m_route.proxy) {
        auto *dialer = new Dialer(host, portOf(m_route.origin), this);
        connect(dialer, &Dialer::resolved, this, &RouteDialer::resolved);
        connect(dialer, &Dialer::failed, this, &RouteDialer::failed);
        connect(dialer, &Dialer::connected, this, &RouteDialer::connected);
        dialer->start();
    } else if (m_route.proxy->kind == Proxy::Kind::Socks5 && QHostAddress(host).isNull()) {
        QHostInfo::lookupHost(host, this, [this](const QHostInfo &info) {
            // The proxy is given one address, and is more likely to reach IPv4.
            const QList<QHostAddress> found = info.addresses();
            const auto ipv4 =
                std::ranges::find(found, QAbstractSocket::IPv4Protocol, &QHostAddress::protocol);
            if (found.isEmpty())
                emit failed(lookupFailure(info));
            else
                dialProxy((ipv4 == found.end() ? found.first() : *ipv4).toString());
        });
    } else {
        dialProxy(host);
    }
}

void RouteDialer::dialProxy(const QString &serverHost)
{
    auto *dialer = new Dialer(m_route.proxy->host, m_route.proxy->port, this);
    connect(dialer, &Dialer::resolved, this, &RouteDialer::resolved);
    connect(dialer, &Dialer::failed, this, [this](const Failure &failure) {
        emit failed({failure.kind, u"the proxy is out of reach: "_s + failure.message});
    });
    connect(dialer, &Dialer::connected, this, [this, serverHost](QTcpSocket *socket) {
        if (m_route.isForwarded())
            emit connected(socket);
        else
            shakeHands(socket, serverHost);
    });
    dialer->start();
}

void RouteDialer::shakeHands(QTcpSocket *socket, const QString &serverHost)
{
    const auto handshake =
        std::make_shared<ProxyHandshake>(*m_route.proxy, serverHost, portOf(m_route.origin));
    socket->setReadBufferSize(ProxyHandshake::LongestAnswer);
    connect(socket, &QTcpSocket::readyRead, this,
            [this, socket, handshake] { hearProxy(socket, *handshake); });
    connect(socket, &QTcpSocket::disconnected, this, [this] {
        emit failed(
            {FailureKind::Refused, u"the proxy %1 closed the connection before it opened a tunnel"_s.arg(
                                       m_route.proxy->address())});
    });
    socket->write(handshake->greeting());
}

void RouteDialer::hearProxy(QTcpSocket *socket, ProxyHandshake &handshake)
{
    while (socket->bytesAvailable() > 0) {
        const Result<ProxyHandshake::Step, Failure> step =
            handshake.hear(socket->peek(socket->bytesAvailable()));
        if (!step) {
            socket->disconnect(this);
            emit failed(step.error());
            return;
        }
        if (step->used == 0)
            return;
        socket->skip(step->used);
        if (step->isOpen) {
            socket->disconnect(this);
            emit connected(socket);
            return;
        }
        socket->write(step->reply);
    }
}

} // namespace redial
