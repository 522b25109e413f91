#include "core/importers/import_writer.h"

#include "core/importers/collection_text.h"
#include "core/importers/private_values.h"
#include "core/importers/variable_use.h"
#include "core/workspace/environment_text.h"
#include "core/workspace/workspace.h"

#include <QDir>
#include <QTemporaryDir>

#include <future>

namespace redial {
namespace {

constexpr QDir::Filters EveryEntry = QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot;

/// Requests for one API must not be sent with the credentials that the workspace has for another.
void shieldFromDefaults(Collection &collection, const QString &folder)
{
    const QString root = workspaceRootOf(folder);
    for (QDir above(folder); isWithin(above.absolutePath(), root);) {
        if (const QString defaults = defaultsFileIn(above.path()); QFileInfo::exists(defaults)) {
            for (ImportedFile &file : collection.files)
                file.defaults.settings.auth = file.defaults.settings.auth.value_or(AuthSpec());
            return collection.note(defaults,
                                   u"the new requests inherit its headers and settings, but not its auth"_s);
        }
        if (!above.cdUp())
            return;
    }
}

std::optional<QString> writeStaged(const QMap<QString, QByteArray> &files, const QDir &stage)
{
    for (auto entry = files.begin(); entry != files.end(); ++entry) {
        QFile file(stage.filePath(entry.key()));
        if ((entry.key().contains(u'/') && !stage.mkpath(QFileInfo(file).path()))
            || !file.open(QIODevice::WriteOnly | QIODevice::NewOnly) || file.write(*entry) != entry->size()
            || !file.flush())
            return u"cannot write %1: %2"_s.arg(excerpt(entry.key(), 200), file.errorString());
    }
    return std::nullopt;
}

/// Gives the folder that it all went to. No rename replaces what is there.
Result<QString> publish(const QDir &stage, QDir target, bool isEmpty, const QString &name)
{
    if (!isEmpty) {
        QString free = name;
        for (int number = 2; target.exists(free); ++number)
            free = u"%1-%2"_s.arg(name, QString::number(number));
        if (target.rename(stage.path(), free))
            return target.filePath(free);
        return std::unexpected(
            Diagnostic{u"cannot make the folder %1"_s.arg(excerpt(target.filePath(free), 200))});
    }
    const QStringList entries = stage.entryList(EveryEntry);
    for (qsizetype moved = 0; moved < entries.size(); ++moved) {
        if (target.rename(stage.filePath(entries[moved]), entries[moved]))
            continue;
        for (const QString &entry : entries.first(moved))
            target.rename(entry, stage.filePath(entry));
        return std::unexpected(
            Diagnostic{u"cannot write %1"_s.arg(excerpt(target.filePath(entries[moved]), 200))});
    }
    return target.path();
}

Result<QString> writeWhole(Collection &collection, const QString &folder, ImportSummary &summary)
{
    if (collection.format == ImportFormat::PostmanEnvironment) {
        const Result<EnvironmentFiles> existing = EnvironmentFiles::read(folder);
        const std::optional<QString> problem =
            existing ? addEnvironments(collection, *existing) : existing.error().message;
        return problem ? std::unexpected(Diagnostic{*problem}) : Result<QString>(folder);
    }
    shieldFromDefaults(collection, folder);
    const bool isEmpty = QDir(folder).isEmpty(EveryEntry);
    const QTemporaryDir hidden(folder + u"/.import-XXXXXX"_s);
    // The temporary folder itself is for its owner alone.
    if (!hidden.isValid() || !QDir(hidden.path()).mkdir(u"new"_s))
        return std::unexpected(
            Diagnostic{u"cannot write in %1: %2"_s.arg(excerpt(folder, 200), hidden.errorString())});
    const QDir stage(hidden.filePath(u"new"_s));
    // The requests are spelt while the disk takes the environments.
    std::future spelling = std::async(std::launch::async, collectionFiles, collection);
    const std::optional<QString> unsaved = addEnvironments(collection, {stage.path()});
    const Result<QMap<QString, QByteArray>> files = spelling.get();
    if (!files)
        return std::unexpected(files.error());
    if (const std::optional<QString> problem = unsaved ? unsaved : writeStaged(*files, stage))
        return std::unexpected(Diagnostic{*problem});
    std::ranges::copy_if(files->keys(), std::back_inserter(summary.files), isRequestFile);
    return publish(stage, folder, isEmpty, fileNameFor(collection.name));
}

void addShared(Collection &collection, const Environment &added, Environment &existing)
{
    QHash<QString, qsizetype> places;
    for (qsizetype place = 0; place < existing.variables.size(); ++place)
        places.insert(existing.variables[place].name, place);
    for (const EnvironmentVariable &variable : added.variables) {
        if (!places.contains(variable.name))
            existing.variables.append(variable);
        else if (existing.variables[places[variable.name]].value != variable.value)
            collection.note(added.name, u"%1 keeps the value that it had"_s.arg(excerpt(variable.name)));
    }
}

} // namespace

QString ImportSummary::sentence() const
{
    QStringList parts;
    if (format != ImportFormat::PostmanEnvironment)
        parts.append(u"%1 in %2"_s.arg(counted(requests, u"request"), counted(files.size(), u"file")));
    if (checks > 0)
        parts.append(checks == 1 ? u"1 check or capture"_s
                                 : u"%1 checks and captures"_s.arg(groupedNumber(checks)));
    if (!environments.isEmpty())
        parts.append(counted(environments.size(), u"environment"));
    if (secrets > 0)
        parts.append(counted(secrets, u"private variable"));
    return u"Imported %1: %2"_s.arg(nameOf(ImportFormatNames, format),
                                    parts.isEmpty() ? u"shared variables"_s : parts.join(u", "));
}

std::optional<QString> addEnvironments(Collection &collection, EnvironmentFiles files)
{
    QList<Environment> all = files.environments;
    collection.environments = merged(collection.environments);
    for (Environment &added : collection.environments) {
        const QString name = added.name;
        auto same = std::ranges::find(all, name, &Environment::name);
        if (same != all.end() && name == SharedEnvironment) {
            addShared(collection, added, *same);
            continue;
        }
        for (int number = 2; same != all.end(); same = std::ranges::find(all, added.name, &Environment::name))
            added.name = u"%1-%2"_s.arg(name, QString::number(number++));
        if (added.name != name)
            collection.note(
                name, u"there is an environment of that name, so this one is %1"_s.arg(excerpt(added.name)));
        all.append(added);
    }
    return all == files.environments ? std::nullopt : files.save(all);
}

Result<ImportSummary> writeImport(Collection collection, const QString &folder)
{
    const QString target = QDir::cleanPath(QFileInfo(folder).absoluteFilePath());
    QStringList made;
    for (QString path = target; !QFileInfo::exists(path); path = QFileInfo(path).path())
        made.append(path);
    if (!QDir().mkpath(target))
        return std::unexpected(Diagnostic{u"cannot make the folder %1"_s.arg(excerpt(folder, 200))});

    moveCredentials(collection);
    noteMissingVariables(collection);
    ImportSummary summary{
        .format = collection.format, .name = collection.name, .requests = collection.requestCount()};
    const Result<QString> written = writeWhole(collection, target, summary);
    if (!written) {
        for (const QString &path : std::as_const(made))
            QDir().rmdir(path);
        return std::unexpected(written.error());
    }
    summary.folder = *written;
    summary.notes = collection.notes;
    for (const ImportedFile &file : std::as_const(collection.files)) {
        for (const ImportedRequest &request : file.requests)
            summary.checks += request.form.checks.size();
    }
    for (const Environment &environment : std::as_const(collection.environments)) {
        if (environment.name != SharedEnvironment)
            summary.environments.append(environment.name);
        summary.secrets += std::ranges::count(environment.variables, true, &EnvironmentVariable::isSecret);
    }
    return summary;
}

} // namespace redial
