#include "app/cli/console.h"

#include "core/base/native.h"
#include "core/base/text.h"

namespace redial::cli {

QFile &standardOutput()
{
    static QFile output;
    if (!output.isOpen() && !output.open(stdout, QIODevice::WriteOnly))
        printError("redial: standard output is closed\n");
    return output;
}

bool outputIsTerminal()
{
    static const bool terminal = native::isTerminal(stdout);
    return terminal;
}

bool errorIsTerminal()
{
    static const bool terminal = native::isTerminal(stderr);
    return terminal;
}

QByteArray readPipe(QIODevice &pipe, qint64 largest)
{
    QByteArray bytes;
    for (QByteArray chunk; bytes.size() <= largest && !(chunk = pipe.read(1 << 20)).isEmpty();)
        bytes += chunk;
    return bytes;
}

Result<QByteArray> readStandardInput(qint64 largest)
{
    QFile input;
    QByteArray bytes = input.open(stdin, QIODevice::ReadOnly) ? readPipe(input, largest) : QByteArray();
    if (bytes.size() > largest)
        return std::unexpected(
            Diagnostic{u"standard input is over the limit of %1"_s.arg(describeSize(largest))});
    return bytes;
}

void printOutput(const QString &text)
{
    standardOutput().write(text.toUtf8());
}

void printError(const QString &text)
{
    std::fputs(text.toUtf8().constData(), stderr);
}

QString coloured(Colour colour, const QString &text)
{
    static const bool wanted = errorIsTerminal() && qEnvironmentVariableIsEmpty("NO_COLOR");
    return wanted ? u"\x1b[%1m%2\x1b[0m"_s.arg(QString::number(static_cast<int>(colour)), text) : text;
}

QString oneLine(const QString &text)
{
    constexpr qsizetype Longest = 1000;
    return excerpt(text, Longest);
}

QString aligned(QList<QStringList> rows)
{
    for (qsizetype column = 0; column + 1 < rows.first().size(); ++column) {
        qsizetype width = 0;
        for (const QStringList &row : std::as_const(rows))
            width = std::max(width, row[column].size());
        for (QStringList &row : rows)
            row[column] = row[column].leftJustified(width + 2);
    }
    QString text;
    for (const QStringList &row : std::as_const(rows))
        text += row.join(QString()) + u'\n';
    return text;
}

void printWarning(const QString &message)
{
    printError(u"%1 %2\n"_s.arg(coloured(Colour::Yellow, "warning:"), oneLine(message)));
}

ExitStatus refuse(const QString &message)
{
    printError(u"%1 %2\n"_s.arg(coloured(Colour::Red, "redial:"), withoutControlCodes(message)));
    return ExitStatus::BadUsage;
}

ExitStatus refuse(const QString &source, const QString &input, const Diagnostic &diagnostic)
{
    if (diagnostic.offset < 0)
        return refuse(u"%1: %2"_s.arg(source, diagnostic.message));
    refuse(u"%1, column %2: %3"_s.arg(source, QString::number(diagnostic.offset + 1), diagnostic.message));

    constexpr qsizetype Shown = 100;
    const qsizetype from = std::max<qsizetype>(0, diagnostic.offset - Shown / 2);
    const QString line = excerpt(QStringView(input).mid(from), Shown).replace(u'\t', u' ');
    const QString mark(std::clamp<qsizetype>(diagnostic.length, 1, Shown / 2), u'^');
    printError(
        u"  %1\n  %2%3\n"_s.arg(line, QString(diagnostic.offset - from, u' '), coloured(Colour::Red, mark)));
    return ExitStatus::BadUsage;
}

ExitStatus finishOutput(bool written, ExitStatus status)
{
    if (standardOutput().flush() && written && std::ferror(stdout) == 0)
        return status;
    return refuse(u"cannot write to standard output: %1"_s.arg(standardOutput().errorString()));
}

} // namespace redial::cli
