#include "core/lab/upstream_relay.h"

#include "core/base/native.h"
#include "core/http/proxy_rules.h"
#include "core/http/url.h"
#include "core/lab/message_parser.h"
#include "core/lab/relay_messages.h"
#include "core/net/route_dialer.h"
#include "core/net/wire.h"

#include <QSslConfiguration>
#include <QSslSocket>

namespace redial {
namespace {

constexpr qint64 RelayBuffer = 256 << 10;

} // namespace

UpstreamRelay::UpstreamRelay(std::shared_ptr<const Upstream> upstream, QObject *parent)
    : QObject(parent), m_upstream(std::move(upstream)), m_route{.origin = m_upstream->url}
{
}

UpstreamRelay::~UpstreamRelay()
{
    if (m_socket)
        m_socket->disconnect(this);
}

bool UpstreamRelay::isReusableFor(const Upstream &upstream)
{
    // Some proxies close after each answer without saying so.
    if (&upstream != m_upstream.get() || !isFinished() || !m_parser->keep_alive() || m_route.isForwarded())
        return false;
    const QSignalBlocker quiet(this);
    const bool hasSpoken = m_socket->bytesAvailable() > 0 || m_socket->waitForReadyRead(0);
    const bool hasSentAll =
        m_socket->bytesToWrite() == 0 && m_request.body.size() + m_tailSent == m_request.bodySize;
    return !hasSpoken && hasSentAll && m_input.isEmpty()
           && m_socket->state() == QAbstractSocket::ConnectedState;
}

void UpstreamRelay::forward(const ReceivedRequest &request)
{
    m_request = request;
    m_tailSent = 0;
    m_isSent = false;
    m_head.reset();
    expectAnswer();
    if (request.bodySize > request.body.size() && !request.tail)
        fail(u"the upstream was set while this request was arriving"_s);
    else if (m_socket)
        send();
    else
        dial();
}

void UpstreamRelay::receive()
{
    while (m_isSent && !m_failure && !m_parser->is_done() && !hasBodyWaiting()) {
        const qsizetype unparsed = m_input.size();
        parse();
        if (m_input.size() < unparsed || m_failure)
            continue;
        if (m_socket->bytesAvailable() > 0) {
            m_input += m_socket->read(RelayBuffer);
            continue;
        }
        if (m_socket->state() == QAbstractSocket::ConnectedState)
            return;
        MessageParser<false>::Error error;
        if (m_head)
            m_parser->put_eof(error);
        if (!m_parser->is_done() || error)
            m_failure = u"the upstream closed the connection before its answer was whole"_s;
    }
}

QByteArray UpstreamRelay::takeBody(qint64 most)
{
    QByteArray piece = m_parser->body.left(most);
    m_parser->body = m_parser->body.mid(piece.size());
    return piece;
}

bool UpstreamRelay::hasBodyWaiting() const
{
    return !m_parser->body.isEmpty();
}

bool UpstreamRelay::isFinished() const
{
    return m_head && !m_failure && m_parser->is_done() && !hasBodyWaiting();
}

void UpstreamRelay::dial()
{
    const ProxyRules::Choice proxy =
        m_upstream->proxies ? m_upstream->proxies->choose(m_upstream->url) : std::optional<Proxy>();
    if (!proxy)
        return fail(proxy.error().message);
    m_route.proxy = *proxy;
    auto *dialer = new RouteDialer(m_route, this);
    connect(dialer, &RouteDialer::failed, this, [this](const Failure &failure) { fail(failure.message); });
    connect(dialer, &RouteDialer::connected, this, [this, dialer](QTcpSocket *socket) {
        adopt(*socket);
        dialer->deleteLater();
    });
    dialer->start();
}

void UpstreamRelay::adopt(QTcpSocket &connected)
{
    m_socket = new QSslSocket(this);
    m_socket->setSocketDescriptor(native::duplicate(connected.socketDescriptor()));
    connected.abort();
    m_socket->setReadBufferSize(RelayBuffer);
    m_socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    connect(m_socket, &QSslSocket::readyRead, this, &UpstreamRelay::moved);
    connect(m_socket, &QSslSocket::disconnected, this, &UpstreamRelay::moved);
    connect(m_socket, &QSslSocket::bytesWritten, this, &UpstreamRelay::sendTail);
    connect(m_socket, &QSslSocket::encryptedBytesWritten, this, &UpstreamRelay::sendTail);
    connect(m_socket, &QSslSocket::encrypted, this, &UpstreamRelay::send);
    connect(m_socket, &QSslSocket::errorOccurred, this, [this] {
        if (!m_isSent)
            fail(u"no TLS session with the upstream: %1"_s.arg(m_socket->errorString()));
    });
    if (!isSecure(m_upstream->url))
        return send();
    m_socket->setSslConfiguration(toSslConfiguration(m_upstream->tls));
    m_socket->setPeerVerifyName(m_upstream->url.host(QUrl::FullyEncoded));
    m_socket->startClientEncryption();
}

void UpstreamRelay::send()
{
    m_isSent = true;
    emit sent();
    m_socket->write(upstreamHead(m_request, *m_upstream, m_route) + m_request.body);
    m_socket->flush();
}

void UpstreamRelay::sendTail()
{
    const bool hasRoom = m_socket->bytesToWrite() + m_socket->encryptedBytesToWrite() < RelayBuffer;
    if (!m_isSent || !m_request.tail || m_tailSent == m_request.tail->size() || !hasRoom)
        return;
    const QByteArray piece = m_request.tail->read(m_tailSent, RelayBuffer);
    if (piece.isEmpty())
        return fail(u"the lab could not read back the request's body"_s);
    m_tailSent += piece.size();
    m_socket->write(piece);
}

void UpstreamRelay::expectAnswer()
{
    m_parser = std::make_unique<MessageParser<false>>(RequestReader::LargestHead,
                                                      std::numeric_limits<qint64>::max());
    m_parser->skip(m_request.method == "HEAD");
}

void UpstreamRelay::parse()
{
    const MessageParser<false>::Error error = m_parser->take(m_input);
    const bool waits = error == boost::beast::http::error::need_more
                       && m_input.size() <= RequestReader::LargestHead + RelayBuffer;
    if (error && !waits)
        m_failure =
            u"the upstream's answer is not HTTP/1.1: %1"_s.arg(QString::fromStdString(error.message()));
    else if (m_parser->is_header_done() && m_parser->status < 200)
        expectAnswer();
    else if (m_parser->is_header_done() && !m_head)
        m_head = Answer{m_parser->status, headersForClient(m_parser->headers, *m_upstream)};
}

void UpstreamRelay::fail(const QString &reason)
{
    if (!m_failure)
        m_failure = reason;
    emit moved();
}

} // namespace redial
