#include "ui/pages/document_page.h"

#include "ui/pages/request_variables.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QDir>
#include <QScopedValueRollback>
#include <QSplitter>

namespace redial::ui {

QString PageInheritance::origin(const QString &file) const
{
    return QDir(root).relativeFilePath(file);
}

DocumentPage::DocumentPage(Workspace &workspace, SharedDocument document)
    : m_workspace(workspace), m_document(std::move(document)),
      m_variables(new RequestVariables(workspace, *m_document, this)), m_banner(new Banner),
      m_conflict(new Banner)
{
    connect(m_document.get(), &Document::edited, this, [this] {
        if (!m_writing)
            load();
    });
    connect(m_document.get(), &Document::stateChanged, this, &DocumentPage::showConflict);
    connect(&workspace, &Workspace::contextChanged, this, [this] {
        if (isVisible())
            showInheritance();
    });
}

bool DocumentPage::save()
{
    const std::optional<QString> problem = m_document->save();
    m_banner->hide();
    if (problem && !m_document->hasConflict())
        showError(tr("Not saved: %1. Your edits are still here, and survive a restart.").arg(*problem));
    return !problem;
}

void DocumentPage::showError(const QString &message)
{
    m_banner->showMessage(message);
}

void DocumentPage::write(const std::function<void()> &edit)
{
    const QScopedValueRollback writing(m_writing, true);
    edit();
}

void DocumentPage::arrange(QWidget *top, QWidget *body)
{
    useSurface(*body);
    QVBoxLayout *page = makeColumn({top, m_conflict, m_banner, makeRule(), body});
    page->setStretchFactor(body, 1);
    setLayout(page);
    showConflict();
}

PageInheritance DocumentPage::inheritance(Levels levels) const
{
    SharedSource source = m_document->source();
    if (levels == Levels::Above)
        source = std::make_shared<SourceFile>(SourceFile{.path = source->path});
    return {m_workspace.session().inheritanceOf(source), m_workspace.root()};
}

void DocumentPage::showEvent(QShowEvent *event)
{
    showInheritance();
    QWidget::showEvent(event);
}

void DocumentPage::showConflict()
{
    if (!m_document->hasConflict()) {
        m_conflict->hide();
        return;
    }
    const QString message =
        (m_document->isModified()
             ? tr("%1 has changed on disk, and has unsaved edits here. Undo brings them back after a reload.")
             : tr("%1 has changed on disk."))
            .arg(m_workspace.shortPath(m_document->path()));
    if (!m_conflict->isHidden() && m_conflict->accessibleName() == message)
        return;
    const auto takeTheirs = [this] {
        if (const std::optional<QString> problem = m_document->revert())
            showError(*problem);
    };
    const auto keepMine = [this] {
        m_document->overruleDisk();
        save();
    };
    m_conflict->showMessage(message, Tone::Warning,
                            {{tr("Reload"), takeTheirs}, {tr("Overwrite"), keepMine}});
}

QSplitter *makeKeptSplitter(const QString &name, Qt::Orientation orientation, QWidget *first, QWidget *second,
                            const QList<int> &sizes)
{
    QSplitter *splitter = makeSplitter(orientation, first, second, sizes);
    splitter->setObjectName(name);
    return splitter;
}

} // namespace redial::ui
