#pragma once

#include "core/http/body_store.h"
#include "core/json/json_document.h"
#include "core/json/json_path.h"

namespace redial {

/// A body as checks see it: read and parsed once at most, and only when a check asks. A problem's message
/// says what was found instead.
class CheckedBody
{
public:
    static constexpr qint64 LargestSize = qint64{256} << 20;

    explicit CheckedBody(std::shared_ptr<const BodyStore> store) : m_store(std::move(store)) {}

    qint64 size() const { return m_store ? m_store->size() : 0; }
    const Result<QByteArray> &bytes();
    const Result<JsonDocument> &json();
    /// The values are valid as long as this is.
    Result<std::vector<JsonValue>> select(const JsonPath &path);

private:
    Result<QByteArray> read() const;
    Result<JsonDocument> parse() const;

    std::shared_ptr<const BodyStore> m_store;
    std::optional<Result<QByteArray>> m_bytes;
    std::optional<Result<JsonDocument>> m_json;
};

} // namespace redial
