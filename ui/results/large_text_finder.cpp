#include "ui/results/large_text_finder.h"

#include "core/base/off_thread.h"
#include "ui/results/large_text_view.h"

namespace redial::ui {

LargeTextFinder::LargeTextFinder(LargeTextView &view) : QObject(&view), m_view(view) {}

LargeTextFinder::~LargeTextFinder()
{
    *m_cancelled = true;
}

void LargeTextFinder::find(const QString &text, CodeEditor::Search how)
{
    cancel();
    if (text.isEmpty()) {
        emit finished(true);
        return;
    }
    start({.text = text.toUtf8(),
           .from = how == CodeEditor::Search::Next ? m_view.selectionEnd() : m_view.selectionBegin(),
           .backwards = how == CodeEditor::Search::Previous,
           .matchCase = text != text.toLower()});
}

void LargeTextFinder::cancel()
{
    *std::exchange(m_cancelled, std::make_shared<std::atomic_bool>()) = true;
    m_postponed.reset();
}

void LargeTextFinder::setTextComplete(bool complete)
{
    m_textIsComplete = complete;
    if (complete && m_postponed)
        start(*std::exchange(m_postponed, std::nullopt));
}

void LargeTextFinder::start(const LargeText::Search &search)
{
    const auto work = [text = m_view.text(), search, wraps = m_textIsComplete, cancelled = m_cancelled] {
        const std::optional<qint64> match = text->find(search, *cancelled);
        LargeText::Search wrapped = search;
        wrapped.from = search.backwards ? text->size() : 0;
        return match || !wraps || wrapped.from == search.from ? match : text->find(wrapped, *cancelled);
    };
    runOffThread(
        this, work,
        [this, search, sawAll = m_textIsComplete, cancelled = m_cancelled](std::optional<qint64> match) {
            if (*cancelled)
                return;
            if (!match && !sawAll) {
                m_postponed = search;
                setTextComplete(m_textIsComplete);
                return;
            }
            if (match)
                m_view.select(*match, *match + search.text.size());
            emit finished(match.has_value());
        });
}

} // namespace redial::ui
