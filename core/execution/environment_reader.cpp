#include "core/execution/environment_reader.h"

#include "core/workspace/dot_env.h"

#include <QDir>

namespace redial {
namespace {

class EnvironmentReader
{
public:
    EnvironmentReader(FolderEnvironment &result, const QString &folder, const FileGuard &guard)
        : m_result(result), m_folder(folder), m_guard(guard)
    {
    }

    void readJson(QStringView name, const QString &chosen)
    {
        if (!open(name))
            return;
        const Result<QList<Environment>> environments =
            readEnvironments(m_path, name != PublicEnvironmentsFile);
        if (!environments) {
            fail({environments.error().message});
            return;
        }
        for (const Environment &environment : *environments)
            add(environment, chosen);
        m_result.names.removeDuplicates();
    }

    void readDotEnv()
    {
        if (!open(DotEnvFile))
            return;
        const Result<DotEnv> file = DotEnv::read(m_path);
        if (!file) {
            fail({file.error().message});
            return;
        }
        for (const EnvironmentVariable &variable : file->variables)
            define(m_result.dotEnv, variable, Definition::Kind::DotEnv, {});
        if (!file->unreadLines.isEmpty())
            m_result.unreadLine =
                u"line %1 of %2"_s.arg(QString::number(file->unreadLines.first()), excerpt(m_path, 200));
    }

private:
    bool open(QStringView name)
    {
        m_path = m_folder.filePath(name.toString());
        // Python's virtual environments are often folders called .env.
        if (const QFileInfo info(m_path); !info.exists() || info.isDir())
            return false;
        const Result<QString, Refusal> admitted = m_guard.admit(m_path, m_path);
        if (!admitted)
            fail(admitted.error());
        return admitted.has_value();
    }

    void add(const Environment &environment, const QString &chosen)
    {
        const bool isShared = environment.name == SharedEnvironment;
        if (!isShared)
            m_result.names.append(environment.name);
        for (const EnvironmentVariable &variable : environment.variables) {
            if (isShared || environment.name == chosen)
                define(isShared ? m_result.shared : m_result.chosen, variable, Definition::Kind::Environment,
                       environment.name);
            else if (!m_result.elsewhere.contains(variable.name))
                m_result.elsewhere.insert(variable.name, environment.name);
        }
    }

    void define(QHash<QString, Definition> &table, const EnvironmentVariable &variable, Definition::Kind kind,
                const QString &environment)
    {
        table.insert(variable.name, {variable.value, m_path, 0, kind, variable.isSecret, environment});
        if (variable.isSecret)
            m_result.secrets.add(variable.value);
    }

    void fail(const Refusal &refusal)
    {
        if (!m_result.problem)
            m_result.problem = {.file = m_path, .diagnostic = {refusal.message}, .need = refusal.need};
    }

    FolderEnvironment &m_result;
    QDir m_folder;
    const FileGuard &m_guard;
    QString m_path;
};

} // namespace

FolderEnvironment withEnvironmentFiles(FolderEnvironment farther, const QString &folder,
                                       const QString &chosen, const FileGuard &guard)
{
    EnvironmentReader reader(farther, folder, guard);
    for (const QStringView name : {PublicEnvironmentsFile, UserEnvironmentsFile, PrivateEnvironmentsFile})
        reader.readJson(name, chosen);
    reader.readDotEnv();
    return farther;
}

std::optional<SendProblem> problemWithChoice(const FolderEnvironment &environment, const QString &chosen)
{
    if (chosen.isEmpty())
        return std::nullopt;
    if (environment.problem || environment.names.contains(chosen))
        return environment.problem;
    const QString choices =
        environment.names.isEmpty()
            ? u"no %1 in the file's folder or above it names any"_s.arg(PublicEnvironmentsFile)
            : u"choose from %1"_s.arg(excerpt(environment.names.join(u", "), 1000));
    return SendProblem{.part = SendProblem::Part::Options,
                       .diagnostic = {u"There is no environment \"%1\"; %2"_s.arg(excerpt(chosen), choices)}};
}

} // namespace redial
