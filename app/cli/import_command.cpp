#include "app/cli/commands.h"
#include "app/cli/options.h"
#include "core/importers/import_source.h"
#include "core/importers/import_writer.h"
#include "core/json/json_writer.h"

#include <QDir>

namespace redial::cli {
namespace {

Result<ImportSource> readSourceFrom(const QString &path)
{
    if (path != u"-")
        return readImportFile(path);
    const Result<QByteArray> content = readStandardInput(LargestImport);
    if (!content)
        return std::unexpected(content.error());
    const Result<ImportSource> source = readImport(*content);
    return source ? source
                  : std::unexpected(Diagnostic{u"cannot import standard input: "_s + source.error().message});
}

bool printImportAsJson(const ImportSummary &summary)
{
    JsonWriter json(standardOutput());
    {
        const JsonWriter::Scope root = json.object();
        json.field("folder", summary.folder);
        json.field("requests", qint64{summary.requests});
        json.field("files", summary.files);
        json.field("environments", summary.environments);
        const JsonWriter::Scope warnings = json.array("warnings");
        for (const ImportNote &note : summary.notes) {
            const JsonWriter::Scope warning = json.object();
            json.field("place", note.place);
            json.field("message", note.message);
        }
    }
    return json.finish();
}

void printImport(const ImportSummary &summary)
{
    const QDir folder(summary.folder);
    for (const QString &file : summary.files)
        printOutput(oneLine(QDir::current().relativeFilePath(folder.filePath(file))) + u'\n');
    standardOutput().flush();
    for (const ImportNote &note : summary.notes)
        printWarning(u"%1: %2"_s.arg(excerpt(note.place, 200), note.message));
    printError(u"%1, into %2%3\n"_s.arg(
        summary.sentence(), oneLine(summary.folder),
        summary.notes.isEmpty() ? u"."_s : u", with %1."_s.arg(counted(summary.notes.size(), u"warning"))));
    if (!summary.environments.isEmpty())
        printError(oneLine(u"For --env: "_s + excerpt(summary.environments.join(u", "), 400)) + u'\n');
}

} // namespace

ExitStatus importFile(const QStringList &arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "Turns curl commands, a Postman collection or environment, an OpenAPI document or a HAR\n"
        "recording into .http files and environments. It sends nothing, and runs nothing.");
    parser.addPositionalArgument("FILE", "What to import, or - for standard input.");
    if (const auto done = parseOptions(
            parser, arguments,
            {{"out", "The folder to write to. If it is not empty, a new one is made inside it.", "DIR"},
             {"json", "Print the summary as one JSON document."}}))
        return *done;
    if (parser.positionalArguments().size() != 1 || parser.value("out").isEmpty())
        return refuse("Name one file and a folder, as in redial import api.yaml --out api");

    Result<ImportSource> source = readSourceFrom(parser.positionalArguments().first());
    const Result<ImportSummary> summary =
        source ? writeImport(std::move(source->collection), parser.value("out"))
               : std::unexpected(source.error());
    if (!summary)
        return refuse(capitalized(summary.error().message));
    if (parser.isSet("json"))
        return finishOutput(printImportAsJson(*summary), ExitStatus::Succeeded);
    printImport(*summary);
    if (source->audit && source->audit->totals().attempts > source->audit->totals().calls)
        printError(u"Some requests were repeated; redial audit judges how.\n"_s);
    return finishOutput(true, ExitStatus::Succeeded);
}

} // namespace redial::cli
