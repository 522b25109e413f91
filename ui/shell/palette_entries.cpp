#include "ui/shell/palette_entries.h"

#include "ui/shell/environment_switcher.h"
#include "ui/shell/workbench.h"

#include <QMenuBar>
#include <QRegularExpression>

namespace redial::ui {
namespace {

using PaletteEntries = QList<CommandPalette::Entry>;

QString plainTitle(const QAction &action)
{
    static const QRegularExpression mnemonic(u"&(.)"_s);
    return action.text().replace(mnemonic, uR"(\1)"_s);
}

void addCommands(PaletteEntries &entries, const QList<QAction *> &actions, const QString &menu)
{
    for (QAction *action : actions) {
        if (!action->isEnabled() || action->isSeparator())
            continue;
        if (action->menu()) {
            addCommands(entries, action->menu()->actions(), plainTitle(*action));
            continue;
        }
        entries.append({plainTitle(*action), menu, action->shortcut().toString(QKeySequence::NativeText),
                        [action = QPointer(action)] {
                            if (action)
                                action->trigger();
                        }});
    }
}

void addRequests(PaletteEntries &entries, Workbench &workbench, Workspace &workspace)
{
    const auto opener = [&](Place::Kind kind, const QString &path, qsizetype request) {
        return [&workbench, workspace = QPointer(&workspace), kind, path, request] {
            if (RequestPage *page = workspace ? workbench.open({workspace, kind, path, request}) : nullptr)
                page->focusUrlEnd();
        };
    };
    for (const FileOutline &file : workspace.files()) {
        const QString shortPath = workspace.shortPath(file.path);
        entries.append({shortPath, Workbench::tr("File"), {}, opener(Place::Kind::File, file.path, -1)});
        for (qsizetype index = 0; index < file.requests.size(); ++index) {
            const RequestOutline &request = file.requests[index];
            entries.append({request.label,
                            request.method + u' ' + request.place + u" · "_s + shortPath,
                            {},
                            opener(Place::Kind::Request, file.path, index)});
        }
    }
}

} // namespace

PaletteEntries paletteEntries(const QMenuBar &menus, Workbench &workbench)
{
    PaletteEntries entries;
    addCommands(entries, menus.actions(), {});
    for (const QString &name : workbench.environments().names()) {
        entries.append({Workbench::tr("Use the environment %1").arg(name), {}, {}, [&workbench, name] {
                            workbench.currentPlace().workspace->setEnvironment(name);
                        }});
    }
    if (Workspace *folder = workbench.studio().folder())
        addRequests(entries, workbench, *folder);
    addRequests(entries, workbench, workbench.studio().scratch());
    return entries;
}

} // namespace redial::ui
