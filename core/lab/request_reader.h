#pragma once

#include "core/base/result.h"
#include "core/http/body_store.h"
#include "core/http/headers.h"

#include <memory>

namespace redial {

template <bool IsRequest>
class MessageParser;

/// A request as a server received it.
struct ReceivedRequest {
    QByteArray method;
    /// The scheme and host, if the client wrote a whole URL, as it does to a proxy. They are not in the
    /// target.
    QByteArray origin;
    QByteArray target;
    Headers headers;
    /// Only its start, if `bodySize` is over RequestReader::MostBodyKept. The rest is its tail.
    QByteArray body;
    qint64 bodySize = 0;
    bool keepAlive = true;
    bool takesChunks = true;
    quint32 tailChecksum = 0;
    std::shared_ptr<BodyStore> tail;

    QByteArrayView path() const;
    /// Of the method, target and body. A multipart body's boundary does not count, since it is random.
    size_t fingerprint() const;
    /// Without its quotes. Empty if it has none.
    QByteArray idempotencyKey() const;
};

/// Whether the method asks for a change.
bool isWrite(QByteArrayView method);

/// Reads the HTTP/1.1 requests of one connection.
class RequestReader
{
public:
    static constexpr qsizetype MostBodyKept = 1 << 20;
    static constexpr int LargestHead = 256 << 10;
    /// Unless its tail is only counted.
    static constexpr qint64 LargestBody = 256 << 20;

    /// What is done with a body's tail. Each also does what those before it do.
    enum class Tail { Count, Checksum, Keep };

    struct Rejection {
        int status;
        QString reason;
    };
    using Next = Result<std::optional<ReceivedRequest>, Rejection>;

    RequestReader();
    ~RequestReader();
    Q_DISABLE_COPY_MOVE(RequestReader)

    void feed(const QByteArray &bytes) { m_input += bytes; }
    /// The next whole request, if there is one yet.
    Next next(Tail tail = Tail::Count);
    /// True once for a request that waits for a 100 Continue before it sends its body.
    bool takeContinueWish();

    enum class Phase { Idle, InHead, InBody };
    Phase phase() const;

private:
    std::optional<Rejection> takeBody();
    void addToChecksum(const QByteArray &tail);
    Next finish();

    std::unique_ptr<MessageParser<true>> m_parser;
    QByteArray m_input;
    ReceivedRequest m_request;
    /// The end of a multipart tail, where a boundary may have begun.
    QByteArray m_unchecked;
    Tail m_tail = Tail::Count;
    bool m_hasContinued = false;
};

} // namespace redial
