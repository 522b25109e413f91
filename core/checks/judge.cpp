#include "core/checks/judge.h"

#include "core/json/json_excerpt.h"
#include "core/json/json_number.h"

namespace redial {
namespace {

using Parsed = Check::Parsed;

struct Verdict {
    bool passed = false;
    QString actual;
};

std::string_view viewOf(QByteArrayView bytes)
{
    return {bytes.data(), static_cast<std::size_t>(bytes.size())};
}

bool numberPasses(const Parsed &check, std::string_view text)
{
    const std::string_view number = viewOf(QByteArrayView(text.data(), std::ssize(text)).trimmed());
    return isNumberText(number) && holds(check.comparison, compareNumbers(number, check.valueText));
}

bool textPasses(const Parsed &check, std::string_view text)
{
    switch (check.operation) {
    case Parsed::Operator::Exists: return true;
    case Parsed::Operator::Contains: return text.find(check.valueText) != std::string_view::npos;
    case Parsed::Operator::Matches: return check.pattern.match(fromUtf8(text)).hasMatch();
    case Parsed::Operator::Compare: break;
    }
    return check.testsOrder() ? numberPasses(check, text) : holds(check.comparison, text <=> check.valueText);
}

bool equalsValue(const Parsed &check, JsonValue value)
{
    return std::is_eq(compareJson(value, check.valueJson->root()));
}

bool jsonContains(const Parsed &check, JsonValue value)
{
    if (value.type() == JsonType::String)
        return textPasses(check, value.text());
    if (value.type() == JsonType::Object)
        return value.member(check.valueText).has_value();
    bool found = false;
    value.forEachChild([&](JsonValue element) {
        found = equalsValue(check, element);
        return !found;
    });
    return found;
}

bool jsonPasses(const Parsed &check, JsonValue value)
{
    switch (check.operation) {
    case Parsed::Operator::Exists: return true;
    case Parsed::Operator::Contains: return jsonContains(check, value);
    case Parsed::Operator::Matches: return !value.isContainer() && textPasses(check, value.text());
    case Parsed::Operator::Compare: break;
    }
    return holds(check.comparison, compareJson(value, check.valueJson->root()));
}

Verdict judgeCount(const Parsed &check, qint64 count)
{
    const std::string text = std::to_string(count);
    const bool compares = check.operation == Parsed::Operator::Compare;
    return {compares ? numberPasses(check, text) : textPasses(check, text), QString::number(count)};
}

Verdict judgeDuration(const Parsed &check, Duration duration)
{
    return {check.operation == Parsed::Operator::Exists
                || holds(check.comparison, duration <=> check.valueDuration),
            describeDuration(duration)};
}

Verdict judgeHeader(const Parsed &check, const Headers &headers)
{
    const std::optional<QByteArray> value = headers.value(check.headerName);
    if (!value)
        return {false, "no such header"};
    return {textPasses(check, viewOf(*value)), quotedExcerpt(viewOf(*value))};
}

Verdict judgeBody(const Parsed &check, CheckedBody &body)
{
    const QString empty = "an empty body";
    if (check.operation == Parsed::Operator::Exists)
        return body.size() > 0 ? Verdict{true, describeSize(body.size())} : Verdict{false, empty};
    if (check.testsEquality() && check.valueJson->root().isContainer() && body.json())
        return {jsonPasses(check, body.json()->root()), jsonExcerpt(body.json()->root())};

    const Result<QByteArray> &bytes = body.bytes();
    if (!bytes)
        return {false, bytes.error().message};
    return {textPasses(check, viewOf(*bytes)), bytes->isEmpty() ? empty : quotedExcerpt(viewOf(*bytes))};
}

/// For a path that can select several values.
bool listPasses(const Parsed &check, const std::vector<JsonValue> &values)
{
    if (check.operation == Parsed::Operator::Contains) {
        return std::ranges::any_of(values, [&check](JsonValue value) {
            return equalsValue(check, value) || jsonContains(check, value);
        });
    }
    if (check.testsEquality() && check.valueJson->root().type() == JsonType::Array) {
        const auto same = [](JsonValue a, JsonValue b) { return std::is_eq(compareJson(a, b)); };
        const bool equal = std::ranges::equal(values, check.valueJson->root().children(), same);
        return equal == (check.comparison == Comparison::Equal);
    }
    return !values.empty()
           && std::ranges::all_of(values, [&check](JsonValue value) { return jsonPasses(check, value); });
}

Verdict judgePath(const Parsed &check, CheckedBody &body)
{
    const Result<JsonDocument> &json = body.json();
    if (!json)
        return {false, json.error().message};
    const Result<std::vector<JsonValue>> values = check.path->select(json->root());
    if (!values)
        return {false, u"that the path takes %1"_s.arg(values.error().message)};

    const QString nothing = "nothing at that path";
    if (!check.path->isSingular())
        return {listPasses(check, *values), values->empty() ? nothing : jsonExcerpt(*values)};
    if (values->empty())
        return {false, nothing};
    return {jsonPasses(check, values->front()), jsonExcerpt(values->front())};
}

Verdict verdictOn(const Parsed &check, const CheckSubject &subject, CheckedBody &body)
{
    switch (check.subject) {
    case Parsed::Subject::Status: return judgeCount(check, subject.response.status);
    case Parsed::Subject::Attempts: return judgeCount(check, subject.attempts);
    case Parsed::Subject::Duration: return judgeDuration(check, subject.duration);
    case Parsed::Subject::Header: return judgeHeader(check, subject.response.headers);
    case Parsed::Subject::Body: return judgeBody(check, body);
    case Parsed::Subject::Path: break;
    }
    return judgePath(check, body);
}

} // namespace

CheckResult judge(const Parsed &check, const CheckSubject &subject, CheckedBody &body)
{
    Verdict verdict = verdictOn(check, subject, body);
    return {check.text, verdict.passed, std::move(verdict.actual)};
}

} // namespace redial
