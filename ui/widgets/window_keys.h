#pragma once

class QKeyEvent;

namespace redial::ui {

/// Ctrl+K, Ctrl+S, Ctrl+Enter and the like, with or without Shift. No editor keeps these for itself.
bool isWindowShortcut(const QKeyEvent &event);
bool isUndoOrRedo(const QKeyEvent &event);

} // namespace redial::ui
