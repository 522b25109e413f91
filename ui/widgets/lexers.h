#pragma once

#include "ui/widgets/code_editor.h"

namespace redial::ui {

/// Null for plain text.
QsciLexer *makeLexer(CodeEditor::Language language, QObject *parent);
/// Gives each of its styles the scheme's colour and the code font.
void colourLexer(QsciLexer &lexer);

} // namespace redial::ui
