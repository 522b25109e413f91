#include "core/lab/request_reader.h"

#include "core/base/text.h"
#include "core/lab/message_parser.h"

#include <QHashFunctions>

#include <zlib.h>

namespace redial {
namespace {

RequestReader::Rejection rejectionFor(const boost::beast::error_code &error)
{
    if (error == boost::beast::http::error::header_limit)
        return {431, u"The headers are over %1"_s.arg(describeSize(RequestReader::LargestHead))};
    if (error == boost::beast::http::error::body_limit)
        return {413, u"The body is over %1"_s.arg(describeSize(RequestReader::LargestBody))};
    return {400, u"This is not plain HTTP/1.1: %1"_s.arg(QString::fromStdString(error.message()))};
}

/// Empty unless the body is multipart.
QByteArray boundaryOf(const Headers &headers, const QByteArray &body)
{
    const bool isMultipart =
        body.startsWith("--") && headers.value("Content-Type").value_or("").startsWith("multipart/");
    return isMultipart ? body.left(std::max<qsizetype>(body.left(100).indexOf('\r'), 0)) : QByteArray();
}

void splitTarget(ReceivedRequest &request, const QByteArray &written)
{
    request.target = written;
    const qsizetype scheme = written.startsWith('/') ? -1 : written.indexOf("://");
    if (scheme < 0)
        return;
    const auto *const end = std::find_if(written.begin() + scheme + 3, written.end(),
                                         [](char c) { return c == '/' || c == '?'; });
    request.origin = written.first(end - written.begin());
    request.target = written.sliced(request.origin.size());
    if (!request.target.startsWith('/'))
        request.target.prepend('/');
}

} // namespace

QByteArrayView ReceivedRequest::path() const
{
    const qsizetype query = target.indexOf('?');
    return QByteArrayView(target).first(query < 0 ? target.size() : query);
}

size_t ReceivedRequest::fingerprint() const
{
    const QByteArray boundary = boundaryOf(headers, body);
    return qHashMulti(0, method, target, boundary.isEmpty() ? body : QByteArray(body).replace(boundary, ""),
                      bodySize, tailChecksum);
}

QByteArray ReceivedRequest::idempotencyKey() const
{
    const QByteArray key = headers.value("Idempotency-Key").value_or(QByteArray());
    return key.size() >= 2 && key.startsWith('"') && key.endsWith('"') ? key.sliced(1, key.size() - 2) : key;
}

bool isWrite(QByteArrayView method)
{
    return method != "GET" && method != "HEAD" && method != "OPTIONS" && method != "TRACE"
           && method != "QUERY";
}

RequestReader::RequestReader() = default;
RequestReader::~RequestReader() = default;

RequestReader::Next RequestReader::next(Tail tail)
{
    // Some clients send a line end after a body.
    while (!m_parser && (m_input.startsWith('\r') || m_input.startsWith('\n')))
        m_input.remove(0, 1);
    if (!m_parser && m_input.isEmpty())
        return std::optional<ReceivedRequest>();
    if (!m_parser) {
        m_tail = tail;
        m_parser = std::make_unique<MessageParser<true>>(
            LargestHead, tail == Tail::Count ? std::numeric_limits<qint64>::max() : LargestBody);
    }
    while (!m_parser->is_done()) {
        const boost::beast::error_code error = m_parser->take(m_input);
        if (std::optional<Rejection> rejection = takeBody())
            return std::unexpected(*rejection);
        if (error == boost::beast::http::error::need_more && m_input.size() <= LargestHead)
            return std::optional<ReceivedRequest>();
        if (error)
            return std::unexpected(rejectionFor(error));
    }
    return finish();
}

bool RequestReader::takeContinueWish()
{
    return phase() == Phase::InBody && !std::exchange(m_hasContinued, true) && m_parser->version >= 11
           && m_parser->headers.value("Expect").value_or("").toLower() == "100-continue";
}

RequestReader::Phase RequestReader::phase() const
{
    if (!m_parser)
        return Phase::Idle;
    return m_parser->is_header_done() ? Phase::InBody : Phase::InHead;
}

std::optional<RequestReader::Rejection> RequestReader::takeBody()
{
    const QByteArray piece = std::exchange(m_parser->body, {});
    const qsizetype kept = std::min(piece.size(), MostBodyKept - m_request.body.size());
    m_request.body += piece.left(kept);
    m_request.bodySize += piece.size();
    if (kept == piece.size() || m_tail == Tail::Count)
        return std::nullopt;

    const QByteArray tail = piece.mid(kept);
    addToChecksum(tail);
    if (m_tail == Tail::Keep && !m_request.tail)
        m_request.tail = std::make_shared<BodyStore>();
    if (const std::optional<QString> problem = m_request.tail ? m_request.tail->append(tail) : std::nullopt)
        return Rejection{507, capitalized(*problem)};
    return std::nullopt;
}

void RequestReader::addToChecksum(const QByteArray &tail)
{
    QByteArray bytes = std::exchange(m_unchecked, {}) + tail;
    if (const QByteArray boundary = boundaryOf(m_parser->headers, m_request.body); !boundary.isEmpty()) {
        bytes.replace(boundary, "");
        m_unchecked = m_parser->is_done() ? QByteArray() : bytes.right(boundary.size() - 1);
        bytes.chop(m_unchecked.size());
    }
    m_request.tailChecksum = static_cast<quint32>(
        crc32_z(m_request.tailChecksum, reinterpret_cast<const Bytef *>(bytes.constData()), bytes.size()));
}

RequestReader::Next RequestReader::finish()
{
    if (!m_unchecked.isEmpty())
        addToChecksum({});
    const std::unique_ptr<MessageParser<true>> parser = std::move(m_parser);
    ReceivedRequest request = std::exchange(m_request, {});
    m_hasContinued = false;
    request.method = parser->method;
    splitTarget(request, parser->target);
    request.headers = std::move(parser->headers);
    request.keepAlive = parser->keep_alive();
    request.takesChunks = parser->version >= 11;
    if (request.method == "CONNECT" || !(request.target.startsWith('/') || request.target == "*"))
        return std::unexpected(Rejection{400, u"The target must be a path; this server is no proxy"_s});
    if (!parser->chunked() && request.headers.contains("Transfer-Encoding"))
        return std::unexpected(
            Rejection{400, u"The only Transfer-Encoding that this server reads is chunked"_s});
    return std::optional(std::move(request));
}

} // namespace redial
