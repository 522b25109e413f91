#include "core/importers/shell_words.h"

#include "core/base/text.h"

#include <QRegularExpression>

#include <cctype>

namespace redial {

Result<QList<ShellCommand>> splitCommands(const QByteArray &text)
{
    static const QRegularExpression posix(uR"(\\\n|\s\$?'|\$[({A-Za-z_]|<<)"_s);
    static const QRegularExpression carets(uR"(\s\^ *\n|\s\^")"_s);
    static const QRegularExpression cmd(uR"([^\s"=\\]""[^\s"]|"%[A-Za-z_]\w+%|(?i)^\s*curl\.exe\s)"_s);
    const QString script = QString::fromUtf8(text);
    const qsizetype firstPosix = script.indexOf(posix);
    const qsizetype firstCaret = script.indexOf(carets);
    // Whichever comes first is outside the quotes of the other.
    const bool isCmd =
        firstPosix < 0 ? firstCaret >= 0 || script.contains(cmd) : firstCaret >= 0 && firstCaret < firstPosix;
    return isCmd ? splitCmdCommands(text) : splitPosixCommands(text);
}

bool isNameByte(char c)
{
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

QByteArray shellVariable(const QByteArray &name)
{
    return VariableOpens.toByteArray() + name + VariableCloses.toByteArray();
}

} // namespace redial
