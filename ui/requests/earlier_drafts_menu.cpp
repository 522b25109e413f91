#include "ui/requests/earlier_drafts_menu.h"

#include "core/base/text.h"

namespace redial::ui {
namespace {

QString titleOf(const Draft &draft)
{
    // Credentials and the query stay out of a menu.
    const QString place = draft.request.url.section(u'?', 0, 0).section(u'@', -1);
    return excerpt(draft.request.method + u' ' + place, 60).replace(u'&', u"&&"_s);
}

} // namespace

EarlierDraftsMenu::EarlierDraftsMenu(QWidget *parent) : QMenu(tr("&Earlier requests"), parent) {}

void EarlierDraftsMenu::setDrafts(const QList<Draft> &drafts)
{
    m_drafts = drafts;
    clear();
    // Queued, because choosing one rebuilds this menu.
    for (const Draft &draft : drafts)
        connect(
            addAction(titleOf(draft)), &QAction::triggered, this, [this, draft] { emit chosen(draft); },
            Qt::QueuedConnection);
    menuAction()->setEnabled(!drafts.isEmpty());
}

void EarlierDraftsMenu::remember(const Draft &draft)
{
    QList<Draft> drafts = m_drafts;
    drafts.removeAll(draft);
    drafts.prepend(draft);
    if (drafts.size() > MostDrafts) {
        // A tweaked scenario is easier to make again than a request to a real API.
        const auto oldest = std::find_if(drafts.rbegin(), drafts.rend() - 1, [](const Draft &other) {
            return usesBuiltInServer(other.request.url);
        });
        drafts.removeAt(oldest == drafts.rend() - 1 ? drafts.size() - 1 : drafts.rend() - oldest - 1);
    }
    setDrafts(drafts);
}

} // namespace redial::ui
