#include "core/checks/judge.h"

#include "core/json/json_excerpt.h"
#include "core/json/json_number.h"

namespace redial {
namespace {

std::string_view viewOf(QByteArrayView bytes)
{
    return {bytes.data(), static_cast<std::size_t>(bytes.size())};
}

bool sameJson(JsonValue a, JsonValue b)
{
    return std::is_eq(compareJson(a, b));
}

class Judge
{
public:
    using Subject = Check::Parsed::Subject;
    using Operator = Check::Parsed::Operator;

    struct Verdict {
        bool passed = false;
        QString actual;
    };

    explicit Judge(const Check::Parsed &check) : m_check(check) {}

    bool patternGaveUp() const { return m_patternGaveUp; }

    Verdict verdictOn(const CheckSubject &subject, CheckedBody &body)
    {
        switch (m_check.subject) {
        case Subject::Status: return onCount(subject.response.status);
        case Subject::Attempts: return onCount(subject.attempts);
        case Subject::Duration: return onDuration(subject.duration);
        case Subject::Header: return onHeader(subject.response.headers);
        case Subject::Body: return onBody(body);
        case Subject::Path: break;
        }
        return onPath(body);
    }

private:
    Verdict onCount(qint64 count)
    {
        const std::string text = std::to_string(count);
        return {m_check.operation == Operator::Compare ? numberPasses(text) : textPasses(text),
                fromUtf8(text)};
    }

    Verdict onDuration(Duration duration) const
    {
        const std::strong_ordering order = duration <=> m_check.valueDuration;
        return {m_check.operation == Operator::Exists || holds(m_check.comparison, order),
                describeDuration(duration)};
    }

    Verdict onHeader(const Headers &headers)
    {
        const std::optional<QByteArray> value = headers.value(m_check.headerName);
        if (!value)
            return {false, "no such header"};
        return {textPasses(viewOf(*value)), quotedExcerpt(viewOf(*value))};
    }

    Verdict onBody(CheckedBody &body)
    {
        const QString empty = "an empty body";
        if (m_check.operation == Operator::Exists)
            return body.size() > 0 ? Verdict{true, describeSize(body.size())} : Verdict{false, empty};
        if (m_check.testsEquality() && expected().isContainer() && body.json())
            return {jsonPasses(body.json()->root()), jsonExcerpt(body.json()->root())};

        const Result<QByteArray> &bytes = body.bytes();
        if (!bytes)
            return {false, bytes.error().message};
        return {textPasses(viewOf(*bytes)), bytes->isEmpty() ? empty : quotedExcerpt(viewOf(*bytes))};
    }

    Verdict onPath(CheckedBody &body)
    {
        const Result<std::vector<JsonValue>> values = body.select(*m_check.path);
        if (!values)
            return {false, values.error().message};

        const QString nothing = "nothing at that path";
        if (!m_check.path->isSingular())
            return {listPasses(*values), values->empty() ? nothing : jsonExcerpt(*values)};
        if (values->empty())
            return {false, nothing};
        return {jsonPasses(values->front()), jsonExcerpt(values->front())};
    }

    /// For a path that can select several values.
    bool listPasses(const std::vector<JsonValue> &values)
    {
        if (m_check.operation == Operator::Contains)
            return std::ranges::any_of(values, [this](JsonValue value) {
                return sameJson(value, expected()) || jsonContains(value);
            });
        if (m_check.testsEquality() && expected().type() == JsonType::Array) {
            const bool equal = std::ranges::equal(values, expected().children(), sameJson);
            return equal == (m_check.comparison == Comparison::Equal);
        }
        return !values.empty()
               && std::ranges::all_of(values, [this](JsonValue value) { return jsonPasses(value); });
    }

    bool jsonPasses(JsonValue value)
    {
        switch (m_check.operation) {
        case Operator::Exists: return true;
        case Operator::Contains: return jsonContains(value);
        case Operator::Matches: return !value.isContainer() && textMatches(value.text());
        case Operator::Compare: break;
        }
        return holds(m_check.comparison, compareJson(value, expected()));
    }

    bool jsonContains(JsonValue value)
    {
        if (value.type() == JsonType::String)
            return textPasses(value.text());
        if (value.type() == JsonType::Object)
            return value.member(m_check.valueText).has_value();
        bool found = false;
        value.forEachChild([&](JsonValue element) {
            found = sameJson(element, expected());
            return !found;
        });
        return found;
    }

    bool textPasses(std::string_view text)
    {
        switch (m_check.operation) {
        case Operator::Exists: return true;
        case Operator::Contains: return text.contains(m_check.valueText);
        case Operator::Matches: return textMatches(text);
        case Operator::Compare: break;
        }
        return m_check.testsOrder() ? numberPasses(text)
                                    : holds(m_check.comparison, text <=> m_check.valueText);
    }

    bool textMatches(std::string_view text)
    {
        const QRegularExpressionMatch match = m_check.pattern.match(fromUtf8(text));
        m_patternGaveUp |= !match.isValid();
        return match.hasMatch();
    }

    bool numberPasses(std::string_view text) const
    {
        const std::string_view number = viewOf(QByteArrayView(text).trimmed());
        return isNumberText(number) && holds(m_check.comparison, compareNumbers(number, m_check.valueText));
    }

    JsonValue expected() const { return m_check.valueJson->root(); }

    const Check::Parsed &m_check;
    bool m_patternGaveUp = false;
};

} // namespace

CheckResult judge(const Check::Parsed &check, const CheckSubject &subject, CheckedBody &body)
{
    Judge judging(check);
    const Judge::Verdict verdict = judging.verdictOn(subject, body);
    if (judging.patternGaveUp())
        return {check.text, false, "that the pattern takes more backtracking than is allowed"};
    return {check.text, verdict.passed, verdict.actual};
}

} // namespace redial
