#include "core/base/text.h"
#include "core/importers/shell_words.h"

#include <cctype>

namespace redial {
namespace {

bool isOneOf(char c, std::string_view choices)
{
    return choices.contains(c);
}

class PosixReader
{
public:
    explicit PosixReader(const QByteArray &text) : m_text(text) {}

    Result<QList<ShellCommand>> read()
    {
        readCommands('\0');
        if (m_problem)
            return std::unexpected(*m_problem);
        m_commands.removeIf([](const ShellCommand &command) { return command.words.isEmpty(); });
        return m_commands;
    }

private:
    static constexpr int DeepestSubstitution = 32;

    struct HereDocument {
        qsizetype command;
        QByteArray end;
        bool expands;
        bool stripsTabs;
    };

    bool atEnd() const { return m_at >= m_text.size() || m_problem; }
    char peek(qsizetype ahead = 0) const
    {
        return m_at + ahead < m_text.size() ? m_text[m_at + ahead] : '\0';
    }
    char take()
    {
        const char c = peek();
        m_at = std::min(m_at + 1, m_text.size());
        m_line += c == '\n' ? 1 : 0;
        return c;
    }
    qsizetype lineEnd() const
    {
        return std::find(m_text.begin() + m_at, m_text.end(), '\n') - m_text.begin();
    }
    bool takeIf(char c) { return peek() == c && take(); }
    void fail(int line, const QString &message)
    {
        if (!m_problem)
            m_problem = {u"line %1: %2"_s.arg(QString::number(line), message)};
    }

    /// Editors and web pages leave spaces after the backslash. PowerShell's mark is a backtick.
    bool takeContinuation()
    {
        if (peek() != '\\' && (peek() != '`' || m_closer == '`' || m_at == 0 || m_text[m_at - 1] != ' '))
            return false;
        qsizetype ahead = 1;
        while (isOneOf(peek(ahead), " \t"))
            ++ahead;
        if (peek(ahead) != '\n' && peek(ahead) != '\0')
            return false;
        m_at += ahead;
        take();
        // No command starts with an option, so blank lines before one end nothing.
        for (ahead = 0; isOneOf(peek(ahead), " \t\n");)
            ++ahead;
        if (peek(ahead) == '-' && peek() == '\n') {
            while (peek() == '\n')
                take();
        }
        return true;
    }

    void readCommands(char closer)
    {
        const char outerCloser = std::exchange(m_closer, closer);
        const qsizetype outer = m_current;
        startCommand();
        while (!atEnd() && peek() != closer) {
            if (takeContinuation() || takeIf(' ') || takeIf('\t'))
                continue;
            if (peek() == '#')
                m_at = lineEnd();
            else if ((isOneOf(peek(), "<>") && placeholderSize() == 0)
                     || (isOneOf(peek(), "12&") && peek(1) == '>'))
                readRedirection();
            else if (isOneOf(peek(), "\n;&|()"))
                readSeparator();
            else
                readArgument();
        }
        m_closer = outerCloser;
        m_current = outer;
    }

    void startCommand()
    {
        m_current = m_commands.size();
        m_commands.emplace_back();
    }

    void readSeparator()
    {
        if (take() == '\n')
            readHereDocuments();
        if (!m_commands[m_current].words.isEmpty())
            startCommand();
    }

    void readArgument()
    {
        if (m_commands[m_current].words.isEmpty())
            m_commands[m_current].line = m_line;
        for (const QByteArrayView mark : {"“", "‘", "–", "—"}) {
            if (QByteArrayView(m_text).sliced(m_at).startsWith(mark)
                && m_commands[m_current].words.mid(0, 2).contains("curl"))
                fail(m_line, u"it has the typographic %1 in place of a plain quote or hyphen"_s.arg(
                                 QString::fromUtf8(mark)));
        }
        const QByteArray word = readWord();
        m_commands[m_current].words.append(word);
    }

