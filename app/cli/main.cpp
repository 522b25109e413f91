#include "app/cli/commands.h"
#include "app/cli/options.h"
#include "core/base/names.h"
#include "core/workspace/workspace.h"

#include <QCoreApplication>
#include <QLoggingCategory>

#include <span>

namespace redial::cli {
namespace {

using Command = ExitStatus (*)(const QStringList &);
constexpr auto Commands = std::to_array<Named<Command>>({{send, u"send"},
                                                         {runFiles, u"run"},
                                                         {list, u"list"},
                                                         {plan, u"plan"},
                                                         {listPresets, u"presets"},
                                                         {lab, u"lab"},
                                                         {auditFile, u"audit"},
                                                         {simulateStorm, u"simulate"},
                                                         {importFile, u"import"},
                                                         {exportCode, u"export"}});

constexpr QStringView Usage = uR"(Usage: redial COMMAND [options]
An API client that shows exactly what retries do.

Commands:
  send URL         Send a request under a retry policy.
  run PATH...      Run the requests of .http files and folders.
  list PATH...     List those requests, and send nothing.
  plan POLICY...   Show and compare what policies would do, and send nothing.
  presets          List the real clients that a policy can name.
  lab              Serve faults on purpose, and audit how clients retry.
  audit FILE       Audit the retries in a HAR recording.
  simulate NAME    Try policies on thousands of clients, in virtual time.
  import FILE      Turn curl, Postman, OpenAPI or HAR into .http files.
  export FILE      Print a request and its policy as code.

Options:
  -h, --help       Show this help. Each command has its own.
  --version        Show the version.

Exit status: 0 succeeded (also after retries), 1 a request or a check failed,
2 bad usage or file, 130 interrupted.
)";

ExitStatus dispatch(const QStringList &arguments)
{
    if (arguments.isEmpty()) {
        printError(Usage.toString());
        return ExitStatus::BadUsage;
    }
    const QString &first = arguments.first();
    if (const std::optional<Command> command = valueOf(Commands, first))
        return (*command)(arguments);
    if (first == u"help" && arguments.size() > 1)
        return dispatch({arguments[1], "--help"});
    if (first.contains(u"://"))
        return refuse("A command comes first, as in redial send URL");
    if (isRequestFile(first))
        return refuse("A command comes first, as in redial run PATH");
    if (first == u"--version")
        return printVersion();
    if (first == u"--help" || first == u"-h" || first == u"help")
        printOutput(Usage.toString());
    else if (first.startsWith(u'-'))
        return refuse(u"A command comes before %1; see redial --help"_s.arg(excerpt(first)));
    else
        return refuse(
            u"Unknown command \"%1\"; %2"_s.arg(excerpt(first), suggestion(first, namesOf(Commands))));
    return finishOutput(true, ExitStatus::Succeeded);
}

ExitStatus run(std::span<char *> words)
{
    QStringList arguments;
    for (const QByteArrayView word : words.subspan(1)) {
        // Qt would replace such bytes, and a body would go out changed.
        if (!word.isValidUtf8()) {
            return refuse(
                u"Argument %1 is not UTF-8; to send other bytes, use -d @FILE"_s.arg(arguments.size() + 1));
        }
        arguments.append(QString::fromUtf8(word));
    }
    return dispatch(arguments);
}

} // namespace
} // namespace redial::cli

int main(int argc, char *argv[]) // NOLINT(bugprone-exception-escape): only out of memory
{
    // Qt's own event loop is quicker than GLib's, which nothing here needs.
    qputenv("QT_NO_GLIB", "1");
    // Qt's warnings about a server's faults would repeat our messages, unfiltered.
    QLoggingCategory::setFilterRules("*.warning=false");
    const QCoreApplication application(argc, argv);
    const redial::cli::ExitStatus status = redial::cli::run({argv, argv + argc});
    // An orderly end would wait for any name lookup or check that the run has abandoned.
    std::_Exit(static_cast<int>(status));
}
