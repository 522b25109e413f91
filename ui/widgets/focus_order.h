#pragma once

#include <QList>

class QWidget;

namespace redial::ui {

/// The controls under `root` that Tab can reach now, in the order of their layouts. Qt's own chain has them
/// in the order that they were made, which pages that are made late would jumble.
QList<QWidget *> tabStopsIn(QWidget &root);
/// Gives the focus to the first of them, or to the widget's own choice if it has a proxy.
void focusWithin(QWidget &root);

} // namespace redial::ui