    void readRedirection()
    {
        QByteArray sign(1, take());
        while (isOneOf(peek(), "<>&") || (sign == "<<" && peek() == '-'))
            sign += take();
        while (isOneOf(peek(), " \t"))
            take();
        const bool isQuoted = isOneOf(peek(), "'\"\\");
        const QByteArray target = readWord();
        if (sign == "<")
            m_commands[m_current].inputFile = target;
        else if (sign == "<<<")
            m_commands[m_current].inputText = target + '\n';
        else if (sign.startsWith("<<"))
            m_hereDocuments.append({m_current, target, !isQuoted, sign.endsWith('-')});
    }

    void readHereDocuments()
    {
        const qsizetype outer = m_current;
        for (const HereDocument &document : std::exchange(m_hereDocuments, {})) {
            m_current = document.command;
            QByteArray text;
            while (!atEnd() && !takeLastLine(document)) {
                while (!atEnd() && peek() != '\n')
                    text += document.expands ? readExpanded("$`\\") : QByteArray(1, take());
                text += takeIf('\n') ? "\n" : "";
            }
            m_commands[m_current].inputText = text;
        }
        m_current = outer;
    }

    bool takeLastLine(const HereDocument &document)
    {
        while (document.stripsTabs && peek() == '\t')
            take();
        const qsizetype end = lineEnd();
        if (m_text.sliced(m_at, end - m_at).trimmed() != document.end)
            return false;
        m_at = end;
        take();
        return true;
    }

    /// 0 unless `<name>` comes next.
    qsizetype placeholderSize() const
    {
        qsizetype ahead = 1;
        while (peek() == '<' && (isNameByte(peek(ahead)) || (ahead > 1 && peek(ahead) == '-')))
            ++ahead;
        return ahead > 1 && peek(ahead) == '>' ? ahead + 1 : 0;
    }

    QByteArray readWord()
    {
        QByteArray word;
        bool hasQuery = false;
        while (!atEnd() && peek() != m_closer) {
            if (const qsizetype size = placeholderSize(); size > 0) {
                word += shellVariable(
                    m_commands[m_current].placeholders.emplace_back(m_text.sliced(m_at + 1, size - 2)));
                m_at += size;
                continue;
            }
            // Unquoted, a URL would end at its & and go to the background, which no one means.
            const bool isInQuery = peek() == '&' && hasQuery && isNameByte(peek(1));
            if (isOneOf(peek(), " \t\n;&|()<>") && !isInQuery)
                break;
            hasQuery |= peek() == '?';
            if (!takeContinuation())
                word += readStretch();
        }
        return word;
    }

    QByteArray readStretch()
    {
        const bool hasDollar = isOneOf(peek(1), "'\"") && takeIf('$');
        if (hasDollar && peek() == '\'')
            return readQuoted([this] { return takeIf('\\') ? readEscape() : QByteArray(1, take()); });
        if (peek() == '\'')
            return readQuoted([this] { return QByteArray(1, take()); });
        if (peek() == '"')
            return readQuoted([this] { return readExpanded("$`\\\""); });
        return takeIf('\\') ? QByteArray(1, take()) : readExpanded({});
    }

    template <typename Read>
    QByteArray readQuoted(Read next)
    {
        const int line = m_line;
        const char quote = take();
        QByteArray text;
        while (!atEnd() && peek() != quote)
            text += next();
        if (!takeIf(quote))
            fail(line, u"the quote %1 is never closed"_s.arg(QLatin1Char(quote)));
        return text;
    }

