#include "core/exporters/dialect.h"

#include "core/exporters/backoff_code.h"
#include "core/json/json_text.h"

namespace redial {
namespace {

QString optionalSeconds(const std::optional<Duration> &duration)
{
    return duration ? secondsText(*duration) : QString();
}

bool isWide(const CodeText &parts)
{
    return std::ranges::any_of(
        parts, [](const CodePart &part) { return part.text.toUtf8().size() != part.text.size(); });
}

} // namespace

QString codeLiteral(const QString &text)
{
    QString literal;
    for (const QChar c : jsonQuoted(text)) {
        // Some end a line in C#, and others would make the code read as what it is not.
        const bool isUnseen = !c.isPrint() && !c.isSurrogate();
        if (isUnseen || (c.isSpace() && c != u' '))
            literal += u"\\u%1"_s.arg(int{c.unicode()}, 4, 16, QChar(u'0'));
        else
            literal += c;
    }
    return literal;
}

QString secondsText(Duration duration)
{
    return decimalText(toSeconds(duration));
}

QList<std::pair<int, int>> statusRanges(const QList<int> &statuses)
{
    QList<std::pair<int, int>> ranges;
    for (qsizetype first = 0; first < statuses.size();) {
        qsizetype last = first;
        while (last + 1 < statuses.size() && statuses[last + 1] == statuses[last] + 1)
            ++last;
        if (last - first < 4)
            last = first;
        ranges.append({statuses[first], statuses[last]});
        first = last + 1;
    }
    return ranges;
}

QString Dialect::name(const QString &snakeCase) const
{
    QStringList words = snakeCase.split(u'_');
    std::transform(words.begin() + 1, words.end(), words.begin() + 1, capitalized);
    return usesCamelCase ? words.join(QString()) : snakeCase;
}

QString Dialect::part(const CodePart &part) const
{
    if (part.kind == CodePart::Kind::Generated)
        return name(part.text);
    if (part.kind == CodePart::Kind::Environment) {
        const std::array escapes{QStringView(u"%1"), percentEscaped, jsonEscaped, xmlEscaped};
        return escapes.at(static_cast<std::size_t>(part.escape)).arg(environment.arg(part.text));
    }
    // A compiler recurses for each operand.
    constexpr qsizetype MostLines = 200;
    QStringList lines = part.text.count(u'\n') < MostLines ? part.text.split(u'\n') : QStringList{part.text};
    for (qsizetype i = 0; i < lines.size(); ++i)
        lines[i] = codeLiteral(i + 1 < lines.size() ? lines[i] + u'\n' : lines[i]);
    lines.removeAll(u"\"\""_s);
    return lines.join(u"\n+ ");
}

QString Dialect::text(const CodeText &parts) const
{
    QStringList operands;
    for (const CodePart &one : parts)
        operands.append(part(one));
    return operands.isEmpty() ? u"\"\""_s : operands.join(u" + ");
}

QString Dialect::pieces(const CodeText &body) const
{
    QStringList lines;
    for (auto first = body.begin(); first != body.end();) {
        const auto file = std::find_if(first, body.end(),
                                       [](const CodePart &one) { return one.kind == CodePart::Kind::File; });
        if (file != first)
            lines.append(bytes.arg(text({first, file}).replace(u'\n', u"\n    "_s)) + u',');
        if (file != body.end())
            lines.append(fileBytes.arg(codeLiteral(file->text)) + u',');
        first = file == body.end() ? file : file + 1;
    }
    return lines.join(u'\n');
}

QString Dialect::statusTest(const QList<int> &statuses) const
{
    QStringList singles;
    QStringList tests;
    for (const auto &[first, last] : statusRanges(statuses)) {
        if (first == last)
            singles.append(QString::number(first));
        else
            tests.append(statusWithin.arg(QString::number(first), QString::number(last)));
    }
    if (!singles.isEmpty())
        tests.prepend(statusAmong.arg(singles.join(u", ")));
    return tests.isEmpty() ? never.toString() : tests.join(either);
}

void Dialect::setPolicy(CodeTemplate &code, const RetryRules &rules) const
{
    const Policy &policy = rules.policy;
    const BackoffCode backoff = BackoffCode::of(policy, *this);
    QStringList failures;
    for (const FailureKind failure : rules.failures)
        failures.append(codeLiteral(nameOf(FailureNames, failure)));
    code.flag("retries", rules.retries());
    code.set("attempts", policy.attempts ? QString::number(*policy.attempts) : QString());
    code.set("timeout", optionalSeconds(policy.timeout));
    code.set("deadline", optionalSeconds(policy.deadline));
    code.set("limit", optionalSeconds(policy.timeLimit()));
    code.set("delay", backoff.delay);
    code.set("wait", backoff.wait);
    code.flag("remembers", policy.jitter.kind == Jitter::Kind::Decorrelated);
    code.flag("random", !backoff.delay.isEmpty());
    code.set("statuses", statusTest(rules.statuses));
    code.set("hinted", rules.hintedStatuses.isEmpty() ? QString() : statusTest(rules.hintedStatuses));
    code.set("failures", failures.join(u", "));
    code.flag("hints", rules.heedsHints());
    code.flag("floor", policy.hintMode == HintMode::Floor);
    code.flag("skipsZero", policy.skipsZeroHint);
    code.set("longest", optionalSeconds(policy.longestHint));
    code.flag("clamped", policy.longestHint && policy.longHint != LongHint::Stop);
}

CodeTemplate Dialect::templateFor(const CodeRequest &request, const QStringList &gaps) const
{
    CodeTemplate code;
    setPolicy(code, request.rules);
    const QString mark = comment.toString() + u' ';
    code.set("preface", mark + request.preface(gaps).join(u'\n' + mark));

    QStringList lines;
    for (const GeneratedValue &value : request.generated)
        lines.append(
            declaration.arg(name(value.name), value.kind == GeneratedValue::Kind::Uuid ? uuid : timestamp));
    code.set("generated", std::exchange(lines, {}).join(u'\n'));
    for (const CodeRequest::Header &one : request.headers)
        lines.append(header.arg(codeLiteral(one.name),
                                isWide(one.value) ? wideHeader.arg(text(one.value)) : text(one.value)));
    code.set("headers", lines.join(u'\n'));

    code.set("method", codeLiteral(request.method));
    code.set("url", text(request.url));
    code.set("body", request.body.isEmpty() || request.hasFiles() ? QString() : text(request.body));
    code.set("pieces", request.hasFiles() ? pieces(request.body) : QString());
    code.flag("sends", !request.body.isEmpty());
    code.flag("environment", !request.environment.isEmpty());
    code.flag("basic", request.auth == AuthKind::Basic);
    code.flag("digest", request.auth == AuthKind::Digest);
    code.set("user", text(request.user));
    code.set("password", text(request.password));
    code.set("login", text(request.user + CodeText{{.text = u":"_s}} + request.password));
    code.flag("follows", request.followsRedirects);
    code.flag("insecure", !request.verifiesTls);
    code.set("proxy", request.proxy.isEmpty() ? QString() : text(request.proxy));
    return code;
}

} // namespace redial
