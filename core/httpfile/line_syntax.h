#pragma once

#include "core/httpfile/http_file.h"

// What one line looks like, whatever stands around it.

namespace redial {

bool isSeparator(QStringView line);
/// What a separator says between its marks, still in its quotes if it has any.
QStringView titleText(QStringView separator);
QString separatorLine(const QString &title);

/// What follows `#` or `//`.
std::optional<QStringView> commentOf(QStringView line);
/// `@name = value`
std::optional<Field> variableOf(QStringView line);
/// `< path`, `<@ path`, or httpyac's `gql name < path`.
std::optional<BodyPiece> includeOf(QStringView line);
QString includeLine(const QString &path, bool hasVariables);
/// What follows `??`.
std::optional<QStringView> assertionOf(QStringView line);

/// A header's line, or the directive that stands for one. Space at the end of a value is kept.
Field headerOf(QStringView line);
/// The line that headerOf() reads as this row.
QString headerLine(const Field &header);
/// Letters, digits and the like, and variables.
bool isHeaderName(QStringView name);

/// `< {%` or `> {%`
bool opensScript(QStringView line);
/// httpyac's `{{`
bool opensScriptBlock(QStringView line);
/// `> handler.js` or `< prepare.js`, though the latter may as well be a body.
bool namesScript(QStringView line);
/// `<> earlier.json` or `>> saved.json`
bool namesResponseFile(QStringView line);
bool isStatusLine(QStringView line);

/// Whether every client takes the line for a piece of the body, and sends it as it is.
bool isPlainBodyLine(QStringView line);

} // namespace redial
