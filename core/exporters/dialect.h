#pragma once

#include "core/exporters/code_request.h"
#include "core/exporters/code_template.h"

namespace redial {

/// How a language with C's or Python's expressions spells things. `%1` and `%2` are operands.
struct Dialect {
    QStringView comment;
    bool usesCamelCase = true;
    /// Gets a name, and its value.
    QStringView declaration;
    QStringView environment;
    QStringView percentEscaped;
    QStringView jsonEscaped;
    QStringView xmlEscaped;
    QStringView uuid;
    QStringView timestamp;
    /// Of text, and of a file's path.
    QStringView bytes;
    QStringView fileBytes;
    /// Gets a name and a value.
    QStringView header;
    /// For a header's value that is not ASCII, so that it goes out as UTF-8.
    QStringView wideHeader = u"%1";

    QStringView least;
    QStringView most;
    QStringView power;
    QStringView uniform;
    /// Gets the condition, and the two results.
    QStringView choice;
    /// Gets the items.
    QStringView pickedByRetry;
    QStringView statusAmong;
    QStringView statusWithin;
    QStringView either = u" || ";
    QStringView never = u"false";

    /// An expression. A long one has several lines.
    QString text(const CodeText &parts) const;
    /// What every template of such a language is given.
    CodeTemplate templateFor(const CodeRequest &request, const QStringList &gaps) const;

private:
    QString part(const CodePart &part) const;
    QString name(const QString &snakeCase) const;
    QString pieces(const CodeText &body) const;
    QString statusTest(const QList<int> &statuses) const;
    void setPolicy(CodeTemplate &code, const RetryRules &rules) const;
};

/// A string literal that Python, JavaScript and C# all read alike.
QString codeLiteral(const QString &text);
/// In seconds.
QString secondsText(Duration duration);
/// The first and last of each run of five or more, and each other status alone.
QList<std::pair<int, int>> statusRanges(const QList<int> &statuses);

} // namespace redial
