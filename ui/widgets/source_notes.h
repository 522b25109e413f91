#pragma once

#include <QList>
#include <QString>

class QsciScintilla;

namespace redial::ui {

struct SourceNote {
    /// From 1.
    int line = 0;
    bool isError = false;
    QString message;
};

/// Shows an editor's notes as a mark in the margin and as text under the line.
class SourceNotes
{
public:
    explicit SourceNotes(QsciScintilla &editor);

    void set(const QList<SourceNote> &notes);
    void applyColors();
    /// Scintilla does not wrap notes, so they are broken anew when the editor's width changes.
    void fitWidth();

private:
    int columns() const;
    void show();

    QsciScintilla &m_editor;
    QList<SourceNote> m_notes;
    int m_columns = 0;
};

} // namespace redial::ui
