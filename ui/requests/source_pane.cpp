#include "ui/requests/source_pane.h"

#include "ui/checks/check_model.h"

#include <QScopedValueRollback>

#include <ranges>

namespace redial::ui {

SourcePane::SourcePane(Document &document, VariableSource &variables)
    : SourceEditor(tr("Source")), m_document(document)
{
    setVariables(&variables);
    setContent(document.file().text);
    showNotes();

    connect(&document, &Document::edited, this, &SourcePane::follow);
    connect(this, &SourceEditor::edited, this,
            [this](qsizetype start, qsizetype end, const QByteArray &text) {
                const QScopedValueRollback typing(m_typing, true);
                m_document.apply({{{start, end}, text}}, Document::Edit::InSource);
            });
    connect(this, &SourceEditor::caretMoved, this, [this](qsizetype offset) {
        if (hasFocus())
            emit requestEntered(m_document.file().requestAt(offset));
    });
}

void SourcePane::setRequest(qsizetype request)
{
    const HttpFile &file = m_document.file();
    const Span span = request < 0 ? Span() : file.requests[request].span;
    setActiveSpan(span.start, span.end);
    if (std::exchange(m_request, request) != request)
        showNotes();
    if (request >= 0 && !m_typing && file.requestAt(caret()) != request)
        showOffset(span.start);
}

void SourcePane::showLine(int line)
{
    showOffset(positionFromLineIndex(std::max(0, line - 1), 0) + m_document.file().text.size() - length());
}

void SourcePane::follow(const QList<TextEdit> &edits)
{
    if (!m_typing) {
        // The last first, so that each span still means what it did.
        for (const TextEdit &edit : edits | std::views::reverse)
            applyEdit(edit.span.start, edit.span.end, edit.replacement);
        if (hasFocus() && !edits.isEmpty())
            showOffset(edits.first().span.start + edits.first().replacement.size());
    }
    showNotes();
}

void SourcePane::showNotes()
{
    constexpr qsizetype MostNotes = 500;
    QList<Note> notes;
    const auto collect = [&notes](const auto &part) {
        if (part.problem)
            notes.append({part.problem->line, true, part.problem->message});
        for (const LineNote &warning : part.warnings)
            notes.append({warning.line, false, warning.message});
    };
    collect(m_document.file());
    std::ranges::for_each(m_document.file().requests, collect);
    // Only of the request in view, since this is done on each key.
    const QList<FileRequest> &requests = m_document.file().requests;
    for (const Lined<CheckLine> &check : m_request >= 0 && m_request < requests.size()
                                             ? requests[m_request].checks
                                             : QList<Lined<CheckLine>>()) {
        if (const QString problem = problemOfCheck(check.value); check.value.enabled && !problem.isEmpty())
            notes.prepend({check.line, true, problem});
    }
    setNotes(notes.mid(0, MostNotes));
}

} // namespace redial::ui
