#pragma once

#include "core/base/result.h"

#include <QByteArrayList>

#include <optional>

// Reads a script as a shell would split it. Nothing is run, and nothing is looked up.

namespace redial {

/// In a word, these stand around the name of a variable. They are not characters of any text.
inline constexpr QByteArrayView VariableOpens = "\xEF\xB7\x90";
inline constexpr QByteArrayView VariableCloses = "\xEF\xB7\x91";

struct ShellCommand {
    int line = 0;
    QByteArrayList words;
    /// Its standard input, if that is a file or is written out.
    std::optional<QByteArray> inputFile;
    std::optional<QByteArray> inputText;
    /// The variables that stand for the output of other commands.
    QByteArrayList substitutions;
    /// Those that stand for a manual's `<placeholder>`.
    QByteArrayList placeholders;
    /// `NAME=value` for each `${NAME:-value}`.
    QByteArrayList defaults;
};

/// The text has LF line ends. It may be for a POSIX shell or for Windows' cmd. The error names the line.
Result<QList<ShellCommand>> splitCommands(const QByteArray &text);

QList<ShellCommand> splitCmdCommands(const QByteArray &text);
Result<QList<ShellCommand>> splitPosixCommands(const QByteArray &text);

/// Whether a variable's name can hold it.
bool isNameByte(char c);
QByteArray shellVariable(const QByteArray &name);

} // namespace redial
