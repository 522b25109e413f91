#include "core/workspace/environments.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/workspace/environment_text.h"
#include "core/workspace/file_reading.h"

#include <QDir>

namespace redial {
namespace {

using BytesIfAny = std::optional<QByteArray>;
using ValuesByName = QHash<QString, QString>;

QString pathInFolder(const QString &folder, QStringView name)
{
    return QDir(folder).filePath(name.toString());
}

Result<BytesIfAny> readIfThere(const QString &path)
{
    if (!QFileInfo::exists(path))
        return BytesIfAny();
    const Result<QByteArray> bytes = readWholeFile(path, LargestEnvironmentFile);
    if (!bytes)
        return std::unexpected(bytes.error());
    return BytesIfAny(*bytes);
}

QHash<QString, ValuesByName> valuesByEnvironment(const QList<Environment> &environments)
{
    QHash<QString, ValuesByName> all;
    for (const Environment &environment : environments) {
        ValuesByName &values = all[environment.name];
        for (const EnvironmentVariable &variable : environment.variables)
            values.insert(variable.name, variable.value);
    }
    return all;
}

/// Takes a new environment for one that has gone if it is the most like it, so that a renamed environment
/// keeps its comments and whatever else is not a variable.
QMap<QString, QString> guessNewNames(const QList<Environment> &before, const QList<Environment> &after)
{
    const QHash<QString, ValuesByName> old = valuesByEnvironment(before);
    const QHash<QString, ValuesByName> kept = valuesByEnvironment(after);
    QMap<QString, QString> newNames;
    for (qsizetype place = 0; place < after.size(); ++place) {
        if (old.contains(after[place].name))
            continue;
        const auto likeness = [&](const Environment &gone) -> qsizetype {
            if (kept.contains(gone.name) || newNames.contains(gone.name))
                return 0;
            const ValuesByName values = old[gone.name];
            const auto isSame = [&values](const EnvironmentVariable &variable) {
                return values.contains(variable.name) && values[variable.name] == variable.value;
            };
            return 2 * std::ranges::count_if(after[place].variables, isSame)
                   + (&gone - before.data() == place ? 1 : 0);
        };
        if (const auto best = std::ranges::max_element(before, {}, likeness);
            best != before.end() && likeness(*best) > 0)
            newNames.insert(best->name, after[place].name);
    }
    return newNames;
}

struct SplitEnvironments {
    QList<Environment> open;
    QList<Environment> secret;
};

SplitEnvironments splitBySecrecy(const QList<Environment> &next, const SplitEnvironments &before,
                                 const QMap<QString, QString> &newNames)
{
    const QHash<QString, ValuesByName> wasOpen = valuesByEnvironment(before.open);
    const QHash<QString, ValuesByName> wasSecret = valuesByEnvironment(before.secret);
    SplitEnvironments split;
    for (const Environment &environment : next) {
        const QString oldName = newNames.key(environment.name, environment.name);
        Environment open{environment.name};
        Environment secret{environment.name};
        for (const EnvironmentVariable &variable : environment.variables) {
            (variable.isSecret ? secret : open).variables.append(variable);
            // A stand-in that the private file overrides tells other people what to fill in.
            if (variable.isSecret && wasSecret[oldName].contains(variable.name)
                && wasOpen[oldName].contains(variable.name))
                open.variables.append({variable.name, wasOpen[oldName][variable.name]});
        }
        if (!open.variables.isEmpty() || wasOpen.contains(oldName) || !wasSecret.contains(oldName))
            split.open.append(open);
        if (!secret.variables.isEmpty() || wasSecret.contains(oldName))
            split.secret.append(secret);
    }
    return split;
}

std::optional<QString> ignorePrivateFile(const QString &folder)
{
    const QString path = pathInFolder(folder, u".gitignore");
    const Result<BytesIfAny> bytes = readIfThere(path);
    if (!bytes)
        return bytes.error().message;
    QByteArray text = bytes->value_or(QByteArray());
    const QByteArray name = PrivateEnvironmentsFile.toUtf8();
    const auto namesIt = [&name](const QByteArray &line) { return line == name || line == name + '\r'; };
    if (std::ranges::any_of(text.split('\n'), namesIt))
        return std::nullopt;
    if (!text.isEmpty() && !text.endsWith('\n'))
        text += '\n';
    return writeFile(path, text + name + '\n');
}

/// One of the two files, on its way to the disk.
struct PendingFile {
    QString path;
    BytesIfAny &bytes;
    FileAccess access;
    BytesIfAny next;

