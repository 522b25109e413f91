#include "core/lab/listener.h"

#include "core/base/native.h"
#include "core/http/url.h"
#include "core/lab/fault_connection.h"

#include <QNetworkProxy>
#include <QTcpSocket>

namespace redial {

// A connection may need three descriptors: its own, the upstream's and a body's file.
Listener::Listener(Director &director)
    : m_director(director), m_room(std::min(MostConnections, native::allowManyFiles() / 4))
{
    m_server.setProxy(QNetworkProxy::NoProxy);
    m_server.setListenBacklogSize(4096);
    m_server.setMaxPendingConnections(4096);
    connect(&m_server, &QTcpServer::newConnection, this, &Listener::accept);
    // Qt stops accepting after any error, though most pass.
    connect(&m_server, &QTcpServer::acceptError, this, [this] {
        QTimer::singleShot(std::chrono::milliseconds(100), this, [this] {
            if (m_server.isListening())
                m_server.resumeAccepting();
        });
    });
    connect(&m_comeBack, &Alarm::rang, this, &Listener::reopen);
    connect(&m_goDown, &Alarm::rang, this, &Listener::beginOutage);
}

Result<quint16> Listener::open(const QHostAddress &address, quint16 port)
{
    if (!m_server.listen(address, port)) {
        const QString endpoint = describeEndpoint(address.toString(), port);
        if (m_server.serverError() == QAbstractSocket::AddressInUseError)
            return std::unexpected(Diagnostic{
                u"Port %1 is in use, by another lab or program; choose another, or 0 for any that is free"_s
                    .arg(port)});
        return std::unexpected(
            Diagnostic{u"Cannot listen on %1: %2"_s.arg(endpoint, m_server.errorString().toLower())});
    }
    m_address = address;
    m_port = m_server.serverPort();
    return m_port;
}

void Listener::schedule(const Outage &outage)
{
    m_outage = outage;
    m_nextOutage = Clock::now() + outage.after;
    if (outage.after == Duration::zero())
        beginOutage();
    else
        m_goDown.ringAt(m_nextOutage);
}

void Listener::beginOutage()
{
    goDownFor(m_outage.length);
    if (m_outage.every)
        m_goDown.ringAt(m_nextOutage += *m_outage.every);
}

void Listener::goDownFor(Duration length)
{
    m_comeBack.ringAfter(m_comeBack.isSet() ? std::max(length, m_comeBack.remaining()) : length);
    if (!m_server.isListening())
        return;
    m_server.close();
    for (FaultConnection *connection : findChildren<FaultConnection *>(Qt::FindDirectChildrenOnly))
        connection->cut();
    m_director.note(&CallLog::noteOutage);
    emit downChanged(true);
}

void Listener::accept()
{
    while (QTcpSocket *socket = m_server.nextPendingConnection()) {
        if (m_room == 0) {
            m_director.note(&CallLog::noteRejection);
            socket->abort();
            socket->deleteLater();
            continue;
        }
        --m_room;
        const auto *connection = new FaultConnection(socket, m_director, this);
        connect(connection, &QObject::destroyed, this, [this] { ++m_room; });
        connect(connection, &FaultConnection::received, this,
                [this, number = ++m_accepted](const ReceivedRequest &request) {
                    emit received(request, number);
                });
    }
}

void Listener::reopen()
{
    if (const Result<quint16> port = open(m_address, m_port)) {
        m_hasComplained = false;
        emit downChanged(false);
    } else {
        if (!std::exchange(m_hasComplained, true))
            emit failed(u"The lab cannot end its outage, and keeps trying. %1"_s.arg(port.error().message));
        m_comeBack.ringAfter(std::chrono::milliseconds(100));
    }
}

} // namespace redial
