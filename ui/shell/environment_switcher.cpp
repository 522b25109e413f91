#include "ui/shell/environment_switcher.h"

#include "ui/theme/flat_style.h"

namespace redial::ui {

EnvironmentSwitcher::EnvironmentSwitcher()
{
    setAccessibleName(tr("Environment"));
    setFixedWidth(fontMetrics().horizontalAdvance(tr("No environment")) + 44);
    connect(this, &QComboBox::activated, this, [this](int index) {
        if (index < count() - 1) {
            m_workspace->setEnvironment(m_names.value(index - 1));
            return;
        }
        fill();
        emit editRequested();
    });
}

void EnvironmentSwitcher::follow(Workspace &workspace, const QString &folder)
{
    if (m_workspace == &workspace && m_folder == folder)
        return;
    if (m_workspace)
        m_workspace->disconnect(this);
    m_workspace = &workspace;
    m_folder = folder;
    connect(&workspace, &Workspace::contextChanged, this, &EnvironmentSwitcher::fill);
    fill();
}

void EnvironmentSwitcher::fill()
{
    const Result<QStringList> offered = m_workspace->session().environmentsFor(m_folder);
    QStringList names = offered ? *offered : QStringList();
    // One that has gone stays chosen, so that a request is refused and not sent somewhere else.
    const QString chosen = m_workspace->environment();
    const bool missing = !chosen.isEmpty() && !names.contains(chosen);
    if (missing)
        names.append(chosen);
    if (names != m_names || count() == 0) {
        m_names = names;
        clear();
        addItem(tr("No environment"));
        addItems(names);
        insertSeparator(count());
        addItem(tr("Edit environments…"));
    }
    setCurrentIndex(static_cast<int>(names.indexOf(chosen)) + 1);
    FlatStyle::setInvalid(*this, missing || !offered);
}

} // namespace redial::ui
