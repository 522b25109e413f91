#include "core/importers/script_syntax.h"

#include "core/base/text.h"
#include "core/httpfile/spelling.h"
#include "core/json/json_format.h"

#include <QRegularExpression>
#include <QScopedValueRollback>

namespace redial {
namespace {

using NodeKind = ScriptNode::Kind;

struct ScriptToken {
    /// Unknown stands for a sign.
    NodeKind kind = NodeKind::Unknown;
    QString text;
    bool startsLine = false;
};

/// Empty if it has an escape that JSON lacks, or is a template with something to fill in.
QString stringAsJson(const QString &written)
{
    QString json(u'"');
    for (qsizetype at = 1; at + 1 < written.size(); ++at) {
        const bool isEscaped = written[at] == u'\\';
        const QChar c = written[isEscaped ? ++at : at];
        if (c == u'"' || (isEscaped && c != u'\'' && c != u'`'))
            json += u'\\';
        json += c;
    }
    json += u'"';
    return (written.startsWith(u'`') && written.contains(u"${")) || !isJson(json.toUtf8()) ? QString() : json;
}

ScriptToken tokenOf(const QRegularExpressionMatch &match)
{
    const QString text = match.captured();
    if (match.hasCaptured(u"string")) {
        const QString json = stringAsJson(text);
        return {json.isEmpty() ? NodeKind::Unknown : NodeKind::Literal, json.isEmpty() ? u"`"_s : json};
    }
    if (match.hasCaptured(u"number") || text == u"true" || text == u"false" || text == u"null")
        return {NodeKind::Literal, text};
    return {match.hasCaptured(u"name") ? NodeKind::Name : NodeKind::Unknown, text};
}

std::vector<ScriptToken> scriptTokens(const QString &source)
{
    static const QRegularExpression token(
        uR"re((?<gap>\s++|//[^\n]*+|/\*.*?(?:\*/|\z))|(?<name>[\p{L}_$][\w$]*+)|(?<number>\d++(?:\.\d++)?))re"
        uR"re(|(?<string>"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'|`(?:[^`\\]++|\\.)*+`))re"
        uR"re(|[=!]==?|[<>]=|=>|&&|\|\||\?\.|.)re"_s,
        QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression regex(
        uR"re(/((?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*+\])++)/([a-z]*))re"_s);
    constexpr auto Here =
        QRegularExpression::AnchorAtOffsetMatchOption | QRegularExpression::DontCheckSubjectStringMatchOption;
    std::vector<ScriptToken> tokens;
    bool startsLine = true;
    for (qsizetype at = 0; at < source.size();) {
        QRegularExpressionMatch match = token.match(source, at, QRegularExpression::NormalMatch, Here);
        if (!match.hasMatch())
            return {{}};
        at = match.capturedEnd();
        if (match.hasCaptured(u"gap")) {
            startsLine |= match.capturedView().contains(u'\n');
            continue;
        }
        ScriptToken next = tokenOf(match);
        const bool followsSign =
            tokens.empty()
            || (tokens.back().kind == NodeKind::Unknown && !u")]"_s.contains(tokens.back().text));
        match = next.text == u"/" && followsSign
                    ? regex.match(source, at - 1, QRegularExpression::NormalMatch, Here)
                    : QRegularExpressionMatch();
        if (match.hasMatch()) {
            const QString flags = match.captured(2).remove(u'g').remove(u'u');
            next = {NodeKind::Regex, (flags.isEmpty() ? flags : u"(?%1)"_s.arg(flags)) + match.captured(1)};
            at = match.capturedEnd();
        }
        next.startsLine = std::exchange(startsLine, false);
        tokens.push_back(next);
    }
    return tokens;
}

class ScriptParser
{
public:
    explicit ScriptParser(const QString &source) : m_tokens(scriptTokens(source)) {}

    ScriptNode script()
    {
        ScriptNode all{NodeKind::Block};
        while (m_at < m_tokens.size())
            all.parts.push_back(statement());
        return all;
    }

private:
    /// Of the tree, in which a chain of members is as deep as it is long.
    static constexpr int Deepest = 200;

    const ScriptToken &peek(std::size_t ahead = 0) const
    {
        static const ScriptToken end{NodeKind::Unknown, {}, true};
        return m_at + ahead < m_tokens.size() ? m_tokens[m_at + ahead] : end;
    }
    bool isAt(QStringView text, std::size_t ahead = 0) const
    {
        return peek(ahead).kind != NodeKind::Regex && peek(ahead).text == text;
    }
    bool takeIf(QStringView text)
    {
        const bool found = isAt(text);
        m_at += found ? 1 : 0;
        return found;
    }
    void expect(QStringView text) { m_hasFailed |= !takeIf(text); }
    bool goesOn() const { return !m_hasFailed && m_at < m_tokens.size(); }
    bool deepen()
    {
        m_hasFailed |= ++m_depth > Deepest;
        return !m_hasFailed;
    }

    ScriptNode statement()
    {
        const QScopedValueRollback depth(m_depth);
        const std::size_t start = m_at;
        if (takeIf(u";"))
            return {NodeKind::Block};
        ScriptNode node = deepen() ? bareStatement() : ScriptNode();
        const bool hasEnded = node.kind == NodeKind::If || node.kind == NodeKind::Block || takeIf(u";")
                              || isAt(u"}") || peek().startsLine;
        if (!std::exchange(m_hasFailed, false) && hasEnded)
            return node;
        m_at = start;
        skipStatement();
        QStringList names;
        for (std::size_t at = start; at < m_at; ++at)
            names.append(m_tokens[at].kind == NodeKind::Name ? m_tokens[at].text : QString());
        return {NodeKind::Unknown, names.join(u' ')};
    }

    ScriptNode bareStatement()
    {
        if (isAt(u"{"))
            return block();
        if (takeIf(u"if")) {
            ScriptNode choice{NodeKind::If};
            expect(u"(");
            choice.parts.push_back(expression());
            expect(u")");
            if (goesOn())
                choice.parts.push_back(statement());
            if (goesOn() && takeIf(u"else"))
                choice.parts.push_back(statement());
            m_hasFailed |= choice.parts.size() < 2;
            return choice;
        }
        // A function that is only declared does not run.
        m_hasFailed |= isAt(u"function") || isAt(u"return");
        const QString keyword = isAt(u"const") ? u"let"_s : peek().text;
        if (keyword != u"var" && keyword != u"let")
            return expression();
        ++m_at;
        ScriptNode node = expression();
        if (node.kind == NodeKind::Name)
            node = joined(NodeKind::Binary, std::move(node), {NodeKind::Literal, u"null"_s});
        m_hasFailed |= node.kind != NodeKind::Binary;
        node.text = keyword;
        return node;
    }

    void skipStatement()
    {
        for (int open = 0; m_at < m_tokens.size();) {
            open += isAt(u"(") || isAt(u"[") || isAt(u"{") ? 1 : 0;
            open -= isAt(u")") || isAt(u"]") || isAt(u"}") ? 1 : 0;
            const bool isEnd = isAt(u";");
            const bool mayEnd = peek().kind != NodeKind::Unknown || isAt(u"}") || isAt(u"]");
            const bool endsCall = isAt(u")") && peek(1).kind == NodeKind::Name;
            ++m_at;
            const bool endsLine = (mayEnd || endsCall) && peek().startsLine && peek().kind == NodeKind::Name;
            if (open <= 0 && (isEnd || isAt(u"}") || endsLine) && !isAt(u"else"))
                return;
        }
    }

    ScriptNode block()
    {
        ScriptNode all{NodeKind::Block};
        expect(u"{");
        while (goesOn() && !isAt(u"}"))
            all.parts.push_back(statement());
        expect(u"}");
        return all;
    }

    ScriptNode expression(qsizetype level = 0)
    {
        static const QList<QStringList> Levels{
            {"="}, {"||"}, {"&&"}, {"===", "==", "!==", "!=", "<", "<=", ">", ">="}};
        if (level == Levels.size())
            return operand();
        const QScopedValueRollback depth(m_depth);
        ScriptNode left = expression(level + 1);
        while (peek().kind == NodeKind::Unknown && Levels[level].contains(peek().text) && deepen()) {
            const QString sign = m_tokens[m_at++].text;
            left = joined(NodeKind::Binary, std::move(left), expression(level + 1));
            left.text = sign;
        }
        return left;
    }

    static ScriptNode joined(NodeKind kind, ScriptNode first, ScriptNode second)
    {
        ScriptNode node{kind};
        node.parts.push_back(std::move(first));
        node.parts.push_back(std::move(second));
        return node;
    }

    ScriptNode operand()
    {
        const QScopedValueRollback depth(m_depth);
        if (!deepen())
            return {};
        if (takeIf(u"!"))
            return {NodeKind::Not, {}, {operand()}};
        ScriptNode node = primary();
        while (goesOn() && (isAt(u".") || isAt(u"?.") || isAt(u"[") || isAt(u"(")) && deepen()) {
            if (takeIf(u"[")) {
                node = joined(NodeKind::Member, std::move(node), expression());
                expect(u"]");
            } else if (takeIf(u"(")) {
                std::vector<ScriptNode> arguments = listUpTo(u")");
                arguments.insert(arguments.begin(), std::move(node));
                node = {NodeKind::Call, {}, std::move(arguments)};
            } else {
                node = joined(NodeKind::Member, std::move(node), {NodeKind::Literal, inQuotes(peek(1).text)});
                m_at += 2;
            }
        }
        return node;
    }

    std::vector<ScriptNode> listUpTo(QStringView closer)
    {
        std::vector<ScriptNode> items;
        while (goesOn() && !isAt(closer)) {
            items.push_back(expression());
            if (!isAt(closer))
                expect(u",");
        }
        expect(closer);
        return items;
    }

    ScriptNode primary()
    {
        if (takeIf(u"function") || (isAt(u"(") && isAt(u")", 1))) {
            expect(u"(");
            expect(u")");
            return takeIf(u"=>") && !isAt(u"{") ? ScriptNode{NodeKind::Block, {}, {expression()}} : block();
        }
        if (takeIf(u"(")) {
            ScriptNode inner = expression();
            expect(u")");
            return inner;
        }
        if (isAt(u"[") || isAt(u"{"))
            return container();
        const bool isNegative =
            peek(1).kind == NodeKind::Literal && peek(1).text.front().isDigit() && takeIf(u"-");
        const ScriptToken &token = peek();
        m_hasFailed |= token.kind == NodeKind::Unknown;
        ++m_at;
        return {token.kind, isNegative ? u'-' + token.text : token.text};
    }

    /// An array or object, if it holds only literals.
    ScriptNode container()
    {
        const bool isObject = takeIf(u"{") || !takeIf(u"[");
        const QStringView closer = isObject ? u"}" : u"]";
        QStringList items;
        while (goesOn() && !isAt(closer)) {
            QString key;
            if (isObject) {
                key = (peek().text.startsWith(u'"') ? peek().text : inQuotes(peek().text)) + u':';
                ++m_at;
                expect(u":");
            }
            const ScriptNode value = expression();
            m_hasFailed |= value.kind != NodeKind::Literal;
            items.append(key + value.text);
            if (!isAt(closer))
                expect(u",");
        }
        expect(closer);
        return {NodeKind::Literal, (isObject ? u"{%1}"_s : u"[%1]"_s).arg(items.join(u','))};
    }

    std::vector<ScriptToken> m_tokens;
    std::size_t m_at = 0;
    int m_depth = 0;
    bool m_hasFailed = false;
};

} // namespace

QString ScriptNode::dotted() const
{
    if (kind != Kind::Member)
        return kind == Kind::Name ? text : QString();
    const QString object = parts[0].dotted();
    return object.isEmpty() || !parts[1].isString() ? QString() : object + u'.' + parts[1].literalText();
}

QString ScriptNode::literalText() const
{
    return kind == Kind::Literal ? readValue(text) : QString();
}

ScriptNode parseScript(const QString &source)
{
    constexpr qsizetype LongestRead = 1 << 20;
    if (source.size() > LongestRead || !source.isValidUtf16())
        return {ScriptNode::Kind::Block, {}, {{}}};
    return ScriptParser(source).script();
}

} // namespace redial
