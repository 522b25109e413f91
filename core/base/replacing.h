#pragma once

#include <QRegularExpression>

namespace redial {

/// The text with each match replaced by what `replacement` gives for it.
template <typename Replacement>
QString withMatchesReplaced(const QString &text, const QRegularExpression &pattern, Replacement replacement)
{
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch &match : pattern.globalMatch(text)) {
        result += text.sliced(copied, match.capturedStart() - copied) + replacement(match);
        copied = match.capturedEnd();
    }
    return result + text.sliced(copied);
}

} // namespace redial
