#include "ui/widgets/focus_order.h"

#include <QLayout>
#include <QScrollArea>
#include <QSplitter>

namespace redial::ui {
namespace {

void collectStops(QWidget *widget, QList<QWidget *> &stops);

void collectStops(const QLayout *layout, QList<QWidget *> &stops)
{
    for (int index = 0; layout && index < layout->count(); ++index) {
        collectStops(layout->itemAt(index)->widget(), stops);
        collectStops(layout->itemAt(index)->layout(), stops);
    }
}

void collectStops(QWidget *widget, QList<QWidget *> &stops)
{
    if (!widget || widget->isHidden() || !widget->isEnabled())
        return;
    if ((widget->focusPolicy() & Qt::TabFocus) != 0 && !widget->focusProxy())
        stops.append(widget);
    if (const auto *area = qobject_cast<QScrollArea *>(widget))
        collectStops(area->widget(), stops);
    const auto *splitter = qobject_cast<QSplitter *>(widget);
    for (int index = 0; splitter && index < splitter->count(); ++index)
        collectStops(splitter->widget(index), stops);
    collectStops(widget->layout(), stops);
}

} // namespace

QList<QWidget *> tabStopsIn(QWidget &root)
{
    QList<QWidget *> stops;
    collectStops(&root, stops);
    return stops;
}

void focusWithin(QWidget &root)
{
    (root.focusProxy() ? &root : tabStopsIn(root).value(0, &root))->setFocus();
}

} // namespace redial::ui
