#pragma once

#include <Qsci/qsciscintilla.h>

namespace redial::ui {

class EditorVariables;
class VariableSource;

/// QScintilla in the app's colours, holding UTF-8.
class CodeEditor : public QsciScintilla
{
    Q_OBJECT

public:
    enum class Language { Plain, Json, Shell, Python, JavaScript, CSharp };

    /// Past this, text is not coloured, and is searched only on demand and in its own letter case.
    static constexpr qsizetype LargestLively = 2 << 20;
    /// A paste past these is refused, since each keystroke would then freeze the window.
    static constexpr qsizetype LargestEditable = 8 << 20;
    static constexpr qsizetype LongestPastedLine = 256 << 10;

    explicit CodeEditor(const QString &name);

    void setLanguage(Language language);
    /// Has Tab go on to the next control, in place of indenting.
    void leaveOnTab() { m_leavesOnTab = true; }
    /// Marks, completes and explains `{{variables}}`. Null ends that.
    void setVariables(VariableSource *source);

    QByteArray bytes() const;
    /// Positions count bytes. What lies outside the text is left out.
    QByteArray bytesBetween(int start, int end) const;
    int caretPosition() const;
    /// In the viewport.
    QPoint pointOf(int position) const;
    /// Of the character nearest to a point in the viewport, on that line.
    int positionNear(const QPoint &point) const;
    /// Replaces a stretch as the user would, leaving the caret after it.
    virtual void typeOver(int start, int end, const QByteArray &text);

    /// For a read-only editor. Large text goes in a slice at a time, so the window stays responsive, and
    /// text that only extends what is shown keeps the scroll position.
    void present(const QByteArray &utf8, Language language = Language::Plain);

    /// Selects the next match, wrapping around. False if there is none.
    enum class Search { Here, Next, Previous };
    bool findText(const QString &text, Search search);

signals:
    void pasteRefused();
    /// Like textChanged(), but also after a change that a subclass made with signals blocked.
    void bytesChanged();

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void inputMethodEvent(QInputMethodEvent *event) override;
    void changeEvent(QEvent *event) override;
    /// Where Tab indents, Ctrl+Tab leaves the editor, so that the keyboard is never trapped in it.
    void keyPressEvent(QKeyEvent *event) override;
    QByteArray fromMimeData(const QMimeData *source, bool &rectangular) const override;

    /// Called before painting with the whole lines in view, if they are not those of the last call.
    virtual void decorate(int start, int end);
    /// Has decorate() called again.
    void redecorate();
    int lineAt(int position) const;
    void replaceBytes(int start, int end, QByteArrayView text);
    /// Catches up with a change made while signals were blocked.
    void followText();

private:
    void decorateView();
    void suitSize(qsizetype size);
    void applyColors();
    void fitMargin();
    void appendSlice();

    EditorVariables *m_variables;
    std::pair<int, int> m_decorated;
    /// Counts changes of the text.
    quint64 m_revision = 0;
    Language m_language = Language::Plain;
    Language m_coloured = Language::Plain;
    QByteArray m_presented;
    bool m_sliceScheduled = false;
    bool m_leavesOnTab = false;
};

} // namespace redial::ui
