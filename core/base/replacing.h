#pragma once

#include <QRegularExpression>

#include <optional>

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

/// The same for one group of each match: the last that took part. If `replacement` gives nothing, it stays.
template <typename Replacement>
QString withValuesReplaced(const QString &text, const QRegularExpression &pattern, Replacement replacement)
{
    return withMatchesReplaced(text, pattern, [&replacement](const QRegularExpressionMatch &match) {
        const int group = match.lastCapturedIndex();
        QString whole = match.captured();
        if (const std::optional<QString> value = replacement(match))
            whole.replace(match.capturedStart(group) - match.capturedStart(), match.capturedLength(group),
                          *value);
        return whole;
    });
}

} // namespace redial
