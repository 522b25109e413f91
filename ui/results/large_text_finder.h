#pragma once

#include "ui/models/large_text.h"
#include "ui/widgets/code_editor.h"

namespace redial::ui {

class LargeTextView;

/// Searches a view's text off the GUI thread, wrapping around, and selects the match.
class LargeTextFinder : public QObject
{
    Q_OBJECT

public:
    explicit LargeTextFinder(LargeTextView &view);
    ~LargeTextFinder() override;
    Q_DISABLE_COPY_MOVE(LargeTextFinder)

    /// Takes the place of a search that is under way. Text in lower case matches in any case.
    void find(const QString &text, CodeEditor::Search how);
    void cancel();
    /// A search that reaches the end of a growing text goes on once it is complete.
    void setTextComplete(bool complete);

signals:
    void finished(bool found);

private:
    void start(const LargeText::Search &search);

    LargeTextView &m_view;
    std::shared_ptr<std::atomic_bool> m_cancelled = std::make_shared<std::atomic_bool>();
    std::optional<LargeText::Search> m_postponed;
    bool m_textIsComplete = true;
};

} // namespace redial::ui
