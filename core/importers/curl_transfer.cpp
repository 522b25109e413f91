#include "core/importers/curl_transfer.h"

#include <QRegularExpression>

namespace redial {

CurlTransfer::CurlTransfer(QList<CurlOption> options, const ShellCommand &command, Collection &collection)
    : m_options(std::move(options)), m_command(command), m_collection(collection)
{
}

bool CurlTransfer::flag(const QByteArray &name)
{
    const QList<CurlOption> mentions = all({name});
    return !mentions.isEmpty() && !mentions.last().isNegated;
}

std::optional<QByteArray> CurlTransfer::value(const QByteArray &name)
{
    const QList<CurlOption> mentions = all({name});
    return mentions.isEmpty() ? std::nullopt : std::optional(mentions.last().value);
}

QList<CurlOption> CurlTransfer::all(const QByteArrayList &names)
{
    for (const QByteArray &name : names)
        m_taken.insert(name);
    QList<CurlOption> found;
    std::ranges::copy_if(m_options, std::back_inserter(found),
                         [&names](const CurlOption &option) { return names.contains(option.name); });
    return found;
}

void CurlTransfer::reportRest()
{
    for (const CurlOption &option : std::as_const(m_options)) {
        if (!m_taken.contains(option.name) && !option.isNegated)
            note(u"--%1 has no counterpart, and was left out"_s.arg(QLatin1StringView(option.name)));
    }
}

void CurlTransfer::note(const QString &message)
{
    if (!m_noted.contains(message))
        m_collection.note(u"line %1"_s.arg(m_command.line), message);
    m_noted.insert(message);
}

QString CurlTransfer::file(const QByteArray &path)
{
    const QString text = wordText(path);
    const bool isAbsolute = text.startsWith(u'/') || text.startsWith(u"{{") || text.mid(1, 1) == u":";
    note((isAbsolute ? u"the file %1 is outside the workspace, so reading it needs permission"_s
                     : u"the file %1 was not copied; its path now starts from the .http file's folder"_s)
             .arg(excerpt(text)));
    return isAbsolute || text.startsWith(u"./") || text.startsWith(u"../") ? text : u"./"_s + text;
}

QString wordText(const QByteArray &word, Braces braces)
{
    // A pasted command may use the user's variables, but not read the process's environment.
    static const QRegularExpression dynamic(uR"(\{\{\s*%*\$)"_s);
    const QString text = QString::fromUtf8(word);
    return (braces == Braces::AreText || text.contains(dynamic) ? asLiteral(text) : QString(text))
        .replace(QString::fromUtf8(VariableOpens), u"{{"_s)
        .replace(QString::fromUtf8(VariableCloses), u"}}"_s);
}

} // namespace redial
