#include "ui/theme/flat_parts.h"

#include "ui/theme/icons.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace redial::ui::flat {

bool marked(const QWidget *widget, const char *property)
{
    return widget && widget->property(property).toBool();
}

bool has(const QStyleOption &option, QStyle::State flags)
{
    return option.state.testFlags(flags);
}

bool hasKeyboardFocus(const QStyleOption &option)
{
    return has(option, QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

bool isFilled(const QStyleOption &option, const QWidget *button)
{
    return marked(button, PrimaryProperty) && has(option, QStyle::State_Enabled);
}

void drawBox(QPainter &painter, const QRect &rect, const QColor &fill, const QColor &outline, qreal width,
             qreal radius)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(fill);
    painter.setPen(QPen(outline, width));
    painter.drawRoundedRect(QRectF(rect).adjusted(width / 2, width / 2, -width / 2, -width / 2), radius,
                            radius);
    painter.restore();
}

void drawRule(QPainter &painter, const QRect &rect, const QColor &color, int thickness)
{
    painter.fillRect(rect.x(), rect.bottom() + 1 - thickness, rect.width(), thickness, color);
}

void drawField(QPainter &painter, const QStyleOption &option, const QWidget *widget)
{
    const Colors &c = colors();
    const bool focused = has(option, QStyle::State_HasFocus);
    const QColor usual = focused ? c.accent : c.border;
    drawBox(painter, option.rect, c.surface, marked(widget, InvalidProperty) ? c.error : usual,
            focused ? 1.5 : 1);
}

void drawButton(QPainter &painter, const QStyleOption &option, const QWidget *widget)
{
    const Colors &c = colors();
    const bool lit =
        has(option, QStyle::State_Enabled | QStyle::State_MouseOver) || has(option, QStyle::State_Sunken);
    if (isFilled(option, widget)) {
        const QColor fill = lit ? blend(c.accent, c.text, 0.85F) : c.accent;
        drawBox(painter, option.rect, fill, hasKeyboardFocus(option) ? c.text : fill, 2);
    } else {
        const bool focused = hasKeyboardFocus(option);
        drawBox(painter, option.rect, lit ? c.hover : c.surface, focused ? c.accent : c.border,
                focused ? 2 : 1);
    }
}

void drawToolButton(QPainter &painter, const QStyleOption &option)
{
    const Colors &c = colors();
    if (has(option, QStyle::State_On))
        drawBox(painter, option.rect, c.tint(Tone::Active), blend(c.accent, c.surface, 0.45F));
    else if (has(option, QStyle::State_Enabled | QStyle::State_MouseOver)
             || has(option, QStyle::State_Sunken))
        drawBox(painter, option.rect, c.hover, c.hover);
}

void drawIconBesideText(QPainter &painter, const QStyleOptionToolButton &option)
{
    const QRect inside = option.rect.adjusted(space::Tight + 2, 0, -space::Tight - 2, 0);
    const int indent = option.iconSize.width() + space::Tight + 2;
    const auto mirrored = [&](const QRect &rect) {
        return QStyle::visualRect(option.direction, option.rect, rect);
    };
    option.icon.paint(&painter,
                      QStyle::alignedRect(option.direction, Qt::AlignLeading | Qt::AlignVCenter,
                                          option.iconSize, mirrored(inside)),
                      Qt::AlignCenter, QIcon::Normal, has(option, QStyle::State_On) ? QIcon::On : QIcon::Off);
    painter.save();
    painter.setFont(option.font);
    painter.setPen(option.palette.color(QPalette::ButtonText));
    painter.drawText(mirrored(inside.adjusted(indent, 0, 0, 0)),
                     Qt::AlignLeading | Qt::AlignVCenter | Qt::TextHideMnemonic, option.text);
    painter.restore();
}

void drawSlider(QPainter &painter, const QStyleOption &option, const QRectF &handle)
{
    const Colors &c = colors();
    const QColor active = has(option, QStyle::State_Enabled) ? c.accent : c.muted;
    const QPointF centre(handle.center().x(), QRectF(option.rect).center().y());
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(c.border, 3, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(centre, QPointF(option.rect.right() - 2, centre.y()));
    painter.setPen(QPen(active, 3, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QPointF(option.rect.left() + 2, centre.y()), centre);
    painter.setPen(QPen(active, 2));
    painter.setBrush(has(option, QStyle::State_HasFocus) ? active : c.surface);
    painter.drawEllipse(centre, 5.5, 5.5);
    painter.restore();
}

void drawCheckBox(QPainter &painter, const QStyleOption &option)
{
    const Colors &c = colors();
    const bool on = has(option, QStyle::State_On);
    drawBox(painter, option.rect, on ? c.accent : c.surface, on ? c.accent : c.muted, 1, 3.5);
    if (on)
        paintIcon(painter, "tick", option.rect, c.surface);
}

void drawRadioButton(QPainter &painter, const QStyleOption &option)
{
    const Colors &c = colors();
    const bool on = has(option, QStyle::State_On);
    drawBox(painter, option.rect, c.surface, on ? c.accent : c.muted, on ? 4 : 1, option.rect.height());
}

void drawArrow(QPainter &painter, const QStyleOption &option, const QString &name)
{
    paintIcon(painter, name,
              QStyle::alignedRect(option.direction, Qt::AlignCenter, {IconSize, IconSize}, option.rect),
              has(option, QStyle::State_Enabled) ? colors().muted : colors().border);
}

void drawTab(QPainter &painter, const QStyleOption &option)
{
    if (has(option, QStyle::State_Selected))
        drawRule(painter, option.rect.adjusted(space::Small, 0, -space::Small, 0), colors().accent, 2);
    if (hasKeyboardFocus(option))
        drawBox(painter, option.rect.adjusted(0, 3, 0, -4) & painter.window(), Qt::transparent,
                colors().accent, 1.5, 4);
}

void drawChevron(QPainter &painter, const QRect &control)
{
    const QRect rect(control.right() - IconSize - space::Tight, control.center().y() - IconSize / 2 + 1,
                     IconSize, IconSize);
    paintIcon(painter, "down", rect, colors().muted);
}

} // namespace redial::ui::flat
