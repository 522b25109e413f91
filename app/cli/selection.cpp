#include "app/cli/selection.h"

#include "core/reports/request_report.h"

namespace redial::cli {
namespace {

OrExit<SessionOptions> withSelectionOptions(SessionOptions options, const QCommandLineParser &parser)
{
    options.mayReadProcessEnvironment = true;
    options.environment = parser.value("env");
    // Most likely a shell variable that is not set, and the run would go to the wrong servers.
    if (parser.isSet("env") && options.environment.isEmpty())
        return std::unexpected(refuse("--env: the environment needs a name"));
    const QStringList variables = parser.values("var");
    for (qsizetype i = 0; i < variables.size(); ++i) {
        const QString name = variables[i].section(u'=', 0, 0).trimmed();
        if (name.isEmpty() || !variables[i].contains(u'='))
            return std::unexpected(refuse(
                u"--var number %1 needs a name and an equals sign, as in host=example.com"_s.arg(i + 1)));
        options.variables.insert(name, variables[i].section(u'=', 1));
    }
    for (const QString &folder : parser.values("file-root")) {
        if (!QFileInfo(folder).isDir())
            return std::unexpected(
                refuse(u"--file-root: \"%1\" is not a folder"_s.arg(excerpt(folder, 200))));
        options.fileRoots.append(QFileInfo(folder).absoluteFilePath());
    }
    return options;
}

OrExit<QList<SharedSource>> readSources(const QString &path)
{
    if (path.isEmpty())
        return std::unexpected(refuse("A path is empty"));
    const QFileInfo info(path);
    const QString absolute = QDir::cleanPath(info.absoluteFilePath());
    const Result<QStringList> files = info.isDir() ? findRequestFiles(absolute) : QStringList{absolute};
    if (!files)
        return std::unexpected(refuse(capitalized(files.error().message)));
    QList<SharedSource> sources;
    for (const QString &file : *files) {
        const Result<SharedSource> source = readSource(file);
        if (!source)
            return std::unexpected(refuse(capitalized(source.error().message)));
        // With no request to carry its problem, the file would be passed over in silence.
        const HttpFile &content = (*source)->content;
        if (content.problem && content.requests.isEmpty())
            return std::unexpected(refuse(noteLine(shownPath(file, QDir::current()), *content.problem, {})));
        sources.append(*source);
    }
    return sources;
}

OrExit<QList<Stage>> readStages(const QStringList &paths, SessionOptions options)
{
    QList<Stage> stages;
    QHash<QString, std::shared_ptr<Session>> sessions;
    for (const QString &path : paths) {
        const OrExit<QList<SharedSource>> sources = readSources(path);
        if (!sources)
            return std::unexpected(sources.error());
        options.root = workspaceRootOf(path);
        std::shared_ptr<Session> &session = sessions[options.root];
        if (!session)
            session = std::make_shared<Session>(options);
        if (stages.isEmpty() || stages.last().session != session)
            stages.append({session});
        stages.last().sources += *sources;
    }
    return stages;
}

/// Files that lack the environment, where others have it, are left for their requests to report.
std::optional<ExitStatus> checkEnvironment(const QList<Stage> &stages, const QString &wanted)
{
    QStringList known;
    for (const Stage &stage : stages) {
        for (const SharedSource &source : stage.sources) {
            const Result<QStringList> names = stage.session->environmentsFor(QFileInfo(source->path).path());
            if (!names)
                return refuse(names.error().message);
            known += *names;
        }
    }
    if (known.contains(wanted))
        return std::nullopt;
    known.removeDuplicates();
    return refuse(u"--env: there is no environment \"%1\"; %2"_s.arg(
        excerpt(wanted),
        known.isEmpty() ? u"no http-client.env.json of these files has any"_s : suggestion(wanted, known)));
}

QStringList namesOfRequest(const FileRequest &request)
{
    return {request.name, request.title, request.label()};
}

ExitStatus refuseName(const QString &wanted, const QList<Stage> &stages)
{
    QStringList known;
    for (const Stage &stage : stages) {
        for (const SharedSource &source : stage.sources) {
            for (const FileRequest &request : source->content.requests)
                known << request.name << request.title;
        }
    }
    known.removeAll(QString());
    const QString advice = known.isEmpty() ? QString() : suggestion(wanted, known);
    return refuse(u"--name: no request is named \"%1\"; %2"_s.arg(
        excerpt(wanted), advice.endsWith(u'?') ? advice : u"redial list shows the names"_s));
}

/// Gives the names that match no request.
QStringList chooseItems(QList<Stage> &stages, const QStringList &wanted)
{
    QStringList unmatched = wanted;
    const auto isWanted = [&](const FileRequest &request) {
        bool found = false;
        for (const QString &name : namesOfRequest(request)) {
            if (!name.isEmpty() && wanted.contains(name)) {
                unmatched.removeAll(name);
                found = true;
            }
        }
        return found;
    };
    for (Stage &stage : stages) {
        for (const SharedSource &source : std::as_const(stage.sources)) {
            for (qsizetype index = 0; index < source->content.requests.size(); ++index) {
                if (wanted.isEmpty() || isWanted(source->content.requests[index]))
                    stage.items.append({source, index});
            }
        }
    }
    return unmatched;
}

} // namespace

QList<QCommandLineOption> selectionOptions()
{
    return {
        {"env", "The environment to take variables from.", "NAME"},
        {"var", "A variable that wins over all others, and answers a prompt. Can be repeated.", "K=V"},
        {"name", "Only the requests with this @name or title. Can be repeated.", "NAME"},
        {"file-root", "A folder outside the workspace whose files requests may read. Can be repeated.",
         "DIR"},
    };
}

QStringList repeatableSelectionOptions()
{
    return {"var", "name", "file-root"};
}

OrExit<QList<Stage>> selectRequests(const QCommandLineParser &parser, SessionOptions options)
{
    const QStringList paths = parser.positionalArguments();
    if (paths.isEmpty())
        return std::unexpected(refuse("Name a .http file or a folder, such as . for this one"));
    const OrExit<SessionOptions> all = withSelectionOptions(std::move(options), parser);
    if (!all)
        return std::unexpected(all.error());
    OrExit<QList<Stage>> stages = readStages(paths, *all);
    if (!stages)
        return stages;
    if (const QStringList unmatched = chooseItems(*stages, parser.values("name")); !unmatched.isEmpty())
        return std::unexpected(refuseName(unmatched.first(), *stages));
    if (requestCount(*stages) == 0) {
        printFileWarnings(*stages);
        return std::unexpected(refuse(u"No requests found in %1"_s.arg(excerpt(paths.join(u", "), 200))));
    }
    if (const auto refused = parser.isSet("env") ? checkEnvironment(*stages, all->environment) : std::nullopt)
        return std::unexpected(*refused);
    return stages;
}

QStringList warningsOfFile(Session &session, const SharedSource &source)
{
    QStringList warnings;
    if (const Result<QStringList> names = session.environmentsFor(QFileInfo(source->path).path()); !names)
        warnings.append(names.error().message);
    if (source->content.warnings.isEmpty())
        return warnings;
    const QString file = shownPath(source->path, QDir::current());
    const Secrets secrets = session.secretsOf(source);
    for (const LineNote &note : source->content.warnings)
        warnings.append(noteLine(file, note, secrets));
    return warnings;
}

qsizetype requestCount(const QList<Stage> &stages)
{
    qsizetype count = 0;
    for (const Stage &stage : stages)
        count += stage.items.size();
    return count;
}

void printFileWarnings(const QList<Stage> &stages)
{
    QStringList warnings;
    for (const Stage &stage : stages) {
        for (const SharedSource &source : stage.sources)
            warnings += warningsOfFile(*stage.session, source);
    }
    warnings.removeDuplicates();
    std::ranges::for_each(warnings, printWarning);
}

} // namespace redial::cli
