#pragma once

#include "core/http/body_store.h"
#include "core/http/headers.h"

namespace redial {

struct Response {
    int status = 0;
    Headers headers;
    /// Decoded from its content coding. It grows while the response is arriving.
    std::shared_ptr<const BodyStore> body;
};

constexpr bool isErrorStatus(int status)
{
    return status >= 400;
}

/// Whether a response can have a body, whatever its Content-Length says.
bool mayHaveBody(QByteArrayView method, int status);

/// The registered phrase, such as "Not Found", or nothing.
QString reasonPhrase(int status);
/// "404 Not Found"
QString describeStatus(int status);

} // namespace redial
