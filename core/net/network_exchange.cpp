#include "core/net/network_exchange.h"

#include "core/http/proxy_rules.h"
#include "core/http/url.h"
#include "core/net/proxy_handshake.h"
#include "core/net/upload_device.h"
#include "core/net/wire.h"
#include "core/peers/client_certificate.h"

#include <QNetworkReply>

namespace redial {

NetworkExchange::NetworkExchange(const Request &request, ConnectionPool &pool, QObject *parent)
    : Exchange(parent), m_pool(pool), m_hop{.request = request}, m_route{.origin = request.url}
{
    if (request.detour && sameOrigin(request.detour->origin, request.url)) {
        m_route.origin = request.detour->lab;
        m_hop.proxy = request.detour->lab.toString() + u" (the lab)"_s;
    } else {
        m_hop.request.detour.reset();
    }
    if (request.proxies && !m_hop.request.detour) {
        if (const ProxyRules::Choice choice = request.proxies->choose(request.url))
            m_route.proxy = *choice;
        else
            m_routeFault = {FailureKind::Proxy,
                            choice.error().message.front().toLower() + choice.error().message.sliced(1)};
    }
    if (m_route.proxy)
        m_hop.proxy = m_route.proxy->address();
    if (request.tls.client && !sameOrigin(request.tls.client->origin, request.url))
        m_hop.request.tls.client.reset();
    m_hop.request.url = wireUrl(request.url);
    m_hop.request.headers = wireHeaders(request, m_route);
    m_resumeDecoding.setSingleShot(true);
    connect(&m_resumeDecoding, &QTimer::timeout, this, &NetworkExchange::readBody);
}

NetworkExchange::~NetworkExchange()
{
    if (!m_finished)
        release(false);
}

void NetworkExchange::start()
{
    m_started = Clock::now();
    if (m_routeFault) {
        finish(m_routeFault);
        return;
    }
    m_pool.borrow({m_route, m_hop.request.tls, allowsHttp2(m_hop.request)}, this,
                  [this](Connection *connection) {
                      m_connection = connection;
                      emit dispatched();
                      if (!m_finished)
                          send(connection);
                  });
}

void NetworkExchange::abort(const Failure &failure)
{
    const bool heldUpByProxy = failure.kind == FailureKind::Timeout && m_route.proxy && m_connection
                               && !m_connection->gate().hasConnected();
    if (heldUpByProxy)
        finish(Failure{failure.kind,
                       u"%1: the proxy %2 opened no connection"_s.arg(failure.message, m_hop.proxy)});
    else
        finish(failure);
}

void NetworkExchange::send(Connection *connection)
{
    const Request &request = m_hop.request;
    m_connection = connection;
    connection->gate().beginRequest(request.body.size());
    if (const auto fault =
            connection->fault() ? connection->fault() : UploadDevice::findChange(request.body)) {
        finish(fault);
        return;
    }

    // Given no body at all, current Qt moves a POST's query into its body.
    if (request.body.size() > 0 || request.method == "POST") {
        m_upload = new UploadDevice(request.body, connection);
        connect(m_upload, &UploadDevice::failed, this, &NetworkExchange::abort, Qt::QueuedConnection);
    }
    // As a custom verb a request gains no header. HEAD must be named, or Qt waits for its body.
    const QNetworkRequest networkRequest = toNetworkRequest(request, connection->sslConfiguration());
    QNetworkAccessManager &manager = connection->manager();
    m_reply = request.method == "HEAD" ? manager.head(networkRequest)
                                       : manager.sendCustomRequest(networkRequest, request.method, m_upload);
    m_dispatched = Clock::now();
    if (m_upload)
        m_upload->setParent(m_reply);
    watchGate(connection->gate());
    watchReply();
}

void NetworkExchange::watchGate(Gate &gate)
{
    connect(&gate, &Gate::moved, this, &NetworkExchange::trafficMoved);
    connect(&gate, &Gate::dialFailed, this, &NetworkExchange::abort);
    connect(&gate, &Gate::resendRefused, this, [this] {
        if (!m_receiver)
            endWithoutResponse();
        else if (!m_reply->isFinished())
            finish(m_receiver->truncation(diagnosis().describeEnd()));
    });
    // Qt can lose a request that it is given while it closes a connection, and then reports nothing.
    connect(&gate, &Gate::connectionEnded, this, [this] {
        if (!m_receiver && m_connection->gate().isRequestStillHere())
            moveToNewConnection();
    });
}

void NetworkExchange::watchReply()
{
    connect(m_reply, &QNetworkReply::encrypted, this, [this] { m_encrypted = Clock::now(); });
    connect(m_reply, &QNetworkReply::metaDataChanged, this, &NetworkExchange::readHead);
    connect(m_reply, &QNetworkReply::readyRead, this, &NetworkExchange::readBody);
    connect(m_reply, &QNetworkReply::finished, this, [this] {
        if (m_receiver)
            readBody();
        else
            endWithoutResponse();
    });
}

void NetworkExchange::endWithoutResponse()
{
    if (m_connection->gate().isRequestStillHere())
        moveToNewConnection();
    else
        finish(diagnosis().explainMissingResponse());
}

void NetworkExchange::moveToNewConnection()
{
    stopWatching();
    m_dispatched.reset();
    send(m_pool.replace(m_connection));
}

void NetworkExchange::trafficMoved()
{
    // Far more than any headers, because the gate runs ahead of Qt's parser by what the sockets hold.
    constexpr qint64 MostBeforeHead = 32 << 20;
    const Traffic traffic = m_connection->gate().traffic();
    if (!m_receiver && traffic.fromServer > MostBeforeHead)
        finish(Failure{FailureKind::TooLarge, "the response's headers do not end"});
    else if (m_route.isForwarded() && !m_receiver && statusAtStartOf(traffic.opening) == 407)
        finish(proxyDenial(*m_route.proxy, 407));
    else if (m_upload)
        m_upload->noteTaken(traffic.toServer + traffic.discarded);
}

void NetworkExchange::readHead()
{
    const int status = m_reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (m_receiver || status == 0)
        return;
    m_headArrived = Clock::now();
    m_hop.http2 = m_reply->attribute(QNetworkRequest::Http2WasUsedAttribute).toBool();
    if (m_hop.http2)
        m_hop.request.headers = asHttp2(m_hop.request.headers);
    if (const std::optional<Failure> failure = diagnosis().judgeHead(status)) {
        finish(failure);
        return;
    }

    const Headers headers = responseHeaders(*m_reply);
    m_receiver.emplace(m_hop.request.method, status, headers);
    m_hop.response = Response{status, headers, m_receiver->store()};
    recordConnection();
    emit responseStarted(m_hop);
}

void NetworkExchange::readBody()
{
    if (!m_receiver || m_finished)
        return;
    m_receiver->feed(m_reply->readAll());
    const Result<BodyReceiver::Progress, Failure> progress = m_receiver->work();
    if (!progress) {
        finish(progress.error());
    } else if (*progress == BodyReceiver::Progress::MoreToDo) {
        m_connection->gate().setDownloadPaused(true);
        m_resumeDecoding.start(0);
    } else if (m_reply->isFinished()) {
        finish(diagnosis().judgeEnd(*m_receiver));
    } else {
        m_connection->gate().setDownloadPaused(false);
    }
}

Diagnosis NetworkExchange::diagnosis() const
{
    return {m_hop, *m_reply, m_connection->gate().traffic(), isSecure(m_route.origin)};
}

bool NetworkExchange::mayKeepConnection() const
{
    if (!m_route.isForwarded())
        return !diagnosis().endedAtChallenge();
    // Some proxies close after each answer without saying so, and the next request would be lost to that.
    return std::ranges::any_of(m_hop.response->headers, [](const Header &header) {
        return (header.is("Connection") || header.is("Proxy-Connection"))
               && header.value.toLower().contains("keep-alive");
    });
}

void NetworkExchange::recordConnection()
{
    const Gate *gate = m_dispatched ? &m_connection->gate() : nullptr;
    const DialTimes dial = gate ? gate->dialTimes() : DialTimes();
    const bool forwarded = gate && gate->traffic().toServer > 0 && !gate->isRequestStillHere();
    const bool handshaking = isSecure(m_route.origin) && dial.started && !m_encrypted && !m_headArrived;
    const bool stoppedByProxy = m_hop.failure && m_hop.failure->kind == FailureKind::Proxy;
    m_hop.sent = m_headArrived || (forwarded && !handshaking && !stoppedByProxy);
    m_hop.reusedConnection = forwarded && !dial.started;
    m_hop.peer = gate ? gate->peer() : QString();

    // Each phase runs to its mark. The first whose mark is missing was under way, and runs to now.
    const Clock::time_point now = Clock::now();
    Clock::time_point last = m_started;
    const auto upTo = [&](const std::optional<Clock::time_point> &mark) {
        const Clock::time_point end = std::max(mark.value_or(now), last);
        return std::chrono::duration_cast<Duration>(end - std::exchange(last, end));
    };
    Phases &phases = m_hop.phases;
    phases.setup = upTo(m_hop.reusedConnection ? m_dispatched : dial.started);
    if (dial.started) {
        phases.dns = upTo(dial.resolved);
        phases.connect = upTo(dial.connected);
        phases.tls = isSecure(m_route.origin) ? upTo(m_encrypted) : Duration::zero();
    }
    phases.waiting = upTo(m_headArrived);
    phases.download = upTo(now);
}

void NetworkExchange::finish(const std::optional<Failure> &failure)
{
    if (std::exchange(m_finished, true))
        return;
    m_hop.failure = failure;
    recordConnection();
    release(!failure && mayKeepConnection());
    emit finished(m_hop);
}

void NetworkExchange::stopWatching()
{
    m_connection->gate().disconnect(this);
    m_upload = nullptr;
    if (QNetworkReply *reply = std::exchange(m_reply, nullptr)) {
        reply->disconnect(this);
        reply->deleteLater();
    }
}

void NetworkExchange::release(bool reusable)
{
    m_resumeDecoding.stop();
    if (!m_connection) {
        m_pool.withdraw(this);
        return;
    }
    stopWatching();
    Connection *connection = std::exchange(m_connection, nullptr);
    if (!m_hop.http2)
        connection->gate().expectSilence();
    if (reusable)
        m_pool.giveBack(connection);
    else
        m_pool.discard(connection);
}

} // namespace redial
