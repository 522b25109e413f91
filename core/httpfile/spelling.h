#pragma once

#include "core/http/request_spec.h"

// A form can hold any text, and a line cannot. What would not read back as it is goes in a JSON string.

namespace redial {

/// Whether a line can hold the text: it has no line end, control code or half of a surrogate pair.
bool fitsOnLine(QStringView text);
QStringView withoutIndent(QStringView text);
QStringView withoutTrailingSpace(QStringView text);
/// Takes the first word, and the white space after it.
QStringView takeWord(QStringView &rest);

QString inQuotes(const QString &text);
/// Takes a JSON string, if `rest` starts with one.
std::optional<QString> takeQuoted(QStringView &rest);

/// The trimmed text or, if it is one JSON string, what that holds.
QString readValue(QStringView text);
QString spellValue(const QString &value);

/// `name: value`. Quotes are part of the value unless the name has them too, since many headers need theirs.
Field readPair(QStringView text, QChar sign);
QString spellPair(const Field &field, QChar sign);

} // namespace redial
