#pragma once

#include "core/base/text.h"

namespace redial {

/// A stretch of text whose variables are resolved. It remembers where it came from, which decides how it is
/// escaped and what it may choose.
struct Piece {
    QString text;
    /// The variable that it is the value of. Empty: it was written in a `.http` file, and is taken as it is.
    QString variable;
    bool isSecret = false;
    bool isFromServer = false;
    bool isJsonString = false;
    /// It is escaped already.
    bool isEncoded = false;

    bool isValue() const { return !variable.isEmpty() && !isEncoded; }
};
using Pieces = QList<Piece>;

QString joinedText(const Pieces &pieces);
/// All of them as the value of one variable.
Piece joinedValue(const Pieces &pieces, const QString &variable);
/// Null if there is none.
const Piece *firstFromServer(const Pieces &pieces);
bool holdsSecret(const Pieces &pieces);

/// `{{name}}`, or `\{\{name\}\}`, which stands for those words themselves.
struct Reference {
    qsizetype start = 0;
    qsizetype end = 0;
    QStringView name;
    bool isEscaped = false;
};

/// The first at or after `from`. Braces around what cannot start a name, as in `{{"a": 1}}`, are plain text.
std::optional<Reference> findReference(QStringView text, qsizetype from = 0);
/// "{{name}}", fit for a message.
QString braced(QStringView name);

} // namespace redial
