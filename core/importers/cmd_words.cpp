#include "core/importers/shell_words.h"

#include <cctype>

namespace redial {
namespace {

/// As a Windows program splits its command line.
QByteArrayList argumentsOf(const QByteArray &line)
{
    QByteArrayList words;
    bool inWord = false;
    bool inQuotes = false;
    for (qsizetype at = 0; at < line.size(); ++at) {
        if (!inQuotes && (line[at] == ' ' || line[at] == '\t')) {
            inWord = false;
            continue;
        }
        QByteArray &word = std::exchange(inWord, true) ? words.last() : words.emplace_back();
        qsizetype backslashes = 0;
        for (; at < line.size() && line[at] == '\\'; ++at)
            ++backslashes;
        const bool isQuote = at < line.size() && line[at] == '"';
        word.append(isQuote ? backslashes / 2 : backslashes, '\\');
        if (!isQuote && backslashes > 0)
            --at;
        else if (!isQuote || backslashes % 2 == 1)
            word += line[at];
        else if (inQuotes && line.mid(at + 1, 1) == "\"")
            word += line[++at];
        else
            inQuotes = !inQuotes;
    }
    return words;
}

/// cmd's own pass, which takes out carets and finds where commands end.
class CmdReader
{
public:
    explicit CmdReader(const QByteArray &text) : m_text(text) {}

    QList<ShellCommand> read()
    {
        for (; m_at < m_text.size(); ++m_at) {
            const char c = m_text[m_at];
            if (c == '^')
                readCaret();
            else if (c == '\n' || (!m_inQuotes && (c == '&' || c == '|')))
                endCommand();
            else if (c != '%' || !readVariable())
                m_command += c;
            m_inQuotes = c != '\n' && m_inQuotes != (c == '"');
        }
        endCommand();
        return m_commands;
    }

private:
    char at(qsizetype place) const { return place < m_text.size() ? m_text[place] : '\0'; }

    void readCaret()
    {
        qsizetype next = m_at + 1;
        while (at(next) == ' ')
            ++next;
        if (at(next) == '\n') {
            // A blank line after it is a line end within the word.
            const bool isKept = at(next + 1) == '\n';
            m_command += isKept ? "\n" : "";
            m_line += isKept ? 2 : 1;
            m_at = isKept ? next + 1 : next;
        } else if (m_inQuotes && isNameByte(at(m_at + 1)) && !m_command.endsWith('%')) {
            // Browsers escape signs inside quotes too, but never a letter.
            m_command += '^';
        } else if (m_at + 1 < m_text.size()) {
            m_command += m_text[++m_at];
        }
    }

    bool readVariable()
    {
        qsizetype end = m_at + 1;
        while (isNameByte(at(end)))
            ++end;
        const auto isHex = [this](qsizetype place) {
            return std::isxdigit(static_cast<unsigned char>(at(place))) != 0;
        };
        const bool isEscape = isHex(m_at + 1) && isHex(m_at + 2) && isHex(end + 1) && isHex(end + 2);
        if (at(end) != '%' || end - m_at < 4 || isEscape || (at(m_at + 1) >= '0' && at(m_at + 1) <= '9'))
            return false;
        m_command += shellVariable(m_text.sliced(m_at + 1, end - m_at - 1));
        m_at = end;
        return true;
    }

    void endCommand()
    {
        QByteArrayList words = argumentsOf(std::exchange(m_command, {}));
        words.erase(
            std::ranges::find_if(
                words, [](const QByteArray &word) { return word.startsWith('>') && word.size() < 3; }),
            words.end());
        if (!words.isEmpty() && words.first().toLower() != "rem" && !words.first().startsWith("::"))
            m_commands.append({m_firstLine, words});
        m_line += at(m_at) == '\n' ? 1 : 0;
        m_firstLine = m_line;
    }

    const QByteArray &m_text;
    qsizetype m_at = 0;
    int m_line = 1;
    int m_firstLine = 1;
    bool m_inQuotes = false;
    QByteArray m_command;
    QList<ShellCommand> m_commands;
};

} // namespace

QList<ShellCommand> splitCmdCommands(const QByteArray &text)
{
    return CmdReader(text).read();
}

} // namespace redial
