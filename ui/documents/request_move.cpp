#include "ui/documents/request_move.h"

#include "ui/documents/request_operations.h"
#include "ui/documents/workspace.h"

#include <QPointer>

namespace redial::ui {
namespace {

/// The half of a move that is in the other file, which by the time of an undo may have been edited or closed.
class ReturnToSource : public QUndoCommand
{
public:
    ReturnToSource(const Place &from, Content request)
        : m_workspace(from.workspace), m_path(from.path), m_place(from.request), m_request(std::move(request))
    {
    }

    void undo() override
    {
        m_hasReturned = false;
        edit([this](Document &source, qsizetype found) {
            m_hasReturned = found < 0;
            if (m_hasReturned)
                addRequest(source, std::min(m_place, source.file().requests.size()), m_request);
            return m_hasReturned;
        });
    }

    void redo() override
    {
        if (!m_hasReturned)
            return;
        // It is not saved, since the file that gains the request is not.
        edit([](Document &source, qsizetype found) {
            if (found >= 0)
                deleteRequest(source, found);
            return false;
        });
    }

private:
    /// `change` says whether to save.
    void edit(const std::function<bool(Document &, qsizetype found)> &change)
    {
        if (!m_workspace)
            return;
        const Result<SharedDocument> source = m_workspace->open(m_path, Workspace::Missing::StartEmpty);
        std::optional<QString> problem = source ? std::nullopt : std::optional(source.error().message);
        const bool hadEdits = source && (*source)->isModified();
        if (source && change(**source, findRequest((*source)->file(), m_request.text)) && !hadEdits)
            problem = (*source)->save();
        if (problem)
            emit m_workspace->failed(*problem);
    }

    QPointer<Workspace> m_workspace;
    QString m_path;
    qsizetype m_place;
    Content m_request;
    bool m_hasReturned = false;
};

} // namespace

qsizetype moveRequestBetween(const Place &from, Document &source, Document &target, qsizetype place)
{
    const QByteArray text = requestText(source.file(), from.request);
    target.undoStack().beginMacro({});
    addRequest(target, place, source.copyFor(target, text));
    target.undoStack().push(new ReturnToSource(from, source.copyFor(source, text)));
    target.undoStack().endMacro();
    deleteRequest(source, from.request);
    return place;
}

} // namespace redial::ui
