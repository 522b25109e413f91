#include "ui/shell/importer.h"

#include "core/base/off_thread.h"
#include "ui/shell/workbench.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/focus_order.h"

namespace redial::ui {

Importer::Importer(Workbench &workbench) : QObject(&workbench), m_workbench(workbench) {}

void Importer::chooseFile()
{
    chooseFileToOpen(&m_workbench, tr("Import curl, Postman, OpenAPI or HAR"),
                     [this](const QString &path) { importFile(path); });
}

void Importer::importFile(const QString &path)
{
    enqueue([path] { return readImportFile(path); });
}

void Importer::importText(const QString &text)
{
    enqueue([text] {
        const Result<ImportSource> source = readImport(text.toUtf8());
        return source ? source
                      : std::unexpected(
                            Diagnostic{tr("Cannot import that text: %1").arg(source.error().message)});
    });
}

void Importer::enqueue(const Reader &read)
{
    m_waiting.append(read);
    readNext();
}

void Importer::readNext()
{
    if (m_isBusy || m_waiting.isEmpty())
        return;
    m_isBusy = true;
    m_workbench.tabs().banner().showMessage(tr("Importing…"), Tone::Neutral, {});
    const QString folder = m_workbench.studio().folder() ? m_workbench.studio().folder()->root() : QString();
    runOffThread(this, m_waiting.takeFirst(), [this, folder](const Result<ImportSource> &source) {
        if (!source)
            return finish(std::unexpected(source.error()), folder);
        if (!folder.isEmpty())
            return write(*source, folder);
        // The user may back out, and then none of those that wait is wanted.
        m_isBusy = false;
        m_workbench.tabs().banner().hide();
        chooseFolder(&m_workbench, tr("Choose a folder for the imported requests"),
                     [this, source, rest = std::exchange(m_waiting, {})](const QString &chosen) {
                         m_waiting += rest;
                         write(*source, chosen);
                     });
    });
}

void Importer::write(const ImportSource &source, const QString &folder)
{
    m_isBusy = true;
    const auto job = [source, folder]() -> Result<ImportOutcome> {
        const Result<ImportSummary> summary = writeImport(source.collection, folder);
        if (!summary)
            return std::unexpected(summary.error());
        return ImportOutcome{*summary, source.audit};
    };
    runOffThread(this, job,
                 [this, folder](const Result<ImportOutcome> &outcome) { finish(outcome, folder); });
}

void Importer::finish(const Result<ImportOutcome> &outcome, const QString &folder)
{
    m_isBusy = false;
    if (!outcome) {
        // The next import's progress would take the error's place.
        const qsizetype dropped = std::exchange(m_waiting, {}).size();
        return m_workbench.showError(
            outcome.error().message + (dropped > 0 ? tr(". The other files were not imported.") : QString()));
    }
    m_workbench.tabs().banner().hide();
    if (Workspace *open = m_workbench.studio().folder()) {
        open->refresh();
        if (open->root() == folder && outcome->summary.format == ImportFormat::PostmanEnvironment
            && open->environment().isEmpty())
            open->setEnvironment(outcome->summary.environments.value(0));
    } else {
        m_workbench.openPath(outcome->summary.folder);
    }
    const Tab tab{.kind = Tab::Kind::Import, .name = outcome->summary.name};
    auto *page = qobject_cast<ImportPage *>(m_workbench.tabs().show(tab));
    page->present(*outcome);
    focusWithin(*page);
    readNext();
}

} // namespace redial::ui
