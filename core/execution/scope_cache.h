#pragma once

#include "core/execution/file_guard.h"
#include "core/execution/scope.h"

namespace redial {

/// Reads each defaults, imported and environment file once, and works out each folder's and file's scope
/// once.
class ScopeCache
{
public:
    /// The options must outlive it.
    explicit ScopeCache(const SessionOptions &options) : m_options(options), m_guard(options) {}

    const FileGuard &guard() const { return m_guard; }
    std::shared_ptr<const FileScope> scopeOf(const SharedSource &source);
    std::shared_ptr<const FolderEnvironment> environmentOf(const QString &folder);

    /// For when the options or the files have changed.
    void clear();
    void setUnsaved(const QString &path, const SharedSource &source);

private:
    QString folderOf(const SourceFile &source) const;
    /// From the workspace's down to this one. A folder outside the workspace stands alone.
    QStringList foldersDownTo(const QString &folder) const;

    Heritage heritageOf(const QString &folder);
    void takeInDefaults(Heritage &heritage, const QString &folder);
    void takeInImports(Heritage &heritage, const SharedSource &source, int depth);
    Result<SharedSource, Refusal> load(const QString &path, const QString &file);

    const SessionOptions &m_options;
    FileGuard m_guard;
    QHash<QString, SharedSource> m_unsaved;
    /// By real path. Null: it was looked for, and is unsaved or not there.
    QHash<QString, SharedSource> m_consulted;
    QHash<QString, Heritage> m_heritages;
    QHash<QString, std::shared_ptr<const FolderEnvironment>> m_environments;
    QHash<QString, std::shared_ptr<const FileScope>> m_scopes;
};

} // namespace redial
