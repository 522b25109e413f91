#pragma once

#include <Qsci/qsciscintilla.h>

namespace redial::ui {

/// QScintilla in the app's colours, holding UTF-8.
class CodeEditor : public QsciScintilla
{
    Q_OBJECT

public:
    enum class Language { Plain, Json };

    explicit CodeEditor(const QString &name);

    void setLanguage(Language language);
    QByteArray bytes() const;

    /// For a read-only editor. Large text goes in a slice at a time, so the window stays responsive, and
    /// text that only extends what is shown keeps the scroll position.
    void present(const QByteArray &utf8, Language language = Language::Plain);

    /// Selects the next match, wrapping around. False if there is none.
    enum class Search { Here, Next, Previous };
    bool findText(const QString &text, Search search);

protected:
    void changeEvent(QEvent *event) override;
    /// Tab leaves the editor, so that the keyboard is never trapped in it.
    bool focusNextPrevChild(bool next) override;

private:
    void applyColors();
    void fitMargin();
    void appendSlice();

    Language m_language = Language::Plain;
    QByteArray m_presented;
    bool m_sliceScheduled = false;
};

} // namespace redial::ui
