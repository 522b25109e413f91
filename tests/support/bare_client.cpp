#include "tests/support/bare_client.h"

#include "tests/support/sending.h"

#include <QNetworkProxy>

namespace redial::test {

BareClient::BareClient(quint16 port, const QByteArray &bytes)
{
    m_socket.setProxy(QNetworkProxy::NoProxy);
    m_socket.connectToHost(QHostAddress::LocalHost, port);
    if (!m_socket.waitForConnected())
        return;
    m_witness.emplace(m_socket.socketDescriptor());
    write(bytes);
    m_socket.flush();
}

bool BareClient::receives(const QByteArray &bytes)
{
    return eventually([&] { return received().contains(bytes); });
}

QByteArray BareClient::ask(const QByteArray &request)
{
    write(request);
    const auto isWhole = [this] {
        const QByteArray bytes = received();
        const qsizetype body = bytes.indexOf("\r\n\r\n") + 4;
        const QByteArray length = bytes.mid(bytes.indexOf("Content-Length: ") + 16, 20).split('\r').first();
        return !isConnected() || (body >= 4 && bytes.size() >= body + length.toLongLong());
    };
    return eventually(isWhole) ? m_socket.readAll() : QByteArray();
}

QString BareClient::awaitEnd()
{
    if (!eventually([this] { return m_socket.state() == QAbstractSocket::UnconnectedState; }))
        return "open";
    return m_witness && m_witness->sawReset() ? u"reset"_s : u"close"_s;
}

QByteArray BareClient::statuses()
{
    QByteArrayList statuses;
    for (const QByteArray &rest : received().replace("HTTP/1.1 ", "\1").split('\1').mid(1))
        statuses.append(rest.left(3));
    return statuses.join(',');
}

QByteArray requestBytes(const QByteArray &start, const QByteArray &headers, const QByteArray &body)
{
    const QByteArray length =
        body.isEmpty() ? QByteArray() : "Content-Length: " + QByteArray::number(body.size()) + "\r\n";
    return start + " HTTP/1.1\r\nHost: lab\r\n" + headers + length + "\r\n" + body;
}

} // namespace redial::test
