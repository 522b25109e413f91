#pragma once

#include <QIcon>

namespace redial::ui {

/// An outline icon from resources/icons, tinted each time it is painted, so it follows the scheme.
QIcon icon(const QString &name);
QIcon applicationIcon();

void paintIcon(QPainter &painter, const QString &name, const QRect &rect, const QColor &color);

} // namespace redial::ui
