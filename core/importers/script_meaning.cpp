#include "core/importers/script_meaning.h"

#include "core/base/text.h"
#include "core/httpfile/spelling.h"
#include "core/importers/collection.h"

#include <QRegularExpression>

namespace redial {
namespace {

using Node = ScriptNode::Kind;

Meaning subjectNamed(const QString &text)
{
    return {Meaning::Kind::Subject, text};
}

Meaning memberOf(const Meaning &object, const ScriptNode &key)
{
    static const QRegularExpression plain(uR"(\A[A-Za-z_]\w*\z)"_s);
    const QString name = key.literalText();
    // No path gives a length.
    if (!object.isJson() || name.isEmpty() || name == u"length" || object.text.size() > 1000)
        return {};
    if (key.isString() && name.contains(plain))
        return subjectNamed(object.text + u'.' + name);
    return subjectNamed(u"%1[%2]"_s.arg(object.text, asLiteral(key.text)));
}

Meaning headerNamed(const ScriptNode &name)
{
    const QString text = name.literalText();
    return text.isEmpty() || firstNonToken(text) >= 0 ? Meaning() : subjectNamed(u"header "_s + text);
}

Meaning existing(const Meaning &subject)
{
    return subject.kind == Meaning::Kind::Subject ? Meaning::of(subject.text + u" exists"_s) : Meaning();
}

Meaning both(Meaning first, const Meaning &second)
{
    if (first.kind != Meaning::Kind::Condition || second.kind != Meaning::Kind::Condition)
        return {};
    first.checks += second.checks;
    first.checks.removeDuplicates();
    return first;
}

Meaning statusFrom(int least, int most)
{
    return {Meaning::Kind::Condition, {}, {u"status >= %1"_s.arg(least), u"status <= %1"_s.arg(most)}};
}

Meaning ofType(const Meaning &subject, const QString &type)
{
    if (!subject.isJson() || (type != u"string" && type != u"number"))
        return {};
    return Meaning::of(subject.text + (type == u"string" ? u" >= \"\""_s : u" > -1e308"_s));
}

Meaning statusAmong(const Meaning &subject, const ScriptNode &list)
{
    static const QRegularExpression statuses(uR"(\A\[\d{3}(,\d{3})*\]\z)"_s);
    if (subject.text != u"status" || list.kind != Node::Literal || !list.text.contains(statuses))
        return {};
    return Meaning::of(u"status matches ^(%1)$"_s.arg(list.text.sliced(1).chopped(1).replace(u',', u'|')));
}

} // namespace

QString ScriptScope::nameIn(const ScriptNode &node)
{
    const QString name = node.dotted();
    return node.kind == Node::Name || name.startsWith(u"tests.") ? name : QString();
}

Meaning ScriptScope::meaningOf(const ScriptNode &node) const
{
    static const QHash<QString, QString> Subjects{{"pm.response.code", "status"},
                                                  {"responseCode.code", "status"},
                                                  {"pm.response.responseTime", "duration"},
                                                  {"responseTime", "duration"},
                                                  {"responseBody", "body"}};
    if (const auto bound = m_variables.constFind(nameIn(node)); bound != m_variables.constEnd())
        return *bound;
    if (const QString subject = Subjects.value(node.dotted()); !subject.isEmpty())
        return subjectNamed(subject);
    switch (node.kind) {
    case Node::Literal: return {Meaning::Kind::Value, asLiteral(node.text)};
    case Node::Member: return ofMember(node);
    case Node::Call: return ofCall(node);
    case Node::Binary: return ofBinary(node);
    default: return {};
    }
}

Meaning ScriptScope::ofMember(const ScriptNode &node) const
{
    if (node.parts[0].dotted() == u"responseHeaders")
        return headerNamed(node.parts[1]);
    return memberOf(meaningOf(node.parts[0]), node.parts[1]);
}

Meaning ScriptScope::ofCall(const ScriptNode &node) const
{
    static const QRegularExpression getter(
        uR"(\A(pm\.(environment|globals|variables|collectionVariables)\.get|postman\.get(Environment|Global)Variable)\z)"_s);
    const QString function = node.parts[0].dotted();
    if (node.parts.size() == 1 && (function == u"pm.response.json" || function == u"pm.response.text"))
        return subjectNamed(function.endsWith(u"json") ? u"$"_s : u"body"_s);
    if (node.parts.size() != 2)
        return {};
    const ScriptNode &argument = node.parts[1];
    if (function == u"JSON.parse")
        return meaningOf(argument).text == u"body" ? subjectNamed(u"$"_s) : Meaning();
    if (function == u"pm.response.headers.get" || function == u"postman.getResponseHeader")
        return headerNamed(argument);
    if (function == u"pm.response.headers.has")
        return existing(headerNamed(argument));
    if (function.contains(getter) && argument.isString()
        && variableName(argument.literalText()) == argument.literalText()
        && !m_captured.contains(argument.literalText()))
        return {Meaning::Kind::Value, u"{{%1}}"_s.arg(argument.literalText())};
    if (function == u"parseInt" || function == u"Number") {
        const Meaning inner = meaningOf(argument);
        return inner.text.startsWith(u"{{") ? inner : Meaning();
    }
    return node.parts[0].kind == Node::Member ? ofMethod(node) : Meaning();
}

Meaning ScriptScope::ofMethod(const ScriptNode &node) const
{
    const ScriptNode &object = node.parts[0].parts[0];
    const QString method = node.parts[0].parts[1].literalText();
    const ScriptNode &argument = node.parts[1];
    if (method == u"test" && object.kind == Node::Regex)
        return compared(meaningOf(argument), u"matches"_s, object);
    if (method == u"hasOwnProperty")
        return existing(object.dotted() == u"responseHeaders" ? headerNamed(argument)
                                                              : memberOf(meaningOf(object), argument));
    return method == u"has" || method == u"includes" ? compared(meaningOf(object), u"contains"_s, argument)
                                                     : Meaning();
}

Meaning ScriptScope::ofBinary(const ScriptNode &node) const
{
    static const QRegularExpression oneStatus(uR"(\Astatus (?:== |matches \^\()([\d|]+)(\)\$)?\z)"_s);
    const Meaning left = meaningOf(node.parts[0]);
    if (node.text == u"&&")
        return both(left, meaningOf(node.parts[1]));
    if (node.text == u"||") {
        if (node.parts[1].text == u"{}" || node.parts[1].text == u"[]")
            return left;
        const QString first = oneStatus.match(left.checks.join(u'\n')).captured(1);
        const QString second = oneStatus.match(meaningOf(node.parts[1]).checks.join(u'\n')).captured(1);
        return first.isEmpty() || second.isEmpty()
                   ? Meaning()
                   : Meaning::of(u"status matches ^(%1|%2)$"_s.arg(first, second));
    }
    if (node.text.startsWith(u"!=") && node.parts[1].dotted() == u"undefined")
        return existing(left);
    // Loosely, 7 equals "7".
    if (node.text == u"==" && left.isJson() && parseCount(node.parts[1].literalText()))
        return Meaning::of(u"%1 matches ^%2$"_s.arg(left.text, node.parts[1].literalText()));
    return node.text == u"=" ? Meaning() : compared(left, node.text.left(2), node.parts[1]);
}

Meaning ScriptScope::compared(const Meaning &subject, const QString &sign, const ScriptNode &value) const
{
    const Meaning given = value.kind == Node::Regex && sign == u"matches"
                              ? Meaning{Meaning::Kind::Value, asLiteral(inQuotes(value.text))}
                              : meaningOf(value);
    if (subject.kind != Meaning::Kind::Subject || given.kind != Meaning::Kind::Value)
        return {};
    // A variable is text here, and may have been a string or a number there.
    if (sign == u"==" && subject.isJson() && given.text.startsWith(u"{{"))
        return Meaning::of(u"%1 matches ^%2$"_s.arg(subject.text, given.text));
    return Meaning::of(
        u"%1 %2 %3%4"_s.arg(subject.text, sign, given.text, subject.text == u"duration" ? u"ms" : u""));
}

Meaning ScriptScope::assertionIn(const ScriptNode &node) const
{
    static const QStringList Fillers{"to",  "be",   "been", "is", "that", "which", "and",
                                     "has", "have", "with", "at", "deep", "own"};
    QList<Link> links;
    const ScriptNode *start = &node;
    const auto isStart = [&start] {
        return start->dotted() == u"pm.response"
               || (start->kind == Node::Call && start->parts[0].dotted() == u"pm.expect");
    };
    while (!isStart()) {
        const bool isCall = start->kind == Node::Call;
        const ScriptNode &member = isCall ? start->parts[0] : *start;
        if (member.kind != Node::Member)
            return {};
        links.prepend({member.parts[1].literalText(),
                       {isCall ? start->parts.begin() + 1 : start->parts.end(), start->parts.end()}});
        start = member.parts.data();
    }
    const bool isOfResponse = start->kind != Node::Call;
    Meaning subject = start->parts.size() > 1 && !isOfResponse ? meaningOf(start->parts[1]) : Meaning();
    Meaning all{Meaning::Kind::Condition};
    bool isNegated = false;
    for (const Link &link : std::as_const(links)) {
        isNegated |= link.word == u"not";
        if (link.word == u"not" || Fillers.contains(link.word))
            continue;
        if (isOfResponse && isNegated)
            return {};
        all = both(all, isOfResponse ? ofResponse(link) : ofExpectation(subject, link, isNegated));
    }
    return all.checks.isEmpty() ? Meaning() : all;
}

Meaning ScriptScope::ofExpectation(Meaning &subject, const Link &link, bool isNegated) const
{
    static const QHash<QString, QString> Signs{{"eql", "=="},
                                               {"equal", "=="},
                                               {"equals", "=="},
                                               {"eq", "=="},
                                               {"above", ">"},
                                               {"gt", ">"},
                                               {"greaterThan", ">"},
                                               {"below", "<"},
                                               {"lt", "<"},
                                               {"lessThan", "<"},
                                               {"least", ">="},
                                               {"gte", ">="},
                                               {"most", "<="},
                                               {"lte", "<="},
                                               {"match", "matches"},
                                               {"include", "contains"},
                                               {"includes", "contains"},
                                               {"contain", "contains"},
                                               {"contains", "contains"}};
    const QString &word = link.word;
    const bool isConstant = word == u"true" || word == u"false" || word == u"null";
    const QString sign = isConstant ? u"=="_s : Signs.value(word);
    const ScriptNode argument = link.arguments.empty()
                                    ? ScriptNode{isConstant ? Node::Literal : Node::Unknown, word}
                                    : link.arguments[0];
    if (isNegated && word == u"undefined")
        return existing(subject);
    if (isNegated)
        return sign == u"==" ? compared(subject, u"!="_s, argument) : Meaning();
    if (subject.kind == Meaning::Kind::Condition)
        return sign == u"==" && argument.text == u"true" ? subject : Meaning();
    // With an object, chai looks for some of its members.
    if (!sign.isEmpty())
        return sign == u"contains" && argument.text.startsWith(u'{') ? Meaning()
                                                                     : compared(subject, sign, argument);
    return ofTrait(subject, link, argument);
}

Meaning ScriptScope::ofTrait(Meaning &subject, const Link &link, const ScriptNode &argument) const
{
    const QString &word = link.word;
    if (word == u"property") {
        subject = memberOf(subject, argument);
        return link.arguments.size() > 1 ? compared(subject, u"=="_s, link.arguments[1]) : existing(subject);
    }
    if (word == u"within" && link.arguments.size() == 2)
        return both(compared(subject, u">="_s, argument), compared(subject, u"<="_s, link.arguments[1]));
    if (word == u"a" || word == u"an")
        return ofType(subject, argument.literalText());
    if (word == u"oneOf")
        return statusAmong(subject, argument);
    if (word != u"exist")
        return {};
    return subject.isJson() ? Meaning::of(subject.text + u" != null"_s) : existing(subject);
}

Meaning ScriptScope::ofResponse(const Link &link) const
{
    static const QHash<QString, int> Statuses{{"ok", 200},           {"accepted", 202},  {"badRequest", 400},
                                              {"unauthorized", 401}, {"forbidden", 403}, {"notFound", 404},
                                              {"rateLimited", 429}};
    static const QHash<QString, int> Classes{
        {"success", 200}, {"redirection", 300}, {"clientError", 400}, {"serverError", 500}};
    const QString &word = link.word;
    if (Statuses.contains(word))
        return Meaning::of(u"status == %1"_s.arg(Statuses[word]));
    if (Classes.contains(word))
        return statusFrom(Classes[word], Classes[word] + 99);
    if (link.arguments.empty() && (word == u"json" || word == u"jsonBody"))
        return Meaning::of(u"$ exists"_s);
    if (link.arguments.empty())
        return word == u"withBody" || word == u"body" ? Meaning::of(u"body exists"_s) : Meaning();

    const ScriptNode &first = link.arguments[0];
    if (word == u"status")
        return first.isString() ? Meaning() : compared(subjectNamed(word), u"=="_s, first);
    if (word == u"body")
        return compared(subjectNamed(word), first.kind == Node::Regex ? u"matches"_s : u"=="_s, first);
    Meaning subject = word == u"header" ? headerNamed(first) : Meaning();
    if (word == u"jsonBody" && first.isString())
        subject = subjectNamed(u"$."_s + asLiteral(first.literalText()));
    return link.arguments.size() > 1 ? compared(subject, u"=="_s, link.arguments[1]) : existing(subject);
}

} // namespace redial
