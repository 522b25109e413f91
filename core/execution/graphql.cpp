#include "core/execution/graphql.h"

#include "core/base/text.h"
#include "core/json/json_document.h"
#include "core/json/json_text.h"

#include <QRegularExpression>

namespace redial {
namespace {

/// The position of the last character of the comment or string that starts here.
qsizetype endOfGraphQlText(QStringView text, qsizetype start)
{
    const bool isComment = text[start] == u'#';
    const QStringView quotes = text.sliced(start).startsWith(u"\"\"\"") ? u"\"\"\"" : u"\"";
    const QStringView close = isComment ? u"\n" : quotes;
    qsizetype i = start + close.size();
    while (i < text.size() && !text.sliced(i).startsWith(close))
        i += text[i] == u'\\' && !isComment ? 2 : 1;
    return i + close.size() - 1;
}

/// Only a lone query may start with a brace, so one that follows a definition starts the variables.
qsizetype startOfVariables(QStringView text)
{
    qsizetype depth = 0;
    QChar previous;
    for (qsizetype i = 0; i < text.size(); ++i) {
        const QChar c = text[i];
        if (c == u'#' || c == u'"') {
            i = endOfGraphQlText(text, i);
        } else if (c == u'{' && depth == 0 && previous == u'}') {
            return i;
        } else if (!c.isSpace()) {
            depth += (c == u'{' ? 1 : 0) - (c == u'}' ? 1 : 0);
            previous = c;
        }
    }
    return text.size();
}

} // namespace

Result<QString> graphQlBody(const QString &text)
{
    const qsizetype split = startOfVariables(text);
    const QString query = text.first(split).trimmed();
    const QString variables = text.sliced(split).trimmed();
    if (query.isEmpty())
        return std::unexpected(Diagnostic{"The GraphQL request has no query; write one after a blank line"});

    QString body = u"{\"query\":"_s + jsonQuoted(query);
    static const QRegularExpression operation(uR"(^(?:query|mutation|subscription)\s+(\w+))"_s,
                                              QRegularExpression::MultilineOption);
    if (const QRegularExpressionMatch match = operation.match(query); match.hasMatch())
        body += u",\"operationName\":"_s + jsonQuoted(match.captured(1));
    if (variables.isEmpty())
        return body + u'}';
    if (const Result<JsonDocument> json = JsonDocument::parse(variables.toUtf8()); !json)
        return std::unexpected(
            Diagnostic{u"The GraphQL variables are not JSON: %1"_s.arg(json.error().message)});
    return body + u",\"variables\":"_s + variables + u'}';
}

} // namespace redial
