#include "ui/requests/curl_paste.h"

#include "core/importers/curl_import.h"
#include "core/importers/import_writer.h"
#include "core/importers/private_values.h"
#include "ui/documents/request_operations.h"

namespace redial::ui {
namespace {

constexpr qsizetype MostPasted = 100;
constexpr qsizetype LongestPaste = 1 << 20;

/// The command says nothing of these, so the request keeps its own.
RequestForm keepingOwnParts(RequestForm pasted, const RequestForm &before)
{
    // A scenario's title is about its script, which goes.
    pasted.title = before.settings.script.isEmpty() ? before.title : QString();
    if (pasted.settings.retry.isEmpty())
        pasted.settings.retry = before.settings.retry;
    return pasted;
}

} // namespace

Result<QStringList> pasteCurl(const QString &script, Workspace &workspace, Document &document,
                              qsizetype request)
{
    const Diagnostic tooMuch{
        Workspace::tr("it is too much for the URL bar; use File > Import from the clipboard")};
    Result<Collection> collection =
        script.size() > LongestPaste ? std::unexpected(tooMuch) : importCurl(script);
    if (!collection)
        return std::unexpected(collection.error());
    if (collection->requestCount() > MostPasted)
        return std::unexpected(tooMuch);
    const Result<EnvironmentFiles> environments = EnvironmentFiles::read(workspace.root());
    if (!environments)
        return std::unexpected(environments.error());
    moveCredentials(*collection, environments->environments);
    if (const std::optional<QString> problem = addEnvironments(*collection, *environments))
        return std::unexpected(Diagnostic{*problem});

    const bool hasAuthAbove = workspace.session().inheritanceOf(document.source()).auth.has_value();
    document.undoStack().beginMacro({});
    qsizetype place = std::max<qsizetype>(request, 0);
    for (ImportedRequest &pasted : collection->files.first().requests) {
        // The command is for some other API, which must not get this one's credentials.
        if (hasAuthAbove && !pasted.form.settings.auth && !headerIn(pasted.form, u"Authorization"))
            pasted.form.settings.auth = AuthSpec();
        if (place != request)
            addRequest(document, place, {blankRequestText()});
        document.setForm(place, keepingOwnParts(pasted.form, document.form(place)), Document::Edit::Single);
        ++place;
    }
    document.undoStack().endMacro();
    workspace.refresh();

    QStringList lines;
    if (collection->requestCount() > 1)
        lines.append(Workspace::tr("Pasted %1.").arg(counted(collection->requestCount(), u"request")));
    const QList<EnvironmentVariable> &shared =
        collection->environment(SharedEnvironment.toString()).variables;
    if (std::ranges::any_of(shared, &EnvironmentVariable::isSecret))
        lines.append(Workspace::tr("Its credentials are now private variables; Ctrl+E shows them."));
    for (const ImportNote &note : std::as_const(collection->notes))
        lines.append(u"%1: %2."_s.arg(capitalized(note.place), note.message));
    return lines;
}

} // namespace redial::ui
