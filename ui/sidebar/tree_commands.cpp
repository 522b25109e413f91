#include "ui/sidebar/tree_commands.h"

#include "ui/documents/request_move.h"
#include "ui/documents/request_operations.h"
#include "ui/widgets/ask_dialog.h"

#include <QDir>

namespace redial::ui {
namespace {

using Kind = Place::Kind;

Place requestPlace(const Place &file, qsizetype request)
{
    return {file.workspace, request < 0 ? Kind::File : Kind::Request, file.path, request};
}

/// Where a request goes that is put onto this place.
qsizetype slotAt(const Place &place, const Document &document)
{
    const qsizetype count = document.file().requests.size();
    return place.kind == Kind::Request ? std::clamp<qsizetype>(place.request, 0, count) : count;
}

} // namespace

TreeCommands::TreeCommands(Studio &studio, QWidget *parent)
    : QObject(parent), m_studio(studio), m_parent(parent)
{
}

void TreeCommands::newRequest(const Place &place)
{
    if (!place.holdsRequests()) {
        if (place.workspace->isScratch())
            newRequest({place.workspace, Kind::File, m_studio.scratchDocument()->path()});
        else
            newFile(place);
        return;
    }
    const Result<SharedDocument> opened = place.workspace->open(place.path);
    if (!opened) {
        report(opened.error().message);
        return;
    }
    // A request with no URL is not worth saving yet.
    const qsizetype slot = slotAt({place.workspace, place.kind, place.path, place.request + 1}, **opened);
    addRequest(**opened, slot, {blankRequestText()});
    emit openRequested(requestPlace(place, slot));
    emit requestAdded();
}

void TreeCommands::newFile(const Place &place)
{
    ask(tr("New file in %1").arg(place.workspace->shortPath(place.folder())), tr("Create"), tr("File name"),
        {}, [this, place](const QString &name) -> std::optional<QString> {
            const Result<QString> path = pathForName(place.folder(), name, Entry::File);
            const std::optional<QString> problem =
                path ? createFile(*place.workspace, *path, {}) : path.error().message;
            if (!problem)
                newRequest({place.workspace, Kind::File, *path});
            return problem;
        });
}

void TreeCommands::newSetup(const Place &place, const QByteArray &text, Entry entry)
{
    ask((entry == Entry::Setup ? tr("New lab set-up in %1") : tr("New simulation in %1"))
            .arg(place.workspace->shortPath(place.folder())),
        tr("Create"), entry == Entry::Setup ? tr("Set-up name") : tr("Simulation name"), {},
        [this, place, text, entry](const QString &name) -> std::optional<QString> {
            const Result<QString> path = pathForName(place.folder(), name, entry);
            std::optional<QString> problem =
                path ? createFile(*place.workspace, *path, {text}) : path.error().message;
            if (!problem)
                emit openRequested({place.workspace, Kind::File, *path});
            return problem;
        });
}

void TreeCommands::newFolder(const Place &place)
{
    ask(tr("New folder in %1").arg(place.workspace->shortPath(place.folder())), tr("Create"),
        tr("Folder name"), {}, [place](const QString &name) {
            const Result<QString> path = pathForName(place.folder(), name, Entry::Folder);
            return path ? createFolder(*place.workspace, *path) : path.error().message;
        });
}

void TreeCommands::rename(const Place &place)
{
    if (place.kind != Kind::Request) {
        ask(tr("Rename"), tr("Rename"), tr("New name"), QFileInfo(place.path).fileName(),
            [place](const QString &name) {
                const Entry setup = isSimulationFile(place.path) ? Entry::Simulation : Entry::Setup;
                const Entry file = place.holdsRequests() ? Entry::File : setup;
                const Entry entry = place.kind == Kind::Folder ? Entry::Folder : file;
                const Result<QString> path = pathForName(QFileInfo(place.path).path(), name, entry);
                return path ? movePath(*place.workspace, place.path, *path) : path.error().message;
            });
        return;
    }
    emit openRequested(place);
    const SharedDocument document = place.workspace->find(place.path);
    if (!document)
        return;
    // The file may change on disk while the question is open.
    const RequestId id = document->ids().at(place.request);
    ask(tr("Rename"), tr("Rename"), tr("New name"), document->file().requests.value(place.request).title,
        [this, place, id](const QString &title) {
            editFile(place, [&](Document &file) {
                const qsizetype request = file.ids().indexOf(id);
                if (request >= 0)
                    renameRequest(file, request, title.trimmed());
                return request;
            });
            return std::nullopt;
        });
}

void TreeCommands::duplicate(const Place &place)
{
    if (place.kind == Kind::Request) {
        editFile(place, [&place](Document &document) {
            const QString title = document.file().requests[place.request].title;
            document.undoStack().beginMacro({});
            duplicateRequest(document, place.request);
            if (!title.isEmpty())
                renameRequest(document, place.request + 1, tr("%1 (copy)").arg(title));
            document.undoStack().endMacro();
            return place.request + 1;
        });
    } else if (const Result<QString> copy = duplicateFile(*place.workspace, place.path)) {
        emit openRequested({place.workspace, Kind::File, *copy});
    } else {
        report(copy.error().message);
    }
}

void TreeCommands::askWhereToMove(const Place &place)
{
    const Workspace &folder = *m_studio.folder();
    const bool isRequest = place.kind == Kind::Request;
    const QString here = isRequest ? place.path : QFileInfo(place.path).path();
    const QString initial =
        place.workspace->isScratch() ? u"requests.http"_s : QDir(folder.root()).relativeFilePath(here);
    ask(isRequest ? tr("Move the request within %1").arg(folder.name())
                  : tr("Move %1 within %2, whose top is \".\"")
                        .arg(QFileInfo(place.path).fileName(), folder.name()),
        tr("Move"), isRequest ? tr("To the file") : tr("To the folder"), initial,
        [this, place](const QString &typed) { return moveToTyped(place, typed); });
}

void TreeCommands::move(const Place &from, const Place &onto)
{
    if (!onto.workspace)
        return;
    if (from.kind == Kind::Request)
        report(!onto.holdsRequests() ? tr("Drop a request onto a file of requests, or between requests")
                                     : moveRequestTo(from, onto));
    else if (!onto.workspace->isScratch())
        report(movePath(*from.workspace, from.path, onto.folder() + u'/' + QFileInfo(from.path).fileName()));
}

void TreeCommands::remove(const Place &place)
{
    if (place.kind == Kind::Request) {
        QString label;
        editFile(place, [&](Document &document) {
            label = outlineOf(document.file().requests[place.request]).label;
            deleteRequest(document, place.request);
            return std::min(place.request, document.file().requests.size() - 1);
        });
        if (!label.isEmpty())
            emit requestDeleted(label);
        return;
    }
    const std::optional<QString> problem = trashPath(*place.workspace, place.path);
    if (!problem) {
        emit trashed(place.path);
        place.workspace->refresh();
    }
    report(problem);
}

void TreeCommands::showInScratch(const QByteArray &text)
{
    Document &scratch = *m_studio.scratchDocument();
    qsizetype request = findRequest(scratch.file(), text);
    if (request < 0) {
        request = scratch.file().requests.size();
        addRequest(scratch, request, {text});
    }
    emit openRequested({&m_studio.scratch(), Kind::Request, scratch.path(), request});
}

void TreeCommands::editFile(const Place &place, const std::function<qsizetype(Document &)> &edit)
{
    emit openRequested(place);
    const SharedDocument document = place.workspace->find(place.path);
    if (!document || place.request >= document->file().requests.size())
        return;
    const bool hadEdits = document->isModified();
    emit openRequested(requestPlace(place, edit(*document)));
    if (!hadEdits)
        report(document->save());
}

void TreeCommands::ask(const QString &title, const QString &acceptTitle, const QString &label,
                       const QString &initial,
                       const std::function<std::optional<QString>(const QString &)> &accept)
{
    askFor(m_parent, title, acceptTitle, {{label, initial}}, [accept](const QStringList &answers) {
        return capitalized(accept(answers.first()).value_or(QString()));
    });
}

std::optional<QString> TreeCommands::moveRequestTo(const Place &from, const Place &onto)
{
    const Result<SharedDocument> source = from.workspace->open(from.path);
    const Result<SharedDocument> target = onto.workspace->open(onto.path, Workspace::Missing::StartEmpty);
    if (!source || !target)
        return (source ? target : source).error().message;
    if (from.request >= (*source)->file().requests.size())
        return tr("That request is no longer in its file");
    // To discard its edits would then discard the request.
    if (*source != *target && (*target)->isModified() && !onto.workspace->isScratch())
        return tr("%1 has unsaved edits. Save it first.").arg(onto.workspace->shortPath(onto.path));
    const bool savesSource = !(*source)->isModified();
    const bool savesTarget = !(*target)->isModified() || *source != *target;
    if (!from.workspace->isScratch())
        emit openRequested(from);
    const qsizetype slot = slotAt(onto, **target);
    emit openRequested(requestPlace(onto, *source == *target
                                              ? reorderRequest(**source, from.request, slot)
                                              : moveRequestBetween(from, **source, **target, slot)));

    // The source is saved only after the target, so that the disk always has the request.
    if (savesTarget)
        report((*target)->save());
    if (savesSource && !(*target)->isModified())
        report((*source)->save());
    return std::nullopt;
}

std::optional<QString> TreeCommands::moveToTyped(const Place &place, const QString &typed)
{
    Workspace &workspace = *m_studio.folder();
    const QFileInfo target(QDir::cleanPath(QDir(workspace.root()).absoluteFilePath(typed.trimmed())));
    const bool isRequest = place.kind == Kind::Request;
    const QString folder = isRequest ? target.path() : target.filePath();
    if (!isWithin(folder, workspace.root()) || !QFileInfo(folder).isDir())
        return tr("%1 has no such folder").arg(workspace.name());
    if (!isRequest)
        return movePath(workspace, place.path, folder + u'/' + QFileInfo(place.path).fileName());
    const Result<QString> path = pathForName(folder, target.fileName(), Entry::File);
    return path ? moveRequestTo(place, {&workspace, Kind::File, *path}) : path.error().message;
}

void TreeCommands::report(const std::optional<QString> &problem)
{
    if (problem)
        emit failed(*problem);
}

} // namespace redial::ui
