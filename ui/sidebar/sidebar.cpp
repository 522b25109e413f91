#include "ui/sidebar/sidebar.h"

#include "ui/sidebar/workspace_tree.h"
#include "ui/theme/icons.h"
#include "ui/widgets/controls.h"

#include <QAction>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace redial::ui {

Sidebar::Sidebar(Studio &studio)
    : m_studio(studio), m_model(new TreeModel(studio.scratch(), studio.scratchDocument()->path(), this)),
      m_tree(new WorkspaceTree(*m_model)), m_name(makeIconButton("down", tr("Workspace"))),
      m_add(makeIconButton("new", tr("New"))), m_filter(new QLineEdit), m_hint(makeCaption({})),
      m_starts(wrap(makeColumn({}, space::Small))), m_tools(makeColumn({}))
{
    m_name->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_name->setLayoutDirection(Qt::RightToLeft);
    m_name->setFont(strongFont());
    m_filter->setAccessibleName(tr("Filter requests"));
    m_filter->setPlaceholderText(tr("Filter"));
    m_filter->setClearButtonEnabled(true);
    m_hint->setWordWrap(true);

    const QMargins sides{space::Small, 0, space::Small, 0};
    QVBoxLayout *column =
        makeColumn({wrap(makeRow({m_name, nullptr, m_add}, 0), {space::Small, 0, space::Tight, 0}),
                    wrap(makeColumn({m_filter}), sides), wrap(makeColumn({m_tree}), {space::Tight, 0, 0, 0}),
                    wrap(makeColumn({m_hint, m_starts}, space::Small), sides), makeRule(),
                    wrap(m_tools, {space::Tight, 0, space::Tight, 0})},
                   space::Small);
    column->setContentsMargins(0, space::Tight, 0, space::Small);
    column->setStretch(2, 1);
    setLayout(column);

    connect(m_filter, &QLineEdit::textChanged, m_tree, &WorkspaceTree::setFilter);
    connect(m_filter, &QLineEdit::textChanged, this, &Sidebar::showHint);
    connect(m_filter, &QLineEdit::returnPressed, m_tree, &WorkspaceTree::chooseFirstMatch);
    connect(m_model, &TreeModel::restructured, this, &Sidebar::showHint);
    connect(&studio, &Studio::folderClosing, this, [this] { m_model->setWorkspace(nullptr); });
    connect(&studio, &Studio::folderOpened, this, &Sidebar::showWorkspace);
    showWorkspace();
}

void Sidebar::setMenus(QMenu *folders, QMenu *additions)
{
    m_name->setMenu(folders);
    m_add->setMenu(additions);
}

void Sidebar::addStart(QAction *action)
{
    auto *button = new QPushButton(action->text().remove(u'&'));
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    m_starts->layout()->addWidget(button);
}

void Sidebar::addTool(QAction *action)
{
    auto *button = new QToolButton;
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setAccessibleName(action->iconText());
    m_tools->addWidget(button);
}

void Sidebar::focusFilter()
{
    show();
    m_filter->setFocus();
    m_filter->selectAll();
}

void Sidebar::showWorkspace()
{
    Workspace *folder = m_studio.folder();
    m_filter->clear();
    m_model->setWorkspace(folder);
    m_name->setText(folder ? excerpt(folder->name(), 18).replace(u'&', u"&&"_s) : tr("No folder"));
    m_starts->setVisible(!folder);
    showHint();
}

void Sidebar::showHint()
{
    const Workspace *folder = m_studio.folder();
    if (m_tree->model()->rowCount() == 0)
        m_hint->showText(tr("Nothing matches."));
    else if (!folder)
        m_hint->showText(tr("A folder of .http files is a collection."));
    else if (m_model->rowCount() > 1)
        m_hint->showText({});
    else
        m_hint->showText(folder->hasScanned() ? tr("No .http files here yet. Add one with + above.")
                                              : tr("Reading…"));
}

} // namespace redial::ui
