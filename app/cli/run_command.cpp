#include "app/cli/batch_progress.h"
#include "app/cli/body_printer.h"
#include "app/cli/commands.h"
#include "app/cli/options.h"
#include "app/cli/stage_runner.h"
#include "core/base/files.h"
#include "core/base/native.h"
#include "core/reports/batch_report.h"

#include <QEventLoop>

namespace redial::cli {
namespace {

using ReportWriter = bool (*)(QIODevice &, const BatchReport &);
/// By the option that names the file.
constexpr auto ReportFiles =
    std::to_array<Named<ReportWriter>>({{writeBatchJUnit, u"junit"}, {writeBatchHtml, u"html"}});

QList<QCommandLineOption> runOptions()
{
    return selectionOptions()
           + QList<QCommandLineOption>{
               {"retry", "A policy for every request, in place of its own. It may be a saved one.", "POLICY"},
               {"jobs", "Run up to N files side by side. Default: 1.", "N"},
               seedOption(),
               {"junit", "Write a JUnit XML report.", "FILE"},
               {"html", "Write an HTML report with timelines.", "FILE"},
               {"json", "Print the whole run as one JSON document, in place of the bodies."},
           };
}

OrExit<int> jobsFrom(const QCommandLineParser &parser)
{
    constexpr qint64 MostJobs = 1024;
    const qint64 jobs = parser.isSet("jobs") ? parseCount(parser.value("jobs")).value_or(0) : 1;
    if (jobs < 1 || jobs > MostJobs)
        return std::unexpected(refuse(u"--jobs needs a whole number from 1 to %1"_s.arg(MostJobs)));
    return static_cast<int>(jobs);
}

std::optional<ExitStatus> checkReportFiles(const QCommandLineParser &parser)
{
    QStringList taken;
    for (const Named<ReportWriter> &kind : ReportFiles) {
        const QString option = kind.name.toString();
        if (!parser.isSet(option))
            continue;
        const QString path = parser.value(option);
        std::optional<QString> problem = whyUnwritable(path);
        // As when the report's name is forgotten, and the first of the paths is taken for it.
        if (isRequestFile(path))
            problem = u"a report would replace the requests in %1"_s.arg(excerpt(path, 200));
        if (taken.contains(QFileInfo(path).absoluteFilePath()))
            problem = u"each report needs a file of its own"_s;
        if (problem)
            return refuse(u"--%1: %2"_s.arg(option, *problem));
        taken.append(QFileInfo(path).absoluteFilePath());
    }
    return std::nullopt;
}

/// The policy may be one that a file saves, so each file reads it for itself.
std::optional<ExitStatus> checkRetry(const QList<Stage> &stages, const QString &text)
{
    for (const Stage &stage : stages) {
        const SourceFile *checked = nullptr;
        for (const BatchItem &item : stage.items) {
            if (std::exchange(checked, item.source.get()) == item.source.get())
                continue;
            const Result<QString> expanded =
                expandPolicy(text, stage.session->inheritanceOf(item.source).policies);
            if (!expanded)
                return refuse(u"--retry: "_s + expanded.error().message);
            if (const Result<Policy> policy = parsePolicy(*expanded); !policy && !expanded->contains(u"{{"))
                return refuse("--retry", *expanded, policy.error());
        }
    }
    return std::nullopt;
}

/// Even one request may bring along those that its `@ref`s name.
bool maySendSeveral(const QList<Stage> &stages)
{
    const auto startsWithReference = [](const Stage &stage) {
        return !stage.items.isEmpty() && !stage.items.first().request().references.isEmpty();
    };
    return requestCount(stages) > 1 || std::ranges::any_of(stages, startsWithReference);
}

/// One run of files, and all that is written of it.
class FileRun
{
public:
    FileRun(const QCommandLineParser &parser, const QList<Stage> &stages)
        : m_parser(parser), m_stages(stages), m_progress(requestCount(stages))
    {
        const bool json = parser.isSet("json");
        if (json || parser.isSet("junit") || parser.isSet("html")) {
            m_report.emplace(BatchReport::Heading{titleOf(parser.positionalArguments()), QDir::current(),
                                                  parser.value("env"), QDateTime::currentDateTimeUtc()},
                             json ? BatchReport::Bodies::All : BatchReport::Bodies::OfFailures);
        }
        if (!json)
            m_bodies.emplace(maySendSeveral(stages));
    }

