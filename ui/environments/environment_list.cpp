#include "ui/environments/environment_list.h"

#include "ui/environments/environment_draft.h"
#include "ui/environments/environment_edits.h"
#include "ui/widgets/ask_dialog.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/single_click.h"

#include <QAction>
#include <QListWidget>
#include <QToolButton>

namespace redial::ui {

EnvironmentList::EnvironmentList(EnvironmentDraft &draft) : m_draft(draft), m_list(new QListWidget)
{
    m_list->setAccessibleName(tr("Environments"));
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);

    QHBoxLayout *buttons = makeRow({}, 0);
    const auto addCommand = [&](const QString &title, const QKeySequence &key,
                                void (EnvironmentList::*run)()) {
        auto *action = new QAction(title, m_list);
        action->setShortcut(key);
        action->setShortcutContext(Qt::WidgetShortcut);
        action->setAutoRepeat(false);
        m_list->addAction(action);
        connect(action, &QAction::triggered, this, run);
        QToolButton *button = makeTextButton(title);
        button->setFont(smallFont());
        button->setAccessibleName(tr("%1 environment").arg(title));
        buttons->addWidget(button);
        // The second half of a double click would delete the next environment too.
        connect(button, &QToolButton::clicked, action,
                [action, clicks = SingleClick(), guarded = run == &EnvironmentList::remove]() mutable {
                    if (!guarded || clicks.accept())
                        action->trigger();
                });
        connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
        return action;
    };
    addCommand(tr("Add"), Qt::Key_Insert, &EnvironmentList::add);
    QAction *renaming = addCommand(tr("Rename"), Qt::Key_F2, &EnvironmentList::rename);
    addCommand(tr("Duplicate"), {}, &EnvironmentList::duplicate);
    QAction *removing = addCommand(tr("Delete"), QKeySequence(Qt::Key_Delete), &EnvironmentList::remove);
    setLayout(makeColumn({m_list, wrap(buttons)}, space::Tight));
    layout()->setContentsMargins(space::Small, space::Small, space::Small, space::Small);

    connect(this, &EnvironmentList::currentChanged, this, [this, renaming, removing] {
        for (QAction *action : {renaming, removing})
            action->setEnabled(current() != SharedEnvironment);
    });
    connect(m_list, &QListWidget::currentRowChanged, this, &EnvironmentList::currentChanged);
    connect(m_list, &QListWidget::itemDoubleClicked, renaming, &QAction::trigger);
}

QString EnvironmentList::current() const
{
    return m_list->currentItem() ? m_list->currentItem()->data(Qt::UserRole).toString() : QString();
}

void EnvironmentList::select(const QString &name)
{
    const QStringList names = m_draft.names();
    {
        const QSignalBlocker quiet(m_list);
        m_list->clear();
        for (const QString &each : names) {
            auto *item = new QListWidgetItem(environmentTitle(each), m_list);
            item->setData(Qt::UserRole, each);
            item->setSizeHint({0, fontMetrics().height() + space::Medium});
        }
        m_list->setCurrentRow(static_cast<int>(
            names.contains(name) ? names.indexOf(name) : std::min<qsizetype>(1, names.size() - 1)));
    }
    emit currentChanged();
}

void EnvironmentList::askForName(const QString &title, const QString &acceptTitle, const QString &initial,
                                 const QString &kept, const std::function<void(const QString &)> &use)
{
    askFor(this, title, acceptTitle, {{tr("Name"), initial}}, [this, kept, use](const QStringList &answers) {
        const QString name = answers.first().simplified();
        if (name.isEmpty())
            return tr("An environment needs a name.");
        const bool isTaken =
            m_draft.names().contains(name) || name == environmentTitle(SharedEnvironment.toString());
        if (isTaken && name != kept)
            return tr("There is already an environment named %1.").arg(name);
        if (name.startsWith(u'$') && name != kept)
            return tr("Names that start with $ are reserved. Choose another.");
        use(name);
        select(name);
        return QString();
    });
}

void EnvironmentList::add()
{
    askForName(tr("Add an environment"), tr("Add"), {}, {},
               [this](const QString &name) { m_draft.setVariables(name, {}); });
}

void EnvironmentList::rename()
{
    askForName(tr("Rename the environment"), tr("Rename"), current(), current(),
               [this, old = current()](const QString &name) { m_draft.rename(old, name); });
}

void EnvironmentList::duplicate()
{
    askForName(tr("Duplicate the environment"), tr("Duplicate"),
               tr("%1 copy").arg(environmentTitle(current())), {},
               [this, old = current()](const QString &name) {
                   m_draft.setVariables(name, m_draft.variablesOf(old));
               });
}

void EnvironmentList::remove()
{
    const int row = m_list->currentRow();
    m_draft.remove(current());
    const QStringList names = m_draft.names();
    select(names.value(row, names.last()));
}

} // namespace redial::ui
