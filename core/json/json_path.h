#pragma once

#include "core/base/text.h"
#include "core/json/json_value.h"

#include <memory>

namespace redial {

namespace jsonpath {
struct Query;
}

/// An RFC 9535 query. Cheap to copy, and safe to use on any thread.
class JsonPath
{
public:
    /// Of filters, parentheses and function calls within each other.
    static constexpr int DeepestNesting = 64;
    /// A short path can take cubic time and space on a deep document, so both are bounded.
    static constexpr qint64 MostSteps = 200'000'000;
    static constexpr qint64 MostValues = 10'000'000;

    static Result<JsonPath> parse(QStringView text);
    /// Reads the path that `text` starts with, and leaves in `text` what follows it.
    static Result<JsonPath> take(Word &text);

    /// Whether it has only names and indices, and so selects one value at most.
    bool isSingular() const;

    /// The values in the RFC's order, or the limit that was reached, as a phrase: "more than ...".
    Result<std::vector<JsonValue>> select(JsonValue root) const;

private:
    explicit JsonPath(std::shared_ptr<const jsonpath::Query> query) : m_query(std::move(query)) {}

    std::shared_ptr<const jsonpath::Query> m_query;
};

} // namespace redial
