#include "core/lab/fault_server.h"

#include "core/base/text.h"
#include "core/lab/fault_connection.h"

#include <QNetworkProxy>
#include <QTcpServer>

namespace redial {

FaultServer::FaultServer(QObject *parent) : QObject(parent)
{
    m_thread.setObjectName("redial-server");
}

FaultServer::~FaultServer()
{
    m_thread.quit();
    m_thread.wait();
}

Result<QUrl> FaultServer::listen()
{
    if (m_listener)
        return m_url;

    auto listener = std::make_unique<QTcpServer>();
    listener->setProxy(QNetworkProxy::NoProxy);
    if (!listener->listen(QHostAddress::LocalHost))
        return Diagnostic{u"The built-in server cannot start: %1"_s.arg(listener->errorString())};
    m_url = QUrl(u"http://127.0.0.1:%1"_s.arg(listener->serverPort()));
    m_directPort.emplace(listener->serverPort());

    m_listener = listener.release();
    connect(m_listener, &QTcpServer::newConnection, m_listener, [this] { acceptConnections(); });
    connect(&m_thread, &QThread::finished, m_listener, &QObject::deleteLater);
    m_listener->moveToThread(&m_thread);
    m_thread.start();
    return m_url;
}

void FaultServer::play(const FaultScript &script)
{
    const QMutexLocker lock(&m_mutex);
    m_script = script;
    m_played = 0;
}

void FaultServer::acceptConnections()
{
    while (QTcpSocket *socket = m_listener->nextPendingConnection()) {
        const auto director = [this, connection = ++m_connections](const ReceivedRequest &request) {
            emit received(request, connection);
            const QMutexLocker lock(&m_mutex);
            const FaultStep &step = m_script.stepFor(m_played++);
            return FaultConnection::Turn{step, m_played};
        };
        new FaultConnection(socket, director, m_listener);
    }
}

} // namespace redial
