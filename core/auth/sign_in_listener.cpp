#include "core/auth/sign_in_listener.h"

#include "core/auth/form_text.h"
#include "core/base/text.h"
#include "core/http/response.h"
#include "core/http/url.h"

#include <QNetworkProxy>
#include <QTcpSocket>

namespace redial {
namespace {

/// Browsers send every cookie of every local server along.
constexpr qint64 LargestCallback = 256 << 10;

void tellBrowser(QTcpSocket &socket, int status, const QByteArray &text)
{
    socket.write(
        "HTTP/1.1 " + describeStatus(status).toLatin1()
        + "\r\nContent-Type: text/plain\r\nCache-Control: no-store\r\nConnection: close\r\nContent-Length: "
        + QByteArray::number(text.size()) + "\r\n\r\n" + text);
    socket.disconnectFromHost();
}

} // namespace

SignInListener::SignInListener(QObject *parent) : QObject(parent)
{
    m_server.setProxy(QNetworkProxy::NoProxy);
    connect(&m_server, &QTcpServer::newConnection, this, [this] {
        while (QTcpSocket *socket = m_server.nextPendingConnection()) {
            connect(socket, &QTcpSocket::readyRead, this, [this, socket] { read(*socket); });
            connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
        }
    });
}

Result<QByteArray> SignInListener::listen(const QByteArray &wanted, const QByteArray &state)
{
    QUrl url = *parseUrl(QString::fromUtf8(wanted));
    const QHostAddress address(url.host() == u"::1" ? QHostAddress::LocalHostIPv6 : QHostAddress::LocalHost);
    const auto port = static_cast<quint16>(url.port(0));
    if (!m_server.listen(address, port))
        return std::unexpected(Diagnostic{
            u"cannot wait for the sign-in at %1: %2"_s.arg(url.authority(), m_server.errorString())});
    m_path = url.path();
    m_state = state;
    url.setPort(m_server.serverPort());
    // Providers compare it letter by letter with the one that was registered.
    return port != 0 ? wanted : url.toEncoded();
}

void SignInListener::close()
{
    m_server.close();
}

void SignInListener::read(QTcpSocket &socket)
{
    const QByteArray head = socket.peek(LargestCallback);
    if (!head.contains("\r\n\r\n")) {
        if (head.size() == LargestCallback)
            socket.abort();
        return;
    }
    socket.disconnect(this);
    const QByteArrayList words = head.first(head.indexOf('\r')).split(' ');
    const QUrl target = QUrl::fromEncoded(words.value(1));
    if (m_server.isListening() && words.first() == "GET" && target.path() == m_path)
        answer(socket, target);
    else
        tellBrowser(socket, 404, "Redial expects nothing here.");
}

void SignInListener::answer(QTcpSocket &socket, const QUrl &target)
{
    QHash<QByteArray, QByteArray> fields;
    for (const FormField &field : queryFields(target))
        fields.insert(field.name, field.value);

    if (fields.value("state") != m_state) {
        tellBrowser(socket, 400, "This is not the sign-in that Redial is waiting for.");
        emit strayed();
    } else if (fields.contains("error") || fields.value("code").isEmpty()) {
        tellBrowser(socket, 200, "The sign-in did not succeed. Redial shows why.");
        emit refused(fields.value("error", "no code came back"), fields.value("error_description"));
    } else {
        tellBrowser(socket, 200, "You can close this tab and go back to Redial.");
        emit granted(fields.value("code"));
    }
}

} // namespace redial
