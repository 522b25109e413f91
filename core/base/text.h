#pragma once

#include "core/base/result.h"

#include <QList>
#include <QString>
#include <QStringList>

#include <optional>

namespace redial {

using namespace Qt::StringLiterals;

/// A piece of a user's line that remembers where it stood.
struct Word {
    QStringView text;
    qsizetype offset = 0;

    Diagnostic problem(QString message) const { return {std::move(message), offset, text.size()}; }
    Word first(qsizetype count) const { return {text.first(count), offset}; }
    Word from(qsizetype position) const { return {text.sliced(position), offset + position}; }
    Word trimmed() const;
};

/// Splits at white space that is outside double quotes.
QList<Word> splitWords(Word line);
/// Splits at commas that are outside double quotes. Empty items are kept, so that they can be reported.
QList<Word> splitItems(Word line);

bool sameWord(QStringView a, QStringView b);

/// "did you mean X?" if one of the names is a likely reading of the typed word, and otherwise the choices.
QString suggestion(QStringView typed, const QStringList &names);

/// Plain digits with an optional fraction: no sign, exponent, infinity or grouping.
std::optional<double> parseDecimal(QStringView text);
/// Plain digits. A number too large to hold reads as the largest that can be held.
std::optional<qint64> parseCount(QStringView text);
/// The shortest text that parseDecimal reads back exactly.
QString decimalText(double number);

/// "12,345"
QString groupedNumber(qint64 number);
/// "1 attempt", "3 attempts"
QString counted(qint64 count, QStringView noun);
/// "1.5 MiB"
QString describeSize(qint64 bytes);
QString capitalized(QString text);

/// Someone else's text made fit for a one-line message: shortened, with control characters made visible.
QString excerpt(QStringView text, qsizetype longest = 80);
/// Replaces the characters that a terminal would obey, other than tabs and line ends.
QString withoutControlCodes(QString text);

} // namespace redial