    /// One character, or one expansion.
    QByteArray readExpanded(std::string_view escapable)
    {
        const char c = take();
        if (c == '\\' && takeIf('\n'))
            return {};
        if (c == '\\' && isOneOf(peek(), escapable))
            return {1, take()};
        if (c == '`')
            return readSubstitution('`');
        if (c != '$')
            return {1, c};
        if (takeIf('('))
            return readSubstitution(')');
        const bool isBraced = peek() == '{' && isNameByte(peek(1)) && take();
        QByteArray name;
        // A positional parameter is one digit.
        while (isNameByte(peek()) && (name.isEmpty() || isBraced || name.front() > '9'))
            name += take();
        QByteArray operation;
        while (isBraced && !atEnd() && !takeIf('}'))
            operation += take();
        if (operation.startsWith(":-") || operation.startsWith(":="))
            m_commands[m_current].defaults.append(name + '=' + operation.sliced(2));
        if (name.isEmpty())
            return "$";
        return shellVariable(name.front() > '9' ? name : "argument" + name);
    }

    QByteArray readSubstitution(char closer)
    {
        const int line = m_line;
        if (++m_depth > DeepestSubstitution) {
            fail(line, u"commands are nested more than %1 deep"_s.arg(DeepestSubstitution));
            return {};
        }
        const bool isArithmetic = closer == ')' && peek() == '(';
        const qsizetype first = m_commands.size();
        readCommands(closer);
        if (!takeIf(closer) || (isArithmetic && !takeIf(closer)))
            fail(line, u"a command substitution is never closed"_s);
        --m_depth;
        QByteArray program = isArithmetic ? QByteArray() : m_commands[first].words.value(0);
        if (program.isEmpty() || !std::ranges::all_of(program, isNameByte))
            program = "command";
        const QByteArray name =
            program + "_output" + (m_substitutions++ > 0 ? QByteArray::number(m_substitutions) : "");
        m_commands[m_current].substitutions.append(name);
        return shellVariable(name);
    }

    char32_t readNumber(int base, int mostDigits)
    {
        char32_t number = 0;
        for (bool isDigit = true; mostDigits-- > 0;) {
            const int digit = QByteArray(1, peek()).toInt(&isDigit, base);
            if (!isDigit)
                break;
            number = number * base + digit;
            take();
        }
        return number;
    }

    /// What follows a backslash in `$'...'`.
    QByteArray readEscape()
    {
        constexpr std::string_view Letters = "abeEfnrtv\\'\"?";
        constexpr std::string_view Meanings = "\a\b\x1b\x1b\f\n\r\t\v\\'\"?";
        if (isOneOf(peek(), "01234567"))
            return {1, static_cast<char>(readNumber(8, 3))};
        const char c = take();
        const bool hasDigits = std::isxdigit(static_cast<unsigned char>(peek())) != 0;
        if (c == 'x' && hasDigits)
            return {1, static_cast<char>(readNumber(16, 2))};
        if ((c == 'u' || c == 'U') && hasDigits) {
            char32_t point = readNumber(16, c == 'u' ? 4 : 8);
            // Browsers write a character beyond the first plane as its two halves.
            if (QChar::isHighSurrogate(point) && peek() == '\\' && peek(1) == 'u') {
                m_at += 2;
                point = QChar::surrogateToUcs4(static_cast<char16_t>(point),
                                               static_cast<char16_t>(readNumber(16, 4)));
            }
            return QString::fromUcs4(&point, 1).toUtf8();
        }
        if (c == 'c')
            return {1, static_cast<char>(take() & 0x1F)};
        return isOneOf(c, Letters) ? QByteArray(1, Meanings[Letters.find(c)]) : QByteArray("\\") + c;
    }

    const QByteArray &m_text;
    qsizetype m_at = 0;
    int m_line = 1;
    int m_depth = 0;
    int m_substitutions = 0;
    char m_closer = '\0';
    qsizetype m_current = 0;
    QList<ShellCommand> m_commands;
    QList<HereDocument> m_hereDocuments;
    std::optional<Diagnostic> m_problem;
};

} // namespace

Result<QList<ShellCommand>> splitPosixCommands(const QByteArray &text)
{
    return PosixReader(text).read();
}

} // namespace redial
