#pragma once

#include <QTextDocument>
#include <QToolTip>

namespace redial::ui {

/// QToolTip reads anything that looks like HTML as HTML. Empty text hides the tooltip.
inline void showPlainToolTip(const QPoint &position, const QString &text, QWidget *owner)
{
    constexpr qsizetype Longest = 1000;
    constexpr qsizetype LongestUnwrapped = 240;
    const QString shown = text.left(Longest);
    const Qt::WhiteSpaceMode mode =
        shown.size() > LongestUnwrapped ? Qt::WhiteSpaceNormal : Qt::WhiteSpacePre;
    QToolTip::showText(position, shown.isEmpty() ? QString() : Qt::convertFromPlainText(shown, mode), owner);
}

} // namespace redial::ui
