#include "core/lab/setup_text.h"

#include "core/base/text.h"

namespace redial {

QString describeProblem(const SetupProblem &problem)
{
    return problem.line > 0 ? u"Line %1: %2"_s.arg(QString::number(problem.line), problem.diagnostic.message)
                            : problem.diagnostic.message;
}

const SetupSection::Entry *SetupSection::find(QStringView key) const
{
    const auto found = std::ranges::find(entries, key, &Entry::key);
    return found == entries.end() ? nullptr : &*found;
}

SetupText::SetupText(const QByteArray &text, QString advice)
    : m_advice(std::move(advice)),
      m_byteOrderMark(text.startsWith("\xEF\xBB\xBF") ? text.left(3) : QByteArray()),
      m_lineEnd(text.contains("\r\n") ? "\r\n" : "\n")
{
    for (qsizetype start = m_byteOrderMark.size(); start < text.size();) {
        const auto *const last =
            std::find_if(text.begin() + start, text.end(), [](char c) { return c == '\n' || c == '\r'; });
        const qsizetype end = last - text.begin();
        m_lines.append(
            text.mid(start, end - start + (QByteArrayView(text).sliced(end).startsWith("\r\n") ? 2 : 1)));
        start += m_lines.last().size();
    }
    if (text.size() > Largest) {
        m_problem = {.line = 1, .diagnostic = {u"A set-up can be at most %1"_s.arg(describeSize(Largest))}};
        return;
    }
    for (int number = 1; number <= m_lines.size(); ++number) {
        const QByteArray &line = m_lines[number - 1];
        const std::optional<QString> problem = line.isValidUtf8() && !line.contains('\0')
                                                   ? readLine(QString::fromUtf8(line).trimmed(), number)
                                                   : u"This is not UTF-8 text; save it as UTF-8"_s;
        if (problem && !m_problem)
            m_problem = {.line = number, .section = m_sections.size() - 1, .diagnostic = {*problem}};
    }
}

QByteArray SetupText::withValue(qsizetype section, QStringView key, const QString &value) const
{
    const SetupSection &place = m_sections[section];
    const QStringList lines =
        value.trimmed().isEmpty() ? QStringList() : QStringList{u"%1 = %2"_s.arg(key, value.trimmed())};
    if (const SetupSection::Entry *entry = place.find(key))
        return replaced(entry->line - 1, 1, lines);
    if (!place.entries.isEmpty() || section > 0)
        return replaced(place.entries.isEmpty() ? place.line : place.entries.last().line, 0, lines);
    const bool precedesRoute = m_sections.size() > 1 && !lines.isEmpty();
    return replaced(startOf(1), 0, precedesRoute ? lines + QStringList{QString()} : lines);
}

QByteArray SetupText::withMatch(qsizetype section, const QString &match) const
{
    return replaced(m_sections[section].line - 1, 1, {u"[%1]"_s.arg(match.trimmed())});
}

QByteArray SetupText::withRoute(const QString &match) const
{
    const bool needsGap = !m_lines.isEmpty() && !m_lines.last().trimmed().isEmpty();
    return replaced(m_lines.size(), 0, QStringList(needsGap ? 1 : 0) << u"[%1]"_s.arg(match.trimmed()));
}

QByteArray SetupText::withoutRoute(qsizetype section) const
{
    return replaced(startOf(section), startOf(section + 1) - startOf(section), {});
}

std::optional<QString> SetupText::readLine(const QString &line, int number)
{
    if (line.isEmpty() || line.startsWith(u'#'))
        return std::nullopt;
    if (line.startsWith(u'[')) {
        if (!line.endsWith(u']'))
            return u"A route ends with ], as in [POST /orders]"_s;
        m_sections.append({line.sliced(1, line.size() - 2).trimmed(), number});
        return std::nullopt;
    }
    const qsizetype equals = line.indexOf(u'=');
    const QString key = line.left(equals).trimmed().toLower();
    if (equals <= 0 || key.contains(u' '))
        return m_advice.isEmpty()
                   ? u"Write a key = value, a [route] or a # comment, as in script = 503, 200"_s
                   : m_advice;
    QList<SetupSection::Entry> &entries = m_sections.last().entries;
    // Far more than there are keys, and it keeps the search below short.
    constexpr qsizetype MostEntries = 100;
    if (const SetupSection::Entry *earlier = m_sections.last().find(key))
        return u"%1 is already set on line %2; keep one"_s.arg(excerpt(key), QString::number(earlier->line));
    if (entries.size() < MostEntries)
        entries.append({key, line.sliced(equals + 1).trimmed(), number});
    return std::nullopt;
}

QByteArray SetupText::replaced(qsizetype first, qsizetype count, const QStringList &lines) const
{
    QByteArray text = m_lines.first(first).join();
    if (!text.isEmpty() && !text.endsWith('\n') && !text.endsWith('\r') && !lines.isEmpty())
        text += m_lineEnd;
    for (QString line : lines)
        text += line.replace(u'\n', u' ').replace(u'\r', u' ').toUtf8() + m_lineEnd;
    return m_byteOrderMark + text + m_lines.sliced(first + count).join();
}

qsizetype SetupText::startOf(qsizetype section) const
{
    if (section >= m_sections.size())
        return m_lines.size();
    qsizetype start = m_sections[section].line - 1;
    while (start > 0 && m_lines[start - 1].trimmed().startsWith('#'))
        --start;
    return start;
}

} // namespace redial
