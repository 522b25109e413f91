#pragma once

#include "ui/shell/workbench.h"

namespace redial::ui {

/// The tab that shows a document: its requests, or the defaults if that is all it holds.
Tab tabFor(Workspace &workspace, const SharedDocument &document);
QString describeTab(const Tab &tab);

/// The tab's page, connected to the rest of the window.
QWidget *makePage(Workbench &workbench, const Tab &tab, const RequestPage::Actions &actions);

/// Gives a splitter the sizes stored under its name, and stores them when the user changes them.
void rememberSizes(QSplitter &splitter, QSettings &settings);

/// So that history has them before the page goes.
void abandonRuns(QWidget *page);

} // namespace redial::ui
