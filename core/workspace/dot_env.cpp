#include "core/workspace/dot_env.h"

#include "core/base/text.h"
#include "core/workspace/file_reading.h"

#include <QRegularExpression>

namespace redial {
namespace {

/// The position of the quote that closes the one that the text starts with, or -1.
qsizetype closingQuoteIn(QStringView text)
{
    const QChar quote = text.front();
    for (qsizetype i = 1; i < text.size(); ++i) {
        if (text[i] == quote)
            return i;
        if (text[i] == u'\\' && quote == u'"')
            ++i;
    }
    return -1;
}

QString withoutDotEnvEscapes(QStringView text)
{
    constexpr QStringView Letters = u"nrt\"\\$";
    constexpr QStringView Meanings = u"\n\r\t\"\\$";
    QString value;
    for (qsizetype i = 0; i < text.size(); ++i) {
        const qsizetype escape = text[i] == u'\\' ? Letters.indexOf(text[i + 1]) : -1;
        value += escape < 0 ? text[i] : Meanings[escape];
        i += escape < 0 ? 0 : 1;
    }
    return value;
}

QStringView firstLineOf(QStringView text)
{
    return text.first(text.indexOf(u'\n'));
}

/// Leaves `rest` within the value's last line. Empty if its quotes are wrong.
std::optional<QString> takeDotEnvValue(QStringView &rest)
{
    const QStringView line = firstLineOf(rest);
    const QStringView bare = line.trimmed();
    if (bare.isEmpty() || !QStringView(u"\"'`").contains(bare.front())) {
        static const QRegularExpression comment(u"[ \\t]#"_s);
        return line.left(line.indexOf(comment)).trimmed().toString();
    }
    const QStringView quoted = rest.sliced(bare.begin() - rest.begin());
    const qsizetype end = closingQuoteIn(quoted);
    if (end < 0)
        return std::nullopt;
    const QStringView after = firstLineOf(quoted.sliced(end + 1)).trimmed();
    if (!after.isEmpty() && !after.startsWith(u'#'))
        return std::nullopt;
    rest = quoted.sliced(end);
    const QStringView inside = quoted.sliced(1, end - 1);
    return quoted.front() == u'"' ? withoutDotEnvEscapes(inside) : inside.toString();
}

} // namespace

DotEnv DotEnv::parse(QString text)
{
    static const QRegularExpression assignment(uR"(^\s*(?:export\s+)?([\w.-]+)\s*=)"_s,
                                               QRegularExpression::UseUnicodePropertiesOption);
    text.replace(u"\r\n"_s, u"\n"_s).replace(u'\r', u'\n').append(u'\n');

    DotEnv file;
    int number = 1;
    for (QStringView rest = text; !rest.isEmpty();) {
        const QStringView start = rest;
        const QString line = firstLineOf(rest).toString();
        const QRegularExpressionMatch match = assignment.match(line);
        rest = rest.sliced(match.capturedLength());
        if (const std::optional<QString> value = match.hasMatch() ? takeDotEnvValue(rest) : std::nullopt)
            file.variables.append({match.captured(1), *value, true});
        else if (const QString words = line.trimmed(); !words.isEmpty() && !words.startsWith(u'#'))
            file.unreadLines.append(number);
        rest = rest.sliced(rest.indexOf(u'\n') + 1);
        number += static_cast<int>(start.chopped(rest.size()).count(u'\n'));
    }
    return file;
}

Result<DotEnv> DotEnv::read(const QString &path)
{
    const Result<QByteArray> bytes = readWholeFile(path, LargestEnvironmentFile);
    if (!bytes)
        return std::unexpected(bytes.error());
    const Result<QString> text = decodeText(*bytes);
    if (!text)
        return std::unexpected(Diagnostic{u"%1 %2"_s.arg(excerpt(path, 200), text.error().message)});
    return parse(*text);
}

} // namespace redial
