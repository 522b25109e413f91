#pragma once

#include "core/workspace/environments.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace redial::ui {

/// A folder's environments with the edits that are not saved yet. It follows the files while it has no edits.
class EnvironmentDraft : public QObject
{
    Q_OBJECT

public:
    EnvironmentDraft(QString folder, QObject *parent);

    /// False until the files have been read once.
    bool isLoaded() const { return m_files.has_value(); }
    bool isModified() const;
    /// Why the files cannot be read, if they cannot.
    const QString &readError() const { return m_readError; }
    /// The files have changed under unsaved edits.
    bool hasConflict() const { return m_theirs.has_value(); }

    /// The shared environment is always among them, and first.
    QStringList names() const;
    QList<EnvironmentVariable> variablesOf(const QString &name) const;
    /// Adds the environment if it is new.
    void setVariables(const QString &name, const QList<EnvironmentVariable> &variables);
    void rename(const QString &name, const QString &newName);
    void remove(const QString &name);

    /// Looks at the files again.
    void refresh();
    /// These end a conflict.
    void discardEdits();
    void mergeEdits();
    /// Gives the reason if it fails.
    [[nodiscard]] std::optional<QString> save();

signals:
    void edited();
    /// What names() and variablesOf() give has been replaced.
    void reloaded();
    /// readError() or hasConflict() has something new to say.
    void troubleChanged();

private:
    QList<Environment> wanted() const;
    void adopt(const EnvironmentFiles &files, const QList<Environment> &environments);
    void setTrouble(const QString &readError, const std::optional<EnvironmentFiles> &theirs);
    void watch();

    QString m_folder;
    std::optional<EnvironmentFiles> m_files;
    std::optional<EnvironmentFiles> m_theirs;
    QString m_readError;
    /// What the files hold, in the order that the rows have.
    QList<Environment> m_saved;
    QList<Environment> m_environments;
    QFileSystemWatcher m_watcher;
    QTimer m_settling;
};

} // namespace redial::ui
