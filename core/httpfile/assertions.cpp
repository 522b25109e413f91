#include "core/httpfile/assertions.h"

#include "core/base/names.h"
#include "core/httpfile/spelling.h"

#include <QRegularExpression>

namespace redial {
namespace {

struct Condition {
    QStringView name;
    /// `%1` is the value, if the condition takes one.
    QStringView onText;
    QStringView onJson = onText;
};

// Only numbers have an order against a number, and only strings against a string.
constexpr auto Conditions = std::to_array<Condition>({
    {u"==", u"== %1"},
    {u"===", u"== %1"},
    {u"equals", u"== %1"},
    {u"!=", u"!= %1"},
    {u"!==", u"!= %1"},
    {u"<", u"< %1"},
    {u"<=", u"<= %1"},
    {u">", u"> %1"},
    {u">=", u">= %1"},
    {u"includes", u"contains %1"},
    {u"contains", u"contains %1"},
    {u"matches", u"matches %1"},
    {u"startsWith", u"matches ^\\Q%1\\E"},
    {u"endsWith", u"matches \\Q%1\\E\\z"},
    {u"exists", u"exists"},
    {u"isTrue", u"exists", u"== true"},
    {u"isFalse", u"", u"== false"},
    {u"isNumber", u">= -1e308"},
    {u"isString", u"exists", u">= \"\""},
});

const Condition *conditionNamed(QStringView name)
{
    const auto *const found =
        std::ranges::find_if(Conditions, [name](const Condition &row) { return sameWord(row.name, name); });
    return found == Conditions.end() ? nullptr : found;
}

/// `items[0].content-type` as `$.items[0]['content-type']`.
std::optional<QString> jsonPathOfProperty(QStringView property)
{
    static const QRegularExpression step(uR"(^([\w@-]*)((?:\[\d+\])*)$)"_s);
    static const QRegularExpression identifier(uR"(^[A-Za-z_]\w*$)"_s);
    if (property.startsWith(u'$'))
        return property.toString();
    QString path = u"$"_s;
    for (const QStringView piece : property.split(u'.')) {
        const QRegularExpressionMatch match = step.match(piece.toString());
        if (!match.hasMatch() || piece.isEmpty())
            return std::nullopt;
        const QString name = match.captured(1);
        if (identifier.match(name).hasMatch())
            path += u'.' + name;
        else if (!name.isEmpty())
            path += (parseCount(name) ? u"[%1]"_s : u"['%1']"_s).arg(name);
        path += match.captured(2);
    }
    return path;
}

std::optional<QString> takeAssertedSubject(QStringView &rest)
{
    const QString field = takeWord(rest).toString().toLower();
    if (field == u"status" || field == u"duration")
        return field;
    if (field == u"header")
        return field + u' ' + takeWord(rest).toString();
    if (field != u"body")
        return std::nullopt;
    QStringView ahead = rest;
    return conditionNamed(takeWord(ahead)) != nullptr ? field : jsonPathOfProperty(takeWord(rest));
}

} // namespace

std::optional<QString> translateAssertion(QStringView assertion)
{
    const std::optional<QString> subject = takeAssertedSubject(assertion);
    const Condition *const condition = conditionNamed(takeWord(assertion));
    if (!subject || condition == nullptr)
        return std::nullopt;
    if ((subject == u"status"_s || subject == u"duration"_s) && condition->name == u"isNumber")
        return *subject + u" exists"_s;

    const QString pattern = (subject->startsWith(u'$') ? condition->onJson : condition->onText).toString();
    const bool takesValue = pattern.contains(u"%1");
    if (pattern.isEmpty() || takesValue == assertion.isEmpty()
        || (pattern.contains(u"\\Q") && assertion.contains(u"\\E")))
        return std::nullopt;
    const bool needsUnit = subject == u"duration"_s && (parseDecimal(assertion) || assertion.endsWith(u"}}"));
    const QString value = assertion.toString() + (needsUnit ? u"ms"_s : QString());
    return *subject + u' ' + (takesValue ? pattern.arg(value) : pattern);
}

} // namespace redial
