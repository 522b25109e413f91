#pragma once

#include <functional>

class QEvent;
class QKeyEvent;
class QWidget;

namespace redial::ui {

/// Ctrl+K, Ctrl+S, Ctrl+Enter and the like, with or without Shift. No editor keeps these for itself.
bool isWindowShortcut(const QKeyEvent &event);
bool isUndoOrRedo(const QKeyEvent &event);

/// Keeps the fields under `root` from taking those keys for their own editing.
void keepWindowShortcuts(QWidget &root);

/// For a bar's event(): Esc closes it, and does not cancel the run. True if the event was that key.
bool closesOnEscape(QEvent &event, const std::function<void()> &close);

} // namespace redial::ui
