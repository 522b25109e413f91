#pragma once

#include "ui/widgets/code_editor.h"
#include "ui/widgets/source_notes.h"

#include <optional>

namespace redial::ui {

/// A view of a .http file whose bytes and undo stack are kept elsewhere. Offsets are in bytes of the content,
/// a BOM included. Its signals tell of what the user does, never of a call to one of these functions.
class SourceEditor : public CodeEditor
{
    Q_OBJECT

public:
    using Note = SourceNote;

    /// A set-up has `[routes]` and `key = value` lines.
    enum class Syntax { Http, Setup };

    explicit SourceEditor(const QString &name = tr("Source"), Syntax syntax = Syntax::Http);

    /// Exactly what was set, with the edits since.
    QByteArray content() const;
    /// Goes to the top and drops the notes, unless the content is what it already was.
    void setContent(const QByteArray &content);
    /// Keeps the scroll position and the caret.
    void applyEdit(qsizetype start, qsizetype end, const QByteArray &replacement);

    qsizetype caret() const;
    /// Puts the caret there, and scrolls to it.
    void showOffset(qsizetype offset);

    void setNotes(const QList<Note> &notes);
    void setActiveSpan(qsizetype start, qsizetype end);

    void typeOver(int start, int end, const QByteArray &text) override;

signals:
    /// Once for a keystroke, whatever it took: `start` and `end` are in the content as it was before.
    void edited(qsizetype start, qsizetype end, const QByteArray &replacement);
    void caretMoved(qsizetype offset);

protected:
    bool event(QEvent *event) override;
    bool viewportEvent(QEvent *event) override;
    void changeEvent(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void showEvent(QShowEvent *event) override;
    void inputMethodEvent(QInputMethodEvent *event) override;
    void decorate(int start, int end) override;

private:
    /// The stretch that has changed since edited() was last emitted.
    struct Change {
        int start = 0;
        int oldEnd = 0;
        int newEnd = 0;
    };

    int positionOf(qsizetype offset) const;
    void replaceQuietly(int start, int end, QByteArrayView text);
    void noteChange(int position, int kind, int size);
    bool asOneEdit(const std::function<bool()> &work);
    void report();
    void toggleComments();
    void applyStyles();

    Syntax m_syntax;
    /// Kept out of the editor, where the caret could get before it.
    QByteArray m_byteOrderMark;
    SourceNotes m_notes;
    std::optional<Change> m_change;
    int m_openEdits = 0;
    /// showOffset() was called before the editor had its size.
    bool m_owesScroll = false;
    qsizetype m_reportedCaret = 0;
    std::pair<qsizetype, qsizetype> m_activeSpan;
};

} // namespace redial::ui
