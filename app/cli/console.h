#pragma once

#include "core/base/result.h"

#include <QFile>
#include <QStringList>

#include <cstdint>

namespace redial::cli {

enum class ExitStatus { Succeeded = 0, Failed = 1, BadUsage = 2, Interrupted = 130 };

/// A value, or the status to exit with once the reason has been printed.
template <typename Value>
using OrExit = Result<Value, ExitStatus>;

enum class Colour : std::uint8_t { Red = 31, Green = 32, Yellow = 33, Dim = 2 };

QFile &standardOutput();
bool outputIsTerminal();
bool errorIsTerminal();

/// All that a pipe gives. It stops once it has more than `largest` bytes.
QByteArray readPipe(QIODevice &pipe, qint64 largest);
Result<QByteArray> readStandardInput(qint64 largest);

void printOutput(const QString &text);
void printError(const QString &text);

/// For standard error: coloured on a terminal, unless NO_COLOR is set.
QString coloured(Colour colour, const QString &text);

/// Others' text as one line that a terminal will not obey.
QString oneLine(const QString &text);

/// A line for each row, with its cells in columns.
QString aligned(QList<QStringList> rows);

void printWarning(const QString &message);
ExitStatus refuse(const QString &message);
/// Shows the input under the message, with a mark at the place.
ExitStatus refuse(const QString &source, const QString &input, const Diagnostic &diagnostic);

/// Flushes standard output. If anything could not be written, says so and turns the status into a failure.
ExitStatus finishOutput(bool written, ExitStatus status);

} // namespace redial::cli
