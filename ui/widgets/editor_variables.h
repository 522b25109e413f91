#pragma once

#include <QObject>
#include <QPointer>

namespace redial::ui {

class CodeEditor;
class SuggestionPopup;
class VariableSource;

/// Marks, completes and explains the `{{variables}}` of a CodeEditor.
class EditorVariables : public QObject
{
    Q_OBJECT

public:
    explicit EditorVariables(CodeEditor &editor);

    void setSource(VariableSource *source);
    void applyColors();
    /// Marks those between two positions, and no others.
    void mark(int start, int end);
    /// Offers the names that fit at the caret, if any do.
    void complete();

signals:
    void meaningsChanged();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QString tipAt(const QPoint &point) const;

    CodeEditor &m_editor;
    SuggestionPopup *m_popup;
    QPointer<VariableSource> m_source;
};

} // namespace redial::ui
