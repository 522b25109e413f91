#pragma once

#include "ui/widgets/variable_source.h"

class QLineEdit;

namespace redial::ui {

/// Marks the field's `{{variables}}`, completes them after `{{` and explains them on hover. A null source
/// ends that. A field that hides its text gives none of it away.
void assistVariables(QLineEdit &field, VariableSource *source);

/// The line that the field's caret draws, in the field's coordinates.
QRect caretRectOf(const QLineEdit &field);

} // namespace redial::ui
