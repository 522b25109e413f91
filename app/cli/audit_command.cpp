#include "app/cli/commands.h"
#include "app/cli/lab_progress.h"
#include "app/cli/options.h"
#include "core/audit/audit_json.h"
#include "core/audit/recording.h"
#include "core/importers/import_source.h"
#include "core/json/json_document.h"
#include "core/json/loose_json.h"
#include "core/workspace/file_reading.h"

namespace redial::cli {
namespace {

Result<Audit> auditOfContent(const QByteArray &content)
{
    if (const Result<JsonDocument> json = JsonDocument::parse(content)) {
        if (const LooseJson har = json->root(); har["log"]["entries"].is(JsonType::Array))
            return auditRecording(har);
    }
    // The importer reads other encodings too, and can tell what else it is.
    const Result<ImportSource> source = readImport(content);
    if (!source)
        return std::unexpected(source.error());
    if (!source->audit)
        return std::unexpected(Diagnostic{
            u"it is %1, not a HAR recording"_s.arg(nameOf(ImportFormatNames, source->collection.format))});
    return *source->audit;
}

OrExit<Audit> auditOfPath(const QString &path)
{
    const bool isInput = path == u"-";
    const Result<QByteArray> content =
        isInput ? readStandardInput(LargestImport) : readWholeFile(path, LargestImport);
    if (!content)
        return std::unexpected(refuse(capitalized(content.error().message)));
    Result<Audit> audit = auditOfContent(*content);
    if (!audit)
        return std::unexpected(refuse(u"Cannot audit %1: %2"_s.arg(
            isInput ? u"standard input"_s : excerpt(path, 200), audit.error().message)));
    return std::move(*audit);
}

} // namespace

ExitStatus auditFile(const QStringList &arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "Judges the retries in a HAR recording, as the lab would. It exits with 1 on findings.");
    parser.addPositionalArgument("FILE", "The recording, or - for standard input.");
    if (const auto done =
            parseOptions(parser, arguments, {{"json", "Print the calls and findings as one JSON document."}}))
        return *done;
    if (parser.positionalArguments().size() != 1)
        return refuse("Name one HAR file, as in redial audit session.har");
    const OrExit<Audit> audit = auditOfPath(parser.positionalArguments().first());
    if (!audit)
        return audit.error();
    const ExitStatus status = printAudit(*audit, {}) > 0 ? ExitStatus::Failed : ExitStatus::Succeeded;
    return finishOutput(!parser.isSet("json") || writeAuditJson(standardOutput(), *audit), status);
}

} // namespace redial::cli
