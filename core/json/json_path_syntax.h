#pragma once

#include "core/json/json_compare.h"
#include "core/json/json_document.h"

#include <algorithm>
#include <variant>

/// The parts of a JSONPath, named as in RFC 9535. Only JsonPath uses this namespace.
namespace redial::jsonpath {

struct Expression;

struct Name {
    std::string text;
};

struct Index {
    qint64 position = 0;
};

struct Wildcard {
};

struct Slice {
    std::optional<qint64> start;
    std::optional<qint64> end;
    qint64 step = 1;
};

struct Filter {
    std::shared_ptr<const Expression> test;
};

using Selector = std::variant<Name, Index, Wildcard, Slice, Filter>;

struct Segment {
    bool isDescendant = false;
    std::vector<Selector> selectors;

    bool isSingular() const
    {
        return !isDescendant && selectors.size() == 1
               && (std::holds_alternative<Name>(selectors[0]) || std::holds_alternative<Index>(selectors[0]));
    }
};

struct Query {
    /// It starts with @, not with $.
    bool isRelative = false;
    std::vector<Segment> segments;

    bool isSingular() const { return std::ranges::all_of(segments, &Segment::isSingular); }
};

struct Expression {
    enum class Kind { Literal, Query, Length, Count, Value, Match, Search, Compare, Not, And, Or };

    Kind kind = Kind::Literal;
    std::vector<Expression> operands;
    /// Each of these is for one kind.
    std::optional<JsonDocument> literal;
    Query query;
    Comparison comparison = Comparison::Equal;
    /// Where it starts in the text.
    qsizetype start = 0;
};

} // namespace redial::jsonpath
