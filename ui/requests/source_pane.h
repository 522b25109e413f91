#pragma once

#include "ui/documents/document.h"
#include "ui/widgets/source_editor.h"

namespace redial::ui {

/// A document's text, with what is wrong with it.
class SourcePane : public SourceEditor
{
    Q_OBJECT

public:
    SourcePane(Document &document, VariableSource &variables);

    /// Marks a request, and brings it into view unless the caret is in it. -1 marks none.
    void setRequest(qsizetype request);
    void showLine(int line);

signals:
    /// The user has moved the caret into it.
    void requestEntered(qsizetype request);

private:
    void follow(const QList<TextEdit> &edits);
    void showNotes();

    Document &m_document;
    qsizetype m_request = -1;
    bool m_typing = false;
};

} // namespace redial::ui
