#include "core/execution/scope_cache.h"

#include "core/execution/environment_reader.h"
#include "core/execution/inheritance.h"

#include <QDir>

namespace redial {
namespace {

void noteHeritageProblem(Heritage &heritage, const QString &file, int line, const Refusal &refusal)
{
    if (!heritage.problem)
        heritage.problem = {
            .file = file, .line = line, .diagnostic = {refusal.message}, .need = refusal.need};
}

void noteOwnProblem(Heritage &heritage, const SourceFile &source)
{
    if (const std::optional<LineNote> &problem = source.content.problem)
        noteHeritageProblem(heritage, source.path, problem->line, {problem->message});
}

QString cleanAbsolute(const QString &path)
{
    return path.isEmpty() ? path : QDir::cleanPath(QDir(path).absolutePath());
}

} // namespace

std::shared_ptr<const FileScope> ScopeCache::scopeOf(const SharedSource &source)
{
    if (std::shared_ptr<const FileScope> known = m_scopes.value(source->path);
        known && known->source == source)
        return known;

    const QString folder = folderOf(*source);
    QStringList folders = foldersDownTo(folder);
    // A defaults file is its own folder's level.
    if (isDefaultsFile(source->path))
        folders.removeLast();

    auto scope = std::make_shared<FileScope>();
    scope->source = source;
    scope->environment = environmentOf(folder);
    if (!folders.isEmpty())
        scope->heritage = heritageOf(folders.last());
    noteOwnProblem(scope->heritage, *source);
    takeInImports(scope->heritage, source, 0);
    inheritFrom(scope->heritage.inheritance, *source);
    scope->own.add(source);
    m_scopes.insert(source->path, scope);
    return scope;
}

std::shared_ptr<const FolderEnvironment> ScopeCache::environmentOf(const QString &folder)
{
    if (std::shared_ptr<const FolderEnvironment> known = m_environments.value(folder))
        return known;
    auto environment = std::make_shared<const FolderEnvironment>();
    for (const QString &level : foldersDownTo(cleanAbsolute(folder))) {
        if (!m_environments.contains(level))
            m_environments.insert(level, std::make_shared<FolderEnvironment>(withEnvironmentFiles(
                                             *environment, level, m_options.environment, m_guard)));
        environment = m_environments.value(level);
    }
    return environment;
}

void ScopeCache::clear()
{
    m_guard = FileGuard(m_options);
    m_consulted.clear();
    m_heritages.clear();
    m_environments.clear();
    m_scopes.clear();
}

void ScopeCache::setUnsaved(const QString &path, const SharedSource &source)
{
    const QString real = realPathOf(cleanAbsolute(path));
    if (source)
        m_unsaved.insert(real, source);
    else
        m_unsaved.remove(real);
    if (m_consulted.remove(real)) {
        m_heritages.clear();
        m_scopes.clear();
    }
}

QString ScopeCache::folderOf(const SourceFile &source) const
{
    return cleanAbsolute(source.path.isEmpty() ? m_options.root : QFileInfo(source.path).path());
}

QStringList ScopeCache::foldersDownTo(const QString &folder) const
{
    if (folder.isEmpty())
        return {};
    QString root = cleanAbsolute(m_options.root);
    QString below = folder;
    if (!isWithin(below, root)) {
        root = realPathOf(root);
        below = realPathOf(below);
    }
    if (!isWithin(below, root))
        return {folder};
    QStringList folders{root};
    for (const QString &name : below.sliced(root.size()).split(u'/', Qt::SkipEmptyParts))
        folders.append(QDir(folders.last()).filePath(name));
    return folders;
}

Heritage ScopeCache::heritageOf(const QString &folder)
{
    if (m_heritages.contains(folder))
        return m_heritages.value(folder);
    Heritage heritage;
    for (const QString &level : foldersDownTo(folder)) {
        if (!m_heritages.contains(level)) {
            takeInDefaults(heritage, level);
            m_heritages.insert(level, heritage);
        }
        heritage = m_heritages.value(level);
    }
    return heritage;
}

void ScopeCache::takeInDefaults(Heritage &heritage, const QString &folder)
{
    const QString path = defaultsFileIn(folder);
    const QFileInfo info(path);
    if (const QString real = realPathOf(path);
        !info.exists() && !info.isSymLink() && !m_unsaved.contains(real)) {
        m_consulted.insert(real, nullptr);
        return;
    }
    const Result<SharedSource, Refusal> source = load(path, path);
    if (!source) {
        noteHeritageProblem(heritage, path, 0, source.error());
        return;
    }
    noteOwnProblem(heritage, **source);
    takeInImports(heritage, *source, 0);
    heritage.declarations.add(*source);
    inheritFrom(heritage.inheritance, **source);
}

void ScopeCache::takeInImports(Heritage &heritage, const SharedSource &source, int depth)
{
    constexpr int DeepestImport = 32;
    heritage.sources.insert(source->path, source);
    for (const Lined<QString> &import : source->content.imports) {
        const Result<SharedSource, Refusal> imported =
            depth < DeepestImport
                ? load(import.value, source->path)
                : std::unexpected(Refusal{u"Imports are nested more than %1 deep"_s.arg(DeepestImport)});
        if (!imported) {
            noteHeritageProblem(heritage, source->path, import.line, imported.error());
        } else if (!heritage.sources.contains((*imported)->path)) {
            takeInImports(heritage, *imported, depth + 1);
            heritage.declarations.add(*imported);
        }
    }
}

Result<SharedSource, Refusal> ScopeCache::load(const QString &path, const QString &file)
{
    const Result<QString, Refusal> real = m_guard.admit(path, file);
    if (!real)
        return std::unexpected(real.error());
    SharedSource &known = m_consulted[*real];
    if (SharedSource unsaved = m_unsaved.value(*real))
        return unsaved;
    if (known)
        return known;

    // By the name that the rest of the workspace knows it by, if that leads to the same file.
    const QString named = QDir::cleanPath(
        QDir(file.isEmpty() ? m_options.root : QFileInfo(file).path()).absoluteFilePath(path));
    const Result<SharedSource> source = readSource(realPathOf(named) == *real ? named : *real);
    if (!source)
        return std::unexpected(Refusal{capitalized(source.error().message)});
    return known = *source;
}

} // namespace redial
