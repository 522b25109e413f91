#pragma once

#include <Qsci/qsciscintilla.h>

namespace redial::ui {

/// QScintilla in the app's colours, holding UTF-8.
class CodeEditor : public QsciScintilla
{
    Q_OBJECT

public:
    enum class Language { Plain, Json };

    /// Past this, text is not coloured, and is searched only on demand and in its own letter case.
    static constexpr qsizetype LargestLively = 2 << 20;
    /// A paste past these is refused, since each keystroke would then freeze the window.
    static constexpr qsizetype LargestEditable = 8 << 20;
    static constexpr qsizetype LongestPastedLine = 256 << 10;

    explicit CodeEditor(const QString &name);

    void setLanguage(Language language);
    QByteArray bytes() const;

    /// For a read-only editor. Large text goes in a slice at a time, so the window stays responsive, and
    /// text that only extends what is shown keeps the scroll position.
    void present(const QByteArray &utf8, Language language = Language::Plain);

    /// Selects the next match, wrapping around. False if there is none.
    enum class Search { Here, Next, Previous };
    bool findText(const QString &text, Search search);

signals:
    void pasteRefused();

protected:
    void changeEvent(QEvent *event) override;
    /// Where Tab indents, Ctrl+Tab leaves the editor, so that the keyboard is never trapped in it.
    void keyPressEvent(QKeyEvent *event) override;
    QByteArray fromMimeData(const QMimeData *source, bool &rectangular) const override;

private:
    void suitSize(qsizetype size);
    void applyColors();
    void fitMargin();
    void appendSlice();

    Language m_language = Language::Plain;
    QByteArray m_presented;
    bool m_sliceScheduled = false;
};

} // namespace redial::ui
