#include "ui/environments/environment_draft.h"

#include "ui/environments/environment_edits.h"

#include <QDir>

namespace redial::ui {
namespace {

bool haveSameBytes(const std::optional<EnvironmentFiles> &a, const std::optional<EnvironmentFiles> &b)
{
    return a && b ? a->publicBytes == b->publicBytes && a->privateBytes == b->privateBytes : !a && !b;
}

template <typename List>
auto environmentNamed(List &environments, QStringView name)
{
    return std::ranges::find(environments, name, &Environment::name);
}

} // namespace

EnvironmentDraft::EnvironmentDraft(QString folder, QObject *parent)
    : QObject(parent), m_folder(std::move(folder))
{
    // Another program may save in several steps.
    m_settling.setSingleShot(true);
    m_settling.setInterval(150);
    connect(&m_settling, &QTimer::timeout, this, &EnvironmentDraft::refresh);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settling, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settling, qOverload<>(&QTimer::start));
    refresh();
}

bool EnvironmentDraft::isModified() const
{
    return m_environments != m_saved && wanted() != m_saved;
}

QStringList EnvironmentDraft::names() const
{
    QStringList names{SharedEnvironment.toString()};
    for (const Environment &environment : m_environments) {
        if (environment.name != SharedEnvironment)
            names.append(environment.name);
    }
    return names;
}

QList<EnvironmentVariable> EnvironmentDraft::variablesOf(const QString &name) const
{
    const auto found = environmentNamed(m_environments, name);
    return found == m_environments.end() ? QList<EnvironmentVariable>() : found->variables;
}

void EnvironmentDraft::setVariables(const QString &name, const QList<EnvironmentVariable> &variables)
{
    if (const auto found = environmentNamed(m_environments, name); found != m_environments.end())
        found->variables = variables;
    else
        m_environments.append({name, variables});
    emit edited();
}

void EnvironmentDraft::rename(const QString &name, const QString &newName)
{
    if (const auto found = environmentNamed(m_environments, name); found != m_environments.end())
        found->name = newName;
    emit edited();
}

void EnvironmentDraft::remove(const QString &name)
{
    m_environments.removeIf([&name](const Environment &environment) { return environment.name == name; });
    emit edited();
}

void EnvironmentDraft::refresh()
{
    watch();
    const Result<EnvironmentFiles> now = EnvironmentFiles::read(m_folder);
    if (!now) {
        setTrouble(now.error().message, std::nullopt);
    } else if (haveSameBytes(*now, m_files)) {
        setTrouble({}, std::nullopt);
    } else if (m_files && now->environments == m_files->environments) {
        // Only comments or layout have changed.
        m_files = *now;
        setTrouble({}, std::nullopt);
    } else if (isModified()) {
        setTrouble({}, *now);
    } else {
        adopt(*now, now->environments);
    }
}

void EnvironmentDraft::discardEdits()
{
    if (const std::optional<EnvironmentFiles> files = m_theirs ? m_theirs : m_files) {
        adopt(*files, files->environments);
        refresh();
    }
}

void EnvironmentDraft::mergeEdits()
{
    if (const std::optional<EnvironmentFiles> theirs = m_theirs)
        adopt(*theirs, mergeEnvironmentEdits(m_saved, wanted(), theirs->environments));
}

std::optional<QString> EnvironmentDraft::save()
{
    if (!m_files)
        return m_readError;
    const QList<Environment> next = wanted();
    std::optional<QString> problem = m_files->save(next);
    if (!problem) {
        m_saved = next;
        emit edited();
    }
    return problem;
}

QList<Environment> EnvironmentDraft::wanted() const
{
    QList<Environment> next = m_environments;
    for (Environment &environment : next)
        environment.variables.removeIf([](const EnvironmentVariable &variable) {
            return variable.name.isEmpty() && variable.value.isEmpty();
        });
    if (environmentNamed(m_saved, SharedEnvironment) == m_saved.end())
        next.removeAll(Environment{SharedEnvironment.toString()});
    return next;
}

void EnvironmentDraft::adopt(const EnvironmentFiles &files, const QList<Environment> &environments)
{
    m_environments = environments;
    m_saved = files.environments;
    m_files = files;
    setTrouble({}, std::nullopt);
    emit reloaded();
    emit edited();
}

void EnvironmentDraft::setTrouble(const QString &readError, const std::optional<EnvironmentFiles> &theirs)
{
    if (readError == m_readError && haveSameBytes(theirs, m_theirs))
        return;
    m_readError = readError;
    m_theirs = theirs;
    emit troubleChanged();
}

void EnvironmentDraft::watch()
{
    // A file that is replaced drops out of the watch.
    const QDir folder(m_folder);
    for (const QString &path : {m_folder, folder.filePath(PublicEnvironmentsFile.toString()),
                                folder.filePath(PrivateEnvironmentsFile.toString())}) {
        if (QFileInfo::exists(path))
            m_watcher.addPath(path);
    }
}

} // namespace redial::ui
