#include "ui/theme/flat_style.h"

#include "ui/theme/flat_parts.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QComboBox>
#include <QPainter>

namespace redial::ui {

using namespace flat;

namespace {

template <typename Option>
Option recoloured(const QStyleOption &option, QPalette::ColorRole role, const QColor &color)
{
    Option copy = *qstyleoption_cast<const Option *>(&option);
    if (has(option, QStyle::State_Enabled))
        copy.palette.setColor(role, color);
    return copy;
}

void setMark(QWidget &widget, const char *property, bool on)
{
    widget.setProperty(property, on);
    widget.update();
}

} // namespace

FlatStyle::FlatStyle() : QProxyStyle(QStringLiteral("Fusion")) {}

void FlatStyle::setPrimary(QWidget &button, bool primary)
{
    setMark(button, PrimaryProperty, primary);
}

void FlatStyle::setInvalid(QWidget &field, bool invalid)
{
    setMark(field, InvalidProperty, invalid);
}

void FlatStyle::polish(QWidget *widget)
{
    QProxyStyle::polish(widget);
    if (widget->inherits("QTabBar"))
        widget->setAttribute(Qt::WA_Hover);
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                              const QWidget *widget) const
{
    switch (element) {
    case PE_PanelLineEdit:
        if (const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(option);
            frame && frame->lineWidth > 0)
            drawField(*painter, *option, widget);
        else if (!widget || !qobject_cast<const QComboBox *>(widget->parent()))
            painter->fillRect(option->rect, colors().surface);
        break;
    case PE_PanelButtonCommand: drawButton(*painter, *option, widget); break;
    case PE_PanelButtonTool: drawToolButton(*painter, *option); break;
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck: drawCheckBox(*painter, *option); break;
    case PE_FrameFocusRect:
        if (has(*option, State_KeyboardFocusChange))
            drawBox(*painter, option->rect, Qt::transparent, colors().accent, 1.5, 4);
        break;
    case PE_FrameTabBarBase: drawRule(*painter, option->rect, colors().border); break;
    case PE_PanelMenu: drawBox(*painter, option->rect, colors().surface, colors().border, 1, 0); break;
    case PE_IndicatorRadioButton: drawRadioButton(*painter, *option); break;
    case PE_IndicatorArrowDown: drawArrow(*painter, *option, "down"); break;
    case PE_IndicatorArrowLeft: drawArrow(*painter, *option, "left"); break;
    case PE_IndicatorArrowRight: drawArrow(*painter, *option, "right"); break;
    case PE_IndicatorTabTearLeft:
    case PE_IndicatorTabTearRight:
    case PE_FrameMenu:
    case PE_FrameTabWidget:
    case PE_PanelScrollAreaCorner: break;
    default: QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                            const QWidget *widget) const
{
    const Colors &c = colors();
    const auto drawWith = [&](const QStyleOption &changed) {
        QProxyStyle::drawControl(element, &changed, painter, widget);
    };
    const bool selected = has(*option, State_Selected);
    switch (element) {
    case CE_PushButtonLabel:
        drawWith(recoloured<QStyleOptionButton>(*option, QPalette::ButtonText,
                                                isFilled(*option, widget) ? c.surface : c.text));
        break;
    case CE_ToolButtonLabel:
        if (const auto *tool = qstyleoption_cast<const QStyleOptionToolButton *>(option);
            tool->toolButtonStyle == Qt::ToolButtonTextBesideIcon)
            drawIconBesideText(*painter, *tool);
        else
            drawWith(*option);
        break;
    case CE_TabBarTabShape: drawTab(*painter, *option); break;
    case CE_TabBarTabLabel: {
        auto label = recoloured<QStyleOptionTab>(
            *option, QPalette::WindowText, selected || has(*option, State_MouseOver) ? c.text : c.muted);
        label.state.setFlag(State_HasFocus, false);
        drawWith(label);
        break;
    }
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
        painter->fillRect(option->rect, c.surface);
        drawRule(*painter, option->rect, c.border);
        break;
    case CE_HeaderLabel:
        drawWith(recoloured<QStyleOptionHeader>(*option, QPalette::ButtonText, c.muted));
        break;
    case CE_MenuBarItem:
        painter->fillRect(option->rect, c.window);
        if (selected)
            drawBox(*painter, option->rect, c.hover, c.hover);
        QCommonStyle::drawControl(element, option, painter, widget); // NOLINT(bugprone-parent-virtual-call)
        break;
    case CE_MenuItem:
        if (qstyleoption_cast<const QStyleOptionMenuItem *>(option)->menuItemType
            == QStyleOptionMenuItem::Separator)
            drawRule(*painter, option->rect.adjusted(0, 0, 0, -option->rect.height() / 2), c.border);
        else
            drawWith(*option);
        break;
    case CE_MenuBarEmptyArea: painter->fillRect(option->rect, c.window); break;
    case CE_Splitter: painter->fillRect(option->rect, c.border); break;
    default: drawWith(*option);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex *option,
                                   QPainter *painter, const QWidget *widget) const
{
    const Colors &c = colors();
    if (control == CC_ComboBox) {
        drawField(*painter, *option, widget);
        drawChevron(*painter, option->rect);
    } else if (control == CC_ScrollBar) {
        const QColor handle = blend(c.muted, c.surface, has(*option, State_MouseOver) ? 0.8F : 0.4F);
        painter->fillRect(option->rect, c.surface);
        drawBox(*painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2),
                handle, handle, 1, 3);
    } else if (control == CC_Slider) {
        drawSlider(*painter, *option, subControlRect(control, option, SC_SliderHandle, widget));
    } else if (const auto *tool = qstyleoption_cast<const QStyleOptionToolButton *>(option)) {
        QStyleOptionToolButton plain = *tool;
        plain.features.setFlag(QStyleOptionToolButton::HasMenu, false);
        QProxyStyle::drawComplexControl(control, &plain, painter, widget);
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex *option, SubControl part,
                                const QWidget *widget) const
{
    if (control == CC_ComboBox && part == SC_ComboBoxEditField)
        return option->rect.adjusted(space::Small - 2, 2, -IconSize - space::Tight, -2);
    const auto *bar = qstyleoption_cast<const QStyleOptionSlider *>(option);
    if (control != CC_ScrollBar || !bar)
        return QProxyStyle::subControlRect(control, option, part, widget);

    // A scroll bar with no arrow buttons.
    const bool across = bar->orientation == Qt::Horizontal;
    const int length = across ? bar->rect.width() : bar->rect.height();
    const qint64 range = std::max<qint64>(1, qint64{bar->maximum} - bar->minimum + bar->pageStep);
    const int handle =
        std::min(length, std::max(24, static_cast<int>(qint64{length} * bar->pageStep / range)));
    const int start = sliderPositionFromValue(bar->minimum, bar->maximum, bar->sliderPosition,
                                              length - handle, bar->upsideDown);
    const auto stretch = [&](int from, int size) {
        return across ? QRect(from, 0, size, bar->rect.height()) : QRect(0, from, bar->rect.width(), size);
    };
    switch (part) {
    case SC_ScrollBarGroove: return stretch(0, length);
    case SC_ScrollBarSlider: return stretch(start, handle);
    case SC_ScrollBarSubPage: return stretch(0, start);
    case SC_ScrollBarAddPage: return stretch(start + handle, length - start - handle);
    default: return {};
    }
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption *option, const QWidget *widget) const
{
    const QRect rect = QProxyStyle::subElementRect(element, option, widget);
    const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(option);
    const bool framedField = element == SE_LineEditContents && frame && frame->lineWidth > 0;
    return framedField ? rect.adjusted(space::Tight + 1, 0, -space::Tight, 0) : rect;
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &contents,
                                  const QWidget *widget) const
{
    const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
    // One height for all controls, whatever their fonts.
    const int height = QFontMetrics(QApplication::font()).height() + space::Medium;
    switch (type) {
    case CT_LineEdit:
    case CT_ComboBox: return {size.width() + space::Small, height};
    case CT_PushButton: return {contents.width() + 2 * space::Medium, height};
    case CT_ToolButton: {
        const auto *tool = qstyleoption_cast<const QStyleOptionToolButton *>(option);
        const bool hasBoth = tool && tool->toolButtonStyle == Qt::ToolButtonTextBesideIcon;
        return {contents.width() + space::Small + 2 + (hasBoth ? space::Tight : 0), height - 2};
    }
    case CT_TabBarTab: return {size.width(), height + space::Tight + 2};
    case CT_ItemViewItem:
        return widget && (widget->inherits("QComboBoxListView") || widget->window()->inherits("QFileDialog"))
                   ? size.expandedTo({0, height - 2})
                   : size;
    case CT_MenuItem: return size + QSize(space::Small, space::Tight);
    default: return size;
    }
}

/// Qt's own file dialog has these, where the desktop offers none.
QIcon FlatStyle::standardIcon(StandardPixmap which, const QStyleOption *option, const QWidget *widget) const
{
    switch (which) {
    case SP_ArrowBack: return icon("left");
    case SP_ArrowForward: return icon("right");
    case SP_FileDialogToParent: return icon("up");
    case SP_FileDialogNewFolder: return icon("new");
    case SP_LineEditClearButton: return icon("close");
    default: return QProxyStyle::standardIcon(which, option, widget);
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const
{
    switch (metric) {
    case PM_ScrollBarExtent: return 10;
    case PM_SplitterWidth: return 1;
    case PM_TabBarTabHSpace: return 2 * space::Medium;
    case PM_FocusFrameHMargin: return space::Small - 1;
    case PM_HeaderMargin: return space::Small;
    case PM_MenuPanelWidth: return 1;
    case PM_MenuVMargin:
    case PM_MenuHMargin:
    case PM_MenuBarVMargin:
    case PM_ToolTipLabelFrameWidth:
    case PM_MenuBarHMargin: return space::Tight;
    case PM_TabBarTabShiftVertical: return 0;
    default: return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                         QStyleHintReturn *result) const
{
    switch (hint) {
    case SH_Slider_AbsoluteSetButtons: return Qt::LeftButton;
    // The menu bar has the focus only while the keyboard works it.
    case SH_UnderlineShortcut:
        return QApplication::focusWidget() && QApplication::focusWidget()->inherits("QMenuBar");
    case SH_ComboBox_Popup:

    case SH_EtchDisabledText:
    case SH_DialogButtonBox_ButtonsHaveIcons: return 0;
    default: return QProxyStyle::styleHint(hint, option, widget, result);
    }
}

} // namespace redial::ui
