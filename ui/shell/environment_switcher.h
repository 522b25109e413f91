#pragma once

#include "ui/documents/workspace.h"

#include <QComboBox>
#include <QPointer>

namespace redial::ui {

/// Chooses a workspace's environment, from those that a file in one of its folders can use.
class EnvironmentSwitcher : public QComboBox
{
    Q_OBJECT

public:
    EnvironmentSwitcher();

    void follow(Workspace &workspace, const QString &folder);
    const QStringList &names() const { return m_names; }

signals:
    void editRequested();

private:
    void fill();

    QPointer<Workspace> m_workspace;
    QString m_folder;
    QStringList m_names;
};

} // namespace redial::ui