    void prepare(const EnvironmentText &text, const QList<Environment> &wanted,
                 const QMap<QString, QString> &newNames)
    {
        if (valuesByEnvironment(text.environments(false)) != valuesByEnvironment(wanted))
            next = text.holding(wanted, newNames);
    }

    std::optional<QString> obstacle() const
    {
        const Result<BytesIfAny> now = readIfThere(path);
        if (!now)
            return now.error().message;
        if (*now != bytes)
            return u"%1 was changed by another program; load it again before saving"_s.arg(
                excerpt(path, 200));
        if (next && next->size() > LargestEnvironmentFile)
            return u"%1 would be over the limit of %2"_s.arg(excerpt(path, 200),
                                                             describeSize(LargestEnvironmentFile));
        return next ? whyUnwritable(path) : std::nullopt;
    }

    std::optional<QString> write()
    {
        std::optional<QString> problem = next ? writeFile(path, *next, access) : std::nullopt;
        if (next && !problem)
            bytes = next;
        return problem;
    }
};

struct EnvironmentTexts {
    EnvironmentText open;
    EnvironmentText secret;

    QList<Environment> environments() const
    {
        return merged(open.environments(false) + secret.environments(true));
    }
};

Result<EnvironmentTexts> textsOf(const EnvironmentFiles &files)
{
    const Result<EnvironmentText> open = EnvironmentText::parse(
        files.publicBytes.value_or(""), pathInFolder(files.folder, PublicEnvironmentsFile));
    const Result<EnvironmentText> secret = EnvironmentText::parse(
        files.privateBytes.value_or(""), pathInFolder(files.folder, PrivateEnvironmentsFile));
    if (!open || !secret)
        return std::unexpected(open ? secret.error() : open.error());
    return EnvironmentTexts{*open, *secret};
}

} // namespace

Result<QList<Environment>> readEnvironments(const QString &path, bool areSecret)
{
    const Result<QByteArray> bytes = readWholeFile(path, LargestEnvironmentFile);
    if (!bytes)
        return std::unexpected(bytes.error());
    const Result<EnvironmentText> text = EnvironmentText::parse(*bytes, path);
    if (!text)
        return std::unexpected(text.error());
    return text->environments(areSecret);
}

Result<EnvironmentFiles> EnvironmentFiles::read(const QString &folder)
{
    const Result<BytesIfAny> open = readIfThere(pathInFolder(folder, PublicEnvironmentsFile));
    const Result<BytesIfAny> secret = readIfThere(pathInFolder(folder, PrivateEnvironmentsFile));
    if (!open || !secret)
        return std::unexpected(open ? secret.error() : open.error());
    EnvironmentFiles files{.folder = folder, .publicBytes = *open, .privateBytes = *secret};
    const Result<EnvironmentTexts> texts = textsOf(files);
    if (!texts)
        return std::unexpected(texts.error());
    files.environments = texts->environments();
    return files;
}

std::optional<QString> EnvironmentFiles::save(const QList<Environment> &next)
{
    const Result<EnvironmentTexts> texts = textsOf(*this);
    if (!texts)
        return texts.error().message;
    const QList<Environment> wanted = merged(next);
    const QMap<QString, QString> newNames = guessNewNames(texts->environments(), wanted);
    const SplitEnvironments split =
        splitBySecrecy(wanted, {texts->open.environments(false), texts->secret.environments(true)}, newNames);

    PendingFile open{pathInFolder(folder, PublicEnvironmentsFile), publicBytes, FileAccess::Usual};
    PendingFile secret{pathInFolder(folder, PrivateEnvironmentsFile), privateBytes, FileAccess::OwnerOnly};
    open.prepare(texts->open, split.open, newNames);
    secret.prepare(texts->secret, split.secret, newNames);

    std::optional<QString> problem = open.obstacle();
    if (!problem)
        problem = secret.obstacle();
    if (!problem && secret.next && !privateBytes)
        problem = ignorePrivateFile(folder);
    // The private file is first, since no repository holds a copy of what moves into it.
    if (!problem)
        problem = secret.write();
    if (!problem)
        problem = open.write();
    if (const Result<EnvironmentTexts> saved = textsOf(*this))
        environments = saved->environments();
    return problem;
}

} // namespace redial
