#include "app/cli/commands.h"
#include "app/cli/options.h"
#include "app/cli/selection.h"
#include "core/exporters/code_export.h"
#include "core/reports/request_report.h"

namespace redial::cli {

ExitStatus exportCode(const QStringList &arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription("Prints a request and its retry policy as a program. It sends nothing.");
    parser.addPositionalArgument("FILE", "A .http file. If it has several requests, choose one with --name.");
    const QString targets = namesOf(CodeTargetNames).join(u", ");
    QList<QCommandLineOption> options = selectionOptions();
    for (QCommandLineOption &option : options) {
        if (option.names().contains(u"name"))
            option.setDescription("The request with this @name or title.");
    }
    options.emplaceBack("to", u"One of %1."_s.arg(targets), "TARGET");
    options.emplaceBack("retry", "A policy in place of the request's own.", "POLICY");
    if (const auto done = parseOptions(parser, arguments, options, {"var", "file-root"}))
        return *done;
    const std::optional<CodeTarget> target = valueOf(CodeTargetNames, parser.value("to"));
    if (!target)
        return refuse(u"--to needs one of %1"_s.arg(targets));

    const OrExit<QList<Stage>> stages = selectRequests(parser, {.retry = parser.value("retry")});
    if (!stages)
        return stages.error();
    const Stage &stage =
        *std::ranges::find_if(*stages, [](const Stage &one) { return !one.items.isEmpty(); });
    const BatchItem &item = stage.items.first();
    if (requestCount(*stages) > 1)
        printWarning(u"That is the first of %1; choose another with --name"_s.arg(
            counted(requestCount(*stages), u"request")));
    const Result<CodeRequest, SendProblem> request =
        CodeRequest::of(*stage.session, item.source, item.index, QDir::current());
    if (!request) {
        const SendProblem &problem = request.error();
        return refuse(noteLine(shownPath(problem.file, QDir::current()),
                               {problem.line, problem.diagnostic.message}, {}));
    }
    const QString code = codeFor(*request, *target);
    printOutput(outputIsTerminal() ? withoutControlCodes(code) : code);
    return finishOutput(true, ExitStatus::Succeeded);
}

} // namespace redial::cli
