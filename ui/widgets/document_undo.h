#pragma once

class QWidget;

namespace redial::ui {

/// For a form whose document has the undo stack. Fields and editors inside `root`, later ones too, then leave
/// the undo and redo keys, and the window's other shortcuts, to the window's actions.
void leaveUndoToWindow(QWidget &root);
/// Exempts a field that is no part of the document, such as a search box.
void keepOwnUndo(QWidget &field);

} // namespace redial::ui
