#pragma once

#include "core/base/result.h"
#include "core/http/headers.h"

#include <memory>

namespace redial {

/// A request as a server received it.
struct ReceivedRequest {
    QByteArray method;
    QByteArray target;
    Headers headers;
    /// Only its start, if `bodySize` is over RequestReader::MostBodyKept.
    QByteArray body;
    qint64 bodySize = 0;
    bool keepAlive = true;
};

/// Reads the HTTP/1.1 requests of one connection.
class RequestReader
{
public:
    static constexpr qsizetype MostBodyKept = 1 << 20;
    static constexpr int LargestHead = 256 << 10;

    struct Rejection {
        int status;
    };
    using Next = Result<std::optional<ReceivedRequest>, Rejection>;

    RequestReader();
    ~RequestReader();
    Q_DISABLE_COPY_MOVE(RequestReader)

    void feed(const QByteArray &bytes) { m_input += bytes; }
    /// The next whole request, if there is one yet.
    Next next();
    /// True once for a request that waits for a 100 Continue before it sends its body.
    bool takeContinueWish();

private:
    class Parser;
    std::unique_ptr<Parser> m_parser;
    QByteArray m_input;
};

} // namespace redial
