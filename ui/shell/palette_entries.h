#pragma once

#include "ui/widgets/command_palette.h"

class QMenuBar;

namespace redial::ui {

class Workbench;

/// The menus' commands that apply now, the environments, and every request and file.
QList<CommandPalette::Entry> paletteEntries(const QMenuBar &menus, Workbench &workbench);

} // namespace redial::ui
