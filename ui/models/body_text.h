#pragma once

#include "core/base/result.h"
#include "core/http/response.h"

#include <functional>
#include <mutex>

namespace redial {
class JsonDocument;
}

namespace redial::ui {

/// Gives the next piece of some UTF-8, or nothing at its end.
using TextSource = std::function<std::optional<QByteArray>()>;

/// In lower case.
QString contentTypeOf(const Response &response);

/// Whether the first `size` bytes of the body are text in the charset that its type names, or else in UTF-8.
bool isText(const Response &response, qint64 size);
/// The first `size` bytes of the body, read from that charset.
TextSource textOf(const Response &response, qint64 size);
QByteArray allOf(const TextSource &source);

/// A whole body that JSONPath queries are put to. The first one parses it, so ask off the GUI thread.
class FilteredBody
{
public:
    static constexpr qint64 Largest = 256 << 20;

    struct Matches {
        qint64 count = 0;
        /// Compact JSON: an array, or the value itself if the path can select no more than one.
        TextSource text;
    };

    explicit FilteredBody(Response response) : m_response(std::move(response)) {}

    /// A problem is a sentence.
    Result<Matches> select(const QString &path);

private:
    using Parsed = Result<std::shared_ptr<const JsonDocument>>;
    Parsed parse() const;

    Response m_response;
    std::once_flag m_once;
    std::optional<Parsed> m_parsed;
};

} // namespace redial::ui
