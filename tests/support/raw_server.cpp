#include "tests/support/raw_server.h"

#include "core/base/native.h"
#include "core/base/text.h"
#include "tests/support/certificate.h"

#include <QNetworkProxy>
#include <QSslKey>
#include <QSslSocket>

namespace redial::test {
namespace {

void carryOut(const RawReply &reply, QTcpSocket &socket)
{
    if (socket.state() != QAbstractSocket::ConnectedState)
        return;
    socket.write(reply.bytes);
    socket.flush();
    if (reply.then == RawReply::Then::Close) {
        socket.disconnectFromHost();
        // TLS says goodbye first, which would otherwise wait for the event loop.
        socket.flush();
    } else if (reply.then == RawReply::Then::Reset) {
        native::resetOnClose(socket.socketDescriptor());
        socket.abort();
    }
}

} // namespace

RawReply RawReply::whole(int status, const QByteArray &headers, const QByteArray &body)
{
    return {"HTTP/1.1 " + QByteArray::number(status) + " Status\r\n" + headers
            + "Content-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" + body};
}

RawServer::RawServer(QList<RawReply> replies, Scheme scheme) : m_replies(std::move(replies)), m_scheme(scheme)
{
    setProxy(QNetworkProxy::NoProxy);
    if (!listen(QHostAddress::LocalHost))
        qFatal("%s", qPrintable(errorString()));
}

QString RawServer::url(const QString &target) const
{
    return u"%1://127.0.0.1:%2"_s.arg(m_scheme == Scheme::Https ? u"https" : u"http").arg(serverPort())
           + target;
}

qsizetype RawServer::openCount() const
{
    return findChildren<QSslSocket *>().size();
}

void RawServer::endConnections(RawReply::Then how, const QByteArray &lastWords)
{
    for (QSslSocket *socket : findChildren<QSslSocket *>())
        carryOut({lastWords, how}, *socket);
}

void RawServer::incomingConnection(qintptr descriptor)
{
    ++m_accepted;
    auto *socket = new QSslSocket(this);
    socket->setSocketDescriptor(descriptor);
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
    connect(socket, &QTcpSocket::readyRead, this,
            [this, socket, reader = std::make_shared<RequestReader>()] { serve(*socket, *reader); });
    if (m_scheme == Scheme::Https) {
        socket->setLocalCertificate(QSslCertificate(Certificate::ofServers().pem()));
        socket->setPrivateKey(QSslKey(Certificate::ofServers().keyPem(), QSsl::Ec));
        socket->setPeerVerifyMode(QSslSocket::VerifyNone);
        socket->startServerEncryption();
    }
}

void RawServer::serve(QTcpSocket &socket, RequestReader &reader)
{
    reader.feed(socket.readAll());
    if (m_responder) {
        if (const RequestReader::Next next = reader.next(); next && next->has_value())
            carryOut(m_responder(**next), socket);
        return;
    }
    const RawReply &reply = m_replies.at(std::min(m_requests.size(), m_replies.size() - 1));
    const RequestReader::Next next = reader.next();
    if (next && next->has_value()) {
        m_requests.append(**next);
    } else if (reply.early) {
        m_requests.append(ReceivedRequest());
        disconnect(&socket, &QTcpSocket::readyRead, this, nullptr);
        socket.setReadBufferSize(1);
    } else {
        return;
    }
    carryOut(reply, socket);
}

quint16 releasedPort()
{
    return RawServer({}).serverPort();
}

} // namespace redial::test
