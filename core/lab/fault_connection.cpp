#include "core/lab/fault_connection.h"

#include "core/base/native.h"
#include "core/http/response.h"
#include "core/lab/upstream_relay.h"
#include "core/net/send_now.h"

#include <QScopedValueRollback>
#include <QTcpSocket>

namespace redial {
namespace {

/// Past this, a client that does not read holds up its own answers, and takes no more memory.
constexpr qint64 MostUnsent = 256 << 10;

ServerHint hintIn(const Answer &answer)
{
    if (!isErrorStatus(answer.status))
        return {};
    return readServerHint(answer.status, answer.headers, QDateTime::currentDateTimeUtc());
}

} // namespace

FaultConnection::FaultConnection(QTcpSocket *socket, Director &director, QObject *parent)
    : QObject(parent), m_socket(socket), m_director(director),
      m_arrival{.peer = qHash(socket->peerAddress()), .connected = Clock::now()}
{
    socket->setParent(this);
    socket->setReadBufferSize(RequestReader::LargestHead);
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    connect(socket, &QTcpSocket::readyRead, this, &FaultConnection::advance);
    connect(socket, &QTcpSocket::bytesWritten, this, &FaultConnection::advance);
    connect(socket, &QTcpSocket::disconnected, this, [this] {
        endTurn(FailureKind::Timeout);
        m_phase = Phase::Over;
        m_relay.reset();
        deleteLater();
    });
    connect(&m_alarm, &Alarm::rang, this, &FaultConnection::ring);
}

FaultConnection::~FaultConnection()
{
    m_socket->disconnect(this);
    endTurn(FailureKind::Reset);
}

void FaultConnection::cut()
{
    endTurn(FailureKind::Reset);
    native::resetOnClose(m_socket->socketDescriptor());
    m_socket->abort();
}

void FaultConnection::advance()
{
    // A flush signals at once that it has written.
    if (m_isAdvancing)
        return;
    const QScopedValueRollback advancing(m_isAdvancing, true);
    for (bool moved = true; moved;) {
        switch (m_phase) {
        case Phase::Reading: moved = read(); break;
        case Phase::Forwarding: moved = awaitUpstream(); break;
        case Phase::Sending: moved = sendBody(); break;
        case Phase::Rejecting: moved = m_socket->skip(m_socket->bytesAvailable()) > 0; break;
        case Phase::Delaying:
        case Phase::Hanging:
        case Phase::Over: moved = false; break;
        }
    }
}

bool FaultConnection::read()
{
    if (m_socket->bytesToWrite() >= MostUnsent)
        return false;
    if (m_reader.phase() == RequestReader::Phase::Idle)
        m_arrival.time = Clock::now();
    RequestReader::Next next = m_reader.next(m_director.tailWanted());
    if (!next) {
        reject(next.error());
        return true;
    }
    if (!next->has_value()) {
        const bool hasMore = m_socket->bytesAvailable() > 0;
        hasMore ? m_reader.feed(m_socket->readAll()) : awaitRest();
        return hasMore;
    }

    m_alarm.stop();
    m_request = std::move(**next);
    emit received(m_request);
    m_turn = m_director.direct(m_request, m_arrival);
    m_arrival.connected.reset();
    m_arrival.previous = m_turn->ticket;
    m_ending = {};
    if (m_turn->delay > Duration::zero()) {
        m_phase = Phase::Delaying;
        m_alarm.ringAfter(m_turn->delay);
    }
    // It is the answer that is slow, so a client that gives up on it has still been forwarded.
    if (m_turn->upstream)
        forward();
    else if (m_phase != Phase::Delaying)
        act();
    return true;
}

void FaultConnection::awaitRest()
{
    if (m_reader.takeContinueWish())
        m_socket->write("HTTP/1.1 100 Continue\r\n\r\n");
    if (m_reader.phase() == RequestReader::Phase::InHead)
        m_alarm.ringAt(m_arrival.time + Patience);
    else if (m_reader.phase() == RequestReader::Phase::InBody)
        m_alarm.ringAfter(Patience);
}

void FaultConnection::reject(const RequestReader::Rejection &rejection)
{
    m_director.note(&CallLog::noteRejection);
    Answer answer = Answer::because(rejection.status, rejection.reason);
    answer.headers.append("Connection", "close");
    completeHeaders(answer);
    m_phase = Phase::Rejecting;
    m_socket->write(headOf(answer) + answer.body);
    m_socket->flush();
    // To close on a client that is still sending would reset the connection, and lose it this answer.
    native::endWriting(m_socket->socketDescriptor());
    m_alarm.ringAfter(std::chrono::seconds(2));
}

void FaultConnection::ring()
{
    if (m_phase == Phase::Reading)
        reject({408, u"The request did not arrive within %1"_s.arg(describeDuration(Patience))});
    else if (m_phase == Phase::Rejecting)
        m_socket->abort();
    else if (m_phase == Phase::Delaying)
        act();
    advance();
}

void FaultConnection::act()
{
    switch (m_turn->action) {
    case FaultAction::Respond:
    case FaultAction::Trickle:
    case FaultAction::Truncate: startAnswer(std::move(m_turn->answer)); break;
    case FaultAction::Reset:
    case FaultAction::Refuse: cut(); break;
    case FaultAction::Close:
    case FaultAction::DropReply:
        endTurn(FailureKind::Reset);
        endConnection();
        break;
    case FaultAction::Hang: m_phase = Phase::Hanging; break;
    }
}

void FaultConnection::forward()
{
    if (!m_relay || !m_relay->isReusableFor(*m_turn->upstream)) {
        m_relay.reset(new UpstreamRelay(m_turn->upstream, this));
        connect(m_relay.get(), &UpstreamRelay::moved, this, &FaultConnection::advance);
        connect(m_relay.get(), &UpstreamRelay::sent, this, [this] {
            if (m_turn)
                m_director.note(&CallLog::noteForwarded, m_turn->ticket);
        });
    }
    m_phase = Phase::Forwarding;
    m_relay->forward(m_request);
}

bool FaultConnection::awaitUpstream()
{
    if (m_alarm.isSet())
        return false;
    m_relay->receive();
    if (!m_relay->head() && m_relay->failure()) {
        m_turn->action = FaultAction::Respond;
        m_turn->upstream.reset();
        m_ending.upstreamFailed = true;
        startAnswer(Answer::because(502, u"The lab could not relay this: %1"_s.arg(*m_relay->failure())));
    } else if (m_relay->head() && m_turn->action == FaultAction::DropReply) {
        endTurn(FailureKind::Reset);
        endConnection();
    } else if (m_relay->head()) {
        Answer answer = *m_relay->head();
        for (const Header &header : m_turn->answer.headers)
            answer.headers.remove(header.name);
        for (const Header &header : m_turn->answer.headers)
            answer.headers.append(header.name, header.value);
        startAnswer(std::move(answer));
    }
    return m_phase != Phase::Forwarding;
}

void FaultConnection::startAnswer(Answer answer)
{
    m_ending.status = answer.status;
    m_ending.hint = hintIn(answer);
    const bool hasBody = mayHaveBody(m_request.method, answer.status);
    m_sending = {
        .isRelayed = m_turn->upstream != nullptr, .keepAlive = m_request.keepAlive, .start = Clock::now()};
    if (m_sending.isRelayed) {
        const std::optional<QByteArray> length = answer.headers.value("Content-Length");
        m_sending.size = length.value_or("100").toLongLong();
        m_sending.isChunked = hasBody && !length && m_request.takesChunks;
        m_sending.keepAlive &= !hasBody || length || m_sending.isChunked;
        if (m_sending.isChunked)
            answer.headers.append("Transfer-Encoding", "chunked");
    } else {
        completeHeaders(answer);
        m_sending.body = hasBody ? answer.body : QByteArray();
        m_sending.size = m_sending.body.size();
    }
    if (const std::optional<QByteArray> wish = answer.headers.value("Connection"))
        m_sending.keepAlive &= wish->toLower() != "close";
    else if (!m_sending.keepAlive || !m_request.takesChunks)
        answer.headers.append("Connection", m_sending.keepAlive ? "keep-alive" : "close");
    m_sending.head = headOf(answer);
    m_phase = Phase::Sending;

    if (m_turn->action == FaultAction::Truncate) {
        // With no body to cut, cut the head.
        m_socket->write((m_sending.head + m_sending.body).chopped(m_sending.size / 2 + 1));
        endTurn(FailureKind::Truncated);
        endConnection();
    }
}

bool FaultConnection::sendBody()
{
    const qint64 most = allowance();
    if (m_sending.isRelayed)
        m_relay->receive();
    QByteArray piece =
        m_sending.isRelayed ? m_relay->takeBody(most) : m_sending.body.mid(m_sending.sent, most);
    m_sending.sent += piece.size();
    const bool moved = !piece.isEmpty();
    const bool isWhole = m_sending.isRelayed ? m_relay->isFinished() : m_sending.sent == m_sending.size;
    if (m_sending.isChunked && moved)
        piece = QByteArray::number(piece.size(), 16) + "\r\n" + piece + "\r\n";
    if (m_sending.isChunked && isWhole)
        piece += "0\r\n\r\n";

    // The log comes first, or a quick client's next request could find this one still in flight.
    const bool isCut = m_sending.isRelayed && m_relay->failure() && !m_relay->hasBodyWaiting();
    m_ending.upstreamFailed |= isCut;
    if (isWhole || isCut)
        endTurn(isCut ? FailureKind::Truncated : FailureKind::None);
    else if (m_turn->action == FaultAction::Trickle)
        m_alarm.ringAfter(std::chrono::milliseconds(50));
    sendNow(*m_socket, std::exchange(m_sending.head, {}) + piece);

    if (m_phase != Phase::Sending)
        return false;
    if (isCut && !m_sending.keepAlive)
        cut();
    else if (isCut || (isWhole && !m_sending.keepAlive))
        endConnection();
    else if (isWhole)
        m_phase = Phase::Reading;
    return moved || isWhole || (m_phase == Phase::Sending && most == 0 && allowance() > 0);
}

qint64 FaultConnection::allowance() const
{
    const qint64 room = m_socket->bytesToWrite() < MostUnsent ? MostUnsent : 0;
    const Duration elapsed = m_turn->action == FaultAction::Trickle ? since(m_sending.start) : TrickleTime;
    if (elapsed >= TrickleTime)
        return room;
    const auto due = static_cast<qint64>(static_cast<double>(m_sending.size) * toSeconds(elapsed)
                                         / toSeconds(TrickleTime));
    return std::clamp<qint64>(due - m_sending.sent, 0, room);
}

void FaultConnection::endTurn(FailureKind failure)
{
    if (!m_turn)
        return;
    m_alarm.stop();
    m_ending.failure = failure;
    m_director.note(&CallLog::end, m_turn->ticket, m_ending, Clock::now());
    m_turn.reset();
    m_request = {};
}

void FaultConnection::endConnection()
{
    m_phase = Phase::Over;
    m_socket->disconnectFromHost();
}

} // namespace redial
