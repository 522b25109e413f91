#include "ui/shell/resending.h"

#include "ui/documents/request_operations.h"
#include "ui/sidebar/tree_commands.h"
#include "ui/widgets/banner.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace redial::ui {
namespace {

struct FoundRequest {
    qsizetype index = -1;
    /// How many requests have the text that was sent. Those that differ only in a secret all do.
    qsizetype matches = 0;

    bool isUnchanged() const { return matches == 1; }
};

FoundRequest findEntry(const SourceFile &source, const HistoryEntry &entry)
{
    // History has the text with its secrets masked, and a mask stands for any one value.
    QString pattern = QRegularExpression::escape(entry.requestText.trimmed());
    pattern.replace(QRegularExpression::escape(Secrets::Mask), u".+"_s);
    const QRegularExpression sameText(QRegularExpression::anchoredPattern(pattern));
    FoundRequest found;
    for (qsizetype index = 0; index < source.content.requests.size(); ++index) {
        const QString text = QString::fromUtf8(requestText(source.content, index)).trimmed();
        if (text == entry.requestText.trimmed())
            return {index, 1};
        if (entry.requestText.contains(Secrets::Mask) && text.contains(sameText)) {
            if (++found.matches == 1)
                found.index = index;
        } else if (found.index < 0 && source.content.requests[index].label() == entry.label) {
            found.index = index;
        }
    }
    return found;
}

void offerToSend(RequestPage &page, const QString &message, const QString &title, const QString &environment)
{
    page.banner().showMessage(message, Tone::Warning, {{title, [&page, environment] {
                                                            page.workspace().setEnvironment(environment);
                                                            page.send();
                                                        }}});
}

} // namespace

void addToHistory(History &history, const Workspace &workspace, const BatchItem &item,
                  const QString &environment, std::shared_ptr<const RunRecord> record, const Secrets &secrets)
{
    HistoryEntry entry;
    entry.workspace = workspace.root();
    entry.file = item.source->path;

    entry.label = item.request().label();
    entry.environment = environment;
    entry.requestText = QString::fromUtf8(requestText(item.source->content, item.index));
    history.add(std::move(entry), std::move(record), secrets);
}

void sendAgain(Workbench &workbench, const HistoryEntry &entry)
{
    Studio &studio = workbench.studio();
    Workspace *workspace = entry.workspace == studio.scratch().root() ? &studio.scratch() : studio.folder();
    const bool isOpen = workspace && workspace->root() == entry.workspace;
    if (!isOpen && QFileInfo::exists(entry.file)) {
        const auto openAndSend = [&workbench, entry] {
            workbench.openFolder(entry.workspace);
            if (const Workspace *folder = workbench.studio().folder();
                folder && folder->root() == entry.workspace)
                sendAgain(workbench, entry);
        };
        workbench.tabs().ask(Workbench::tr("That request is in %1.").arg(entry.workspace),
                             {{Workbench::tr("Open it and send"), openAndSend}});
        return;
    }
    const Result<SharedSource> source =
        isOpen ? workspace->sourceOf(entry.file) : std::unexpected(Diagnostic());
    const FoundRequest found = source ? findEntry(**source, entry) : FoundRequest();
    if (found.index < 0 || (!found.isUnchanged() && workspace->isScratch())) {
        workbench.commands().showInScratch(entry.requestText.toUtf8());
        workbench.page<RequestPage>()->banner().showMessage(
            Workbench::tr(
                "Its file no longer has that request, so here it is as it was, without its secrets. Look it "
                "over, then Send."),
            Tone::Warning, {});
        return;
    }

    RequestPage *page = workbench.open({workspace, Place::Kind::Request, entry.file, found.index});
    if (!page)
        return;
    const QString then = entry.environment.isEmpty() ? Workbench::tr("no environment") : entry.environment;
    if (found.matches > 1) {
        offerToSend(
            *page,
            Workbench::tr("Several requests differ from that run's only in their secrets. It used %1.")
                .arg(then),
            Workbench::tr("Send this one, with that"), entry.environment);
    } else if (!found.isUnchanged()) {
        offerToSend(*page,
                    Workbench::tr("This request has been edited since that run, which used %1.").arg(then),
                    Workbench::tr("Send it as it is now, with that"), entry.environment);
    } else if (entry.environment != workspace->environment()) {
        offerToSend(*page, Workbench::tr("That run used %1, which is not the one chosen now.").arg(then),
                    Workbench::tr("Switch and send"), entry.environment);
    } else {
        page->send();
    }
}

} // namespace redial::ui
