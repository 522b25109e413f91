#include "core/json/json_path_parser.h"

#include "core/json/json_path.h"
#include "core/json/json_path_scanner.h"

#include <QScopedValueRollback>

namespace redial::jsonpath {
namespace {

using Kind = Expression::Kind;

constexpr auto FunctionNames = std::to_array<Named<Kind>>({
    {Kind::Length, u"length"},
    {Kind::Count, u"count"},
    {Kind::Match, u"match"},
    {Kind::Search, u"search"},
    {Kind::Value, u"value"},
});

bool givesOnlyValue(Kind kind)
{
    return kind == Kind::Literal || kind == Kind::Length || kind == Kind::Count || kind == Kind::Value;
}

Expression enclosing(Kind kind, Expression first)
{
    Expression result{.kind = kind, .start = first.start};
    result.operands.push_back(std::move(first));
    return result;
}

/// Recursive descent, with a method for each rule of the RFC's grammar.
class Parser : public Scanner
{
public:
    using Scanner::Scanner;

    Query query()
    {
        Query result{.isRelative = take(u"@")};
        if (!result.isRelative)
            expect(u"$");
        while (std::optional<Segment> next = segment())
            result.segments.push_back(std::move(*next));
        return result;
    }

private:
    void expect(QStringView token)
    {
        if (!take(token))
            fail(u"The path needs %1 here"_s.arg(token));
    }

    std::optional<Segment> segment()
    {
        const qsizetype start = position();
        skipSpace();
        const bool isDescendant = take(u"..");
        if (take(u"["))
            return Segment{isDescendant, bracketedSelectors()};
        if (isDescendant || take(u"."))
            return Segment{isDescendant, {shorthandSelector()}};
        rewind(start);
        return std::nullopt;
    }

    Selector shorthandSelector()
    {
        if (take(u"*"))
            return Wildcard{};
        const qsizetype start = position();
        const QStringView name = takeName();
        if (name.isEmpty())
            fail("A name or * must follow the dot; write an index as [0] and an unusual name as ['a name']");
        if (take(u"-")) {
            takeName();
            fail("A name with a hyphen needs brackets in place of the dot, as in ['user-id']", start);
        }
        return Name{name.toUtf8().toStdString()};
    }

    std::vector<Selector> bracketedSelectors()
    {
        std::vector<Selector> selectors;
        skipSpace();
        do
            selectors.push_back(selector());
        while (takeSpaced(u","));
        skipSpace();
        expect(u"]");
        return selectors;
    }

    Selector selector()
    {
        if (take(u"*"))
            return Wildcard{};
        if (const std::optional<QByteArray> name = takeString())
            return Name{name->toStdString()};
        if (takeSpaced(u"?"))
            return Filter{std::make_shared<Expression>(asTest(disjunction()))};

        const std::optional<qint64> start = takeInteger();
        if (takeSpaced(u":")) {
            const std::optional<qint64> end = takeInteger();
            return Slice{start, end, takeSpaced(u":") ? takeInteger().value_or(1) : 1};
        }
        if (!start)
            fail("The brackets need a 'name' in quotes, an index, a slice, * or a ?filter");
        return Index{start.value_or(0)};
    }

    /// Every cycle of the grammar passes through here.
    Expression disjunction()
    {
        const QScopedValueRollback nested(m_depth, m_depth + 1);
        if (m_depth > JsonPath::DeepestNesting)
            fail(u"The path is nested more than %1 deep; simplify it"_s.arg(JsonPath::DeepestNesting));
        return problem() ? Expression() : chain(Kind::Or, u"||", &Parser::conjunction);
    }

    Expression conjunction() { return chain(Kind::And, u"&&", &Parser::basicExpression); }

    Expression chain(Kind kind, QStringView sign, Expression (Parser::*link)())
    {
        Expression first = (this->*link)();
        if (!comesNext(sign))
            return first;
        Expression result = enclosing(kind, asTest(std::move(first)));
        while (takeSpaced(sign))
            result.operands.push_back(asTest((this->*link)()));
        return result;
    }

    Expression basicExpression()
    {
        if (takeSpaced(u"!"))
            return enclosing(Kind::Not, asTest(primary()));
        Expression left = primary();
        for (const Named<Comparison> &sign : ComparisonSigns) {
            if (!comesNext(sign.name))
                continue;
            Expression result = enclosing(Kind::Compare, asValue(std::move(left)));
            takeSpaced(sign.name);
            result.comparison = sign.value;
            result.operands.push_back(asValue(primary()));
            return result;
        }
        if (takeSpaced(u"="))
            fail("Compare with ==, or use match() or search() for a pattern", left.start);
        return left;
    }

    Expression primary()
    {
        const qsizetype start = position();
        if (takeSpaced(u"(")) {
            // Parentheses make a test of whatever they hold.
            Expression group = enclosing(Kind::And, asTest(disjunction()));
            skipSpace();
            expect(u")");
            return group;
        }
        if (peek() == u'@' || peek() == u'$')
            return {.kind = Kind::Query, .query = query(), .start = start};
        if (std::optional<JsonDocument> literal = takeLiteral())
            return {.literal = std::move(literal), .start = start};
        return functionCall();
    }

    Expression functionCall()
    {
        Expression call{.start = position()};
        const QStringView name = takeName();
        call.kind = valueOf(FunctionNames, name).value_or(Kind::Literal);
        if (name.isEmpty() || peek() != u'(') {
            fail("The filter needs @.name, 'text' in quotes, a number or a function here", call.start);
        } else if (name != nameOf(FunctionNames, call.kind)) {
            fail(
                u"Unknown function \"%1\"; %2"_s.arg(excerpt(name), suggestion(name, namesOf(FunctionNames))),
                call.start);
        }
        takeSpaced(u"(");
        const bool takesNodes = call.kind == Kind::Count || call.kind == Kind::Value;
        do
            call.operands.push_back(takesNodes ? asNodes(disjunction()) : asValue(disjunction()));
        while (takeSpaced(u","));
        skipSpace();
        expect(u")");

        const int arity = call.kind == Kind::Match || call.kind == Kind::Search ? 2 : 1;
        if (std::ssize(call.operands) != arity)
            fail(u"%1() takes %2"_s.arg(name, counted(arity, u"argument")), call.start);
        return call;
    }

    Expression asTest(Expression expression)
    {
        if (givesOnlyValue(expression.kind))
            fail("A value is not a test; compare it with something, as in > 0", expression.start);
        return expression;
    }

    Expression asValue(Expression expression)
    {
        if (expression.kind == Kind::Query && !expression.query.isSingular())
            fail("This can select several values; use only names and indices, or value()", expression.start);
        else if (expression.kind != Kind::Query && !givesOnlyValue(expression.kind))
            fail("A test is not a value; use it on its own, or after !", expression.start);
        return expression;
    }

    Expression asNodes(Expression expression)
    {
        if (expression.kind != Kind::Query)
            fail("This function needs a path, such as @.*", expression.start);
        return expression;
    }

    int m_depth = 0;
};

} // namespace

Result<Query> takeQuery(Word &text)
{
    Parser parser(text);
    if (parser.peek() != u'$')
        parser.fail("A path starts with $, as in $.name");
    Query query = parser.query();
    if (parser.problem())
        return std::unexpected(*parser.problem());
    text = parser.rest();
    return query;
}

} // namespace redial::jsonpath
