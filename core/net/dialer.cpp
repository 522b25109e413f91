#include "core/net/dialer.h"

#include "core/http/url.h"

#include <QHostInfo>
#include <QNetworkProxy>
#include <QTcpSocket>

namespace redial {

Dialer::Dialer(QString host, quint16 port, QObject *parent)
    : QObject(parent), m_host(std::move(host)), m_port(port)
{
    // As RFC 8305 has it: an address that stays silent does not hold up the next.
    m_stagger.setInterval(std::chrono::milliseconds(250));
    m_stagger.setSingleShot(true);
    connect(&m_stagger, &QTimer::timeout, this, &Dialer::tryNextAddress);
}

void Dialer::start()
{
    if (const QHostAddress literal(m_host); !literal.isNull()) {
        tryAddresses({literal});
        return;
    }
    QHostInfo::lookupHost(m_host, this, [this](const QHostInfo &info) {
        if (info.addresses().isEmpty())
            emit failed(lookupFailure(info));
        else
            tryAddresses(info.addresses());
    });
}

void Dialer::tryAddresses(const QList<QHostAddress> &addresses)
{
    m_untried = addresses;
    emit resolved();
    tryNextAddress();
}

void Dialer::tryNextAddress()
{
    if (m_untried.isEmpty())
        return;
    const QHostAddress address = m_untried.takeFirst();
    std::ranges::stable_partition(
        m_untried, [&](const QHostAddress &other) { return other.protocol() != address.protocol(); });

    auto *socket = new QTcpSocket(this);
    socket->setProxy(QNetworkProxy::NoProxy);
    connect(socket, &QTcpSocket::connected, this, [this, socket] {
        m_stagger.stop();
        for (QTcpSocket *candidate : findChildren<QTcpSocket *>())
            candidate->disconnect(this);
        emit connected(socket);
    });
    connect(socket, &QTcpSocket::errorOccurred, this, [this, socket] {
        socket->disconnect(this);
        if (--m_connecting > 0 || !m_untried.isEmpty()) {
            tryNextAddress();
            return;
        }
        emit failed(
            {FailureKind::Refused, u"cannot connect to %1: %2"_s.arg(describeEndpoint(m_host, m_port),
                                                                     socket->errorString().toLower())});
    });
    ++m_connecting;
    m_stagger.start();
    socket->connectToHost(address, m_port);
}

Failure lookupFailure(const QHostInfo &info)
{
    return {FailureKind::Dns, u"cannot find %1: %2"_s.arg(info.hostName(), info.errorString().toLower())};
}

} // namespace redial
