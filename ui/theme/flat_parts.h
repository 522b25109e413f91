#pragma once

#include <QStyleOption>

/// How each part of a control is painted. FlatStyle says which goes where.
namespace redial::ui::flat {

inline constexpr auto PrimaryProperty = "redialPrimary";
inline constexpr auto InvalidProperty = "redialInvalid";
inline constexpr int IconSize = 16;

bool marked(const QWidget *widget, const char *property);
bool has(const QStyleOption &option, QStyle::State flags);
bool hasKeyboardFocus(const QStyleOption &option);
bool isFilled(const QStyleOption &option, const QWidget *button);
void drawBox(QPainter &painter, const QRect &rect, const QColor &fill, const QColor &outline, qreal width = 1,
             qreal radius = 6);
void drawRule(QPainter &painter, const QRect &rect, const QColor &color, int thickness = 1);
void drawField(QPainter &painter, const QStyleOption &option, const QWidget *widget);
void drawButton(QPainter &painter, const QStyleOption &option, const QWidget *widget);
void drawToolButton(QPainter &painter, const QStyleOption &option);
/// Fusion leaves no room around an icon that is beside its text.
void drawIconBesideText(QPainter &painter, const QStyleOptionToolButton &option);
void drawSlider(QPainter &painter, const QStyleOption &option, const QRectF &handle);
void drawCheckBox(QPainter &painter, const QStyleOption &option);
void drawRadioButton(QPainter &painter, const QStyleOption &option);
void drawArrow(QPainter &painter, const QStyleOption &option, const QString &name);
void drawTab(QPainter &painter, const QStyleOption &option);
void drawChevron(QPainter &painter, const QRect &control);

} // namespace redial::ui::flat
