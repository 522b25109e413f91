#include "core/checks/parsed_check.h"

#include "core/json/json_excerpt.h"
#include "core/json/json_number.h"

namespace redial {
namespace {

using Subject = Check::Parsed::Subject;
using Operator = Check::Parsed::Operator;

constexpr auto SubjectNames = std::to_array<Named<Subject>>({
    {Subject::Status, u"status"},
    {Subject::Header, u"header"},
    {Subject::Body, u"body"},
    {Subject::Duration, u"duration"},
    {Subject::Attempts, u"attempts"},
});

constexpr auto OperatorWords = std::to_array<Named<Operator>>({
    {Operator::Contains, u"contains"},
    {Operator::Matches, u"matches"},
    {Operator::Exists, u"exists"},
});

bool isSignCharacter(QChar c)
{
    return QStringView(u"=!<>~").contains(c);
}

/// Takes a run of signs or a run of other characters, so that `status==200` is three tokens.
Word takeToken(Word &rest)
{
    const bool signs = !rest.text.isEmpty() && isSignCharacter(rest.text.front());
    const auto ends = [signs](QChar c) { return c.isSpace() || isSignCharacter(c) != signs; };
    const Word token = rest.first(std::ranges::find_if(rest.text, ends) - rest.text.begin());
    rest = rest.from(token.text.size()).trimmed();
    return token;
}

std::optional<Diagnostic> readHeaderName(Check::Parsed &check, Word &rest)
{
    const Word name = takeToken(rest);
    const bool isOperator = valueOf(ComparisonSigns, name.text) || valueOf(OperatorWords, name.text);
    if (name.text.isEmpty() || isOperator)
        return name.problem("header needs a name, as in header Content-Type contains json");
    if (const qsizetype bad = firstNonToken(name.text); bad >= 0) {
        const Word character = name.from(bad).first(1);
        return character.problem(
            u"A header's name cannot have '%1'; remove it"_s.arg(excerpt(character.text)));
    }
    check.headerName = name.text.toLatin1();
    return std::nullopt;
}

std::optional<Diagnostic> readOperator(Check::Parsed &check, Word name)
{
    if (const std::optional<Comparison> comparison = valueOf(ComparisonSigns, name.text)) {
        check.operation = Operator::Compare;
        check.comparison = *comparison;
        return std::nullopt;
    }
    const std::optional<Operator> word = valueOf(OperatorWords, name.text);
    if (!word) {
        const QString fix = name.text == u"="
                                ? u"did you mean ==?"_s
                                : suggestion(name.text, namesOf(ComparisonSigns) + namesOf(OperatorWords));
        return name.problem(name.text.isEmpty()
                                ? u"The check needs an operator; %1"_s.arg(fix)
                                : u"Unknown operator \"%1\"; %2"_s.arg(excerpt(name.text), fix));
    }
    if (check.subject == Subject::Duration && word != Operator::Exists)
        return name.problem("duration can only be compared, as in duration < 500ms");
    check.operation = *word;
    return std::nullopt;
}

bool isEnclosedIn(QStringView text, QChar quote)
{
    return text.size() >= 2 && text.startsWith(quote) && text.endsWith(quote);
}

std::optional<Diagnostic> readLiteral(Check::Parsed &check, Word value)
{
    if (const Result<JsonDocument> json = JsonDocument::parse(value.text.toUtf8())) {
        const bool isString = json->root().type() == JsonType::String;
        check.valueText = isString ? std::string(json->root().text()) : value.text.toUtf8().toStdString();
        check.valueJson = *json;
        return std::nullopt;
    }
    // Patterns are full of escapes that JSON lacks, and a piece of a body may well start with a quote.
    const bool isQuotedPattern = check.operation == Operator::Matches && isEnclosedIn(value.text, u'"');
    const bool isPieceOfText = check.subject != Subject::Path && value.text.count(u'"') > 1;
    if (value.text.startsWith(u'"') && !isQuotedPattern && !isPieceOfText)
        return value.problem(
            uR"(The value is not one JSON string; end it with ", and write \" and \\ inside)"_s);

    const bool isQuoted = isQuotedPattern || isEnclosedIn(value.text, u'\'');
    const QByteArray text = (isQuoted ? value.text.sliced(1).chopped(1) : value.text).toUtf8();
    check.valueText = text.toStdString();
    check.valueJson = JsonDocument::ofScalar(JsonType::String, text);
    return std::nullopt;
}

std::optional<Diagnostic> readPattern(Check::Parsed &check, Word value)
{
    // In quotes, JSON has turned the word boundary \b into a backspace.
    check.pattern.setPattern(fromUtf8(check.valueText).replace(u'\b', u"\\b"_s));
    if (check.pattern.isValid())
        return std::nullopt;
    return value.problem(u"The pattern is not a regular expression (%1); for plain text, use contains"_s.arg(
        check.pattern.errorString()));
}

/// Refuses a comparison that no response could satisfy.
std::optional<Diagnostic> readComparand(Check::Parsed &check, Word value)
{
    const QString text = fromUtf8(check.valueText);
    const QString subject = nameOf(SubjectNames, check.subject);
    const JsonType type = check.valueJson->root().type();
    if (check.subject == Subject::Duration) {
        const Result<Duration> duration = parseDuration(text);
        if (!duration)
            return value.problem(u"duration %1"_s.arg(duration.error().message));
        check.valueDuration = *duration;
    } else if (check.subject == Subject::Status && !parseCount(text)) {
        return value.problem(
            "status needs a whole number, such as 200; for a class, write status matches ^2");
    } else if (check.subject == Subject::Attempts && !parseCount(text)) {
        return value.problem("attempts needs a whole number, such as 3");
    } else if (check.testsOrder() && !check.path && !isNumberText(check.valueText)) {
        return value.problem(
            u"%1 can be ordered only against a number; for text, use == or matches"_s.arg(subject));
    } else if (check.testsOrder() && type != JsonType::Number && type != JsonType::String) {
        return value.problem("Only numbers and strings have an order; use == or !=");
    }
    return std::nullopt;
}

std::optional<Diagnostic> readValue(Check::Parsed &check, Word operatorName, Word value)
{
    if (check.operation == Operator::Exists) {
        if (value.text.isEmpty())
            return std::nullopt;
        return value.problem("exists takes no value; remove it");
    }
    if (value.text.isEmpty())
        return operatorName.problem(u"%1 needs a value after it"_s.arg(operatorName.text));
    if (std::optional<Diagnostic> problem = readLiteral(check, value))
        return problem;
    if (check.operation == Operator::Matches)
        return readPattern(check, value);
    return check.operation == Operator::Compare ? readComparand(check, value) : std::nullopt;
}

} // namespace

std::optional<Diagnostic> readSubject(Check::Parsed &check, Word &rest)
{
    if (rest.text.startsWith(u'$')) {
        const Result<JsonPath> path = JsonPath::take(rest);
        if (!path)
            return path.error();
        check.subject = Subject::Path;
        check.path = *path;
        rest = rest.trimmed();
        return std::nullopt;
    }
    const Word name = takeToken(rest);
    const std::optional<Subject> subject = valueOf(SubjectNames, name.text);
    if (!subject) {
        const QStringList choices = namesOf(SubjectNames) << u"a JSONPath such as $.id"_s;
        return name.problem(
            u"Unknown subject \"%1\"; %2"_s.arg(excerpt(name.text), suggestion(name.text, choices)));
    }
    check.subject = *subject;
    return subject == Subject::Header ? readHeaderName(check, rest) : std::nullopt;
}

Result<Check> Check::parse(const QString &text, Kind kind)
{
    Word rest = Word{text}.trimmed();
    if (rest.text.isEmpty())
        return std::unexpected(Diagnostic{"The check is empty; write one such as status == 200", 0, 0});

    Parsed check{.text = text, .kind = kind};
    if (const std::optional<Diagnostic> problem = readSubject(check, rest))
        return std::unexpected(*problem);
    const Word operatorName = takeToken(rest);
    if (const std::optional<Diagnostic> problem = readOperator(check, operatorName))
        return std::unexpected(*problem);
    if (const std::optional<Diagnostic> problem = readValue(check, operatorName, rest))
        return std::unexpected(*problem);
    return Check(std::make_shared<Parsed>(std::move(check)));
}

} // namespace redial