    ExitStatus run(int jobs)
    {
        // It lives until the reports are written, so that a first interrupt never costs them.
        const native::InterruptWatcher interrupts;
        StageRunner runner(m_stages, jobs);
        QEventLoop loop;
        QObject::connect(&interrupts, &native::InterruptWatcher::interrupted, &runner, &StageRunner::cancel);
        QObject::connect(&runner, &StageRunner::requestStarted, &m_progress, &BatchProgress::follow);
        QObject::connect(&runner, &StageRunner::requestFinished, &loop,
                         [this](qsizetype place, const BatchResult &result) { note(place, result); });
        QObject::connect(&runner, &StageRunner::finished, &loop, &QEventLoop::quit);
        loop.exec();
        m_progress.printSummary(runner.elapsed());
        return writeReports(statusOfRun());
    }

private:
    static QString titleOf(const QStringList &paths)
    {
        QStringList names;
        for (const QString &path : paths)
            names.append(QFileInfo(QDir::cleanPath(QFileInfo(path).absoluteFilePath())).fileName());
        return excerpt(names.join(u", "));
    }

    void note(qsizetype place, const BatchResult &result)
    {
        m_progress.printEnding(result);
        if (m_report)
            m_report->add(place, result);
        if (m_bodies) {
            m_progress.makeWay();
            m_bodies->add(place, result);
        }
    }

    ExitStatus statusOfRun() const
    {
        const Tally &tally = m_progress.tally();
        if (tally.cancelled > 0)
            return ExitStatus::Interrupted;
        // A failure comes first, since it may be why a later request lacks a captured value.
        if (tally.failed > 0)
            return ExitStatus::Failed;
        return tally.notSent > 0 ? ExitStatus::BadUsage : ExitStatus::Succeeded;
    }

    ExitStatus writeReports(ExitStatus status)
    {
        if (!m_report)
            return finishOutput(m_bodies->wroteAll(), status);
        for (const Stage &stage : m_stages)
            m_report->addSecrets(stage.session->capturedSecrets());
        for (const Named<ReportWriter> &kind : ReportFiles) {
            const QString option = kind.name.toString();
            const auto fill = [&](QIODevice &file) { return kind.value(file, *m_report); };
            if (const auto problem =
                    m_parser.isSet(option) ? writeFile(m_parser.value(option), fill) : std::nullopt)
                status = refuse(u"--%1: %2"_s.arg(option, *problem));
        }
        return finishOutput(m_bodies ? m_bodies->wroteAll() : writeBatchJson(standardOutput(), *m_report),
                            status);
    }

    const QCommandLineParser &m_parser;
    const QList<Stage> &m_stages;
    BatchProgress m_progress;
    std::optional<BatchReport> m_report;
    std::optional<BodyPrinter> m_bodies;
};

} // namespace

ExitStatus runFiles(const QStringList &arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "Runs the requests of .http files, in order within each file. Their final "
        "bodies go to\nstandard output, and a line for each attempt to standard error.");
    parser.addPositionalArgument("PATH...", "A .http or .rest file, or a folder of them.");
    if (const auto done = parseOptions(parser, arguments, runOptions(), repeatableSelectionOptions()))
        return *done;

    const OrExit<int> jobs = jobsFrom(parser);
    if (!jobs)
        return jobs.error();
    const OrExit<std::optional<Seed>> seed = seedFrom(parser);
    if (!seed)
        return seed.error();
    if (const std::optional<ExitStatus> refused = checkReportFiles(parser))
        return *refused;
    const QString retry = parser.value("retry");
    const OrExit<QList<Stage>> stages = selectRequests(parser, {.retry = retry, .seed = *seed});
    if (!stages)
        return stages.error();
    if (const auto refused = parser.isSet("retry") ? checkRetry(*stages, retry) : std::nullopt)
        return *refused;

    printFileWarnings(*stages);
    return FileRun(parser, *stages).run(*jobs);
}

} // namespace redial::cli
