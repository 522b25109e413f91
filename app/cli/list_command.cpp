#include "app/cli/commands.h"
#include "app/cli/options.h"
#include "app/cli/selection.h"
#include "core/json/json_writer.h"
#include "core/reports/request_report.h"

namespace redial::cli {
namespace {

struct ListRow {
    QString name;
    QString file;
    int line = 0;
    ListedRequest request;
    std::optional<QString> problem;
};

/// Hands over each request in turn, and gives the warnings.
QStringList forEachRow(const QList<Stage> &stages, const std::function<void(const ListRow &)> &show)
{
    const QDir base = QDir::current();
    QStringList warnings;
    for (const Stage &stage : stages) {
        QHash<const SourceFile *, std::pair<QString, Secrets>> files;
        for (const SharedSource &source : stage.sources) {
            warnings += warningsOfFile(*stage.session, source);
            files.insert(source.get(), {shownPath(source->path, base), stage.session->secretsOf(source)});
        }
        for (const BatchItem &item : stage.items) {
            const FileRequest &request = item.request();
            const std::pair<QString, Secrets> &file = files[item.source.get()];
            ListRow row{maskedLabel(request, file.second), file.first, request.line,
                        stage.session->list(item.source, item.index)};
            for (const LineNote &note : request.warnings)
                warnings.append(noteLine(row.file, note, file.second));
            if (const auto &problem = request.problem ? request.problem : item.source->content.problem) {
                row.problem = noteLine(row.file, *problem, file.second);
                warnings.append(*row.problem);
            }
            show(row);
        }
    }
    warnings.removeDuplicates();
    return warnings;
}

void writeListRow(JsonWriter &json, const ListRow &row)
{
    const JsonWriter::Scope object = json.object();
    json.field("name", row.name);
    json.field("file", row.file);
    json.field("line", qint64{row.line});
    json.field("method", row.request.method);
    json.field("url", row.request.url);
    {
        const JsonWriter::Scope headers = json.array("headers");
        for (const Field &header : row.request.headers) {
            const JsonWriter::Scope pair = json.array();
            json.value(header.name);
            json.value(header.value);
        }
    }
    json.field("body", row.request.body);
    json.field("problem", row.problem);
}

bool printListAsJson(const QList<Stage> &stages)
{
    JsonWriter json(standardOutput());
    {
        const JsonWriter::Scope root = json.object();
        QStringList warnings;
        {
            const JsonWriter::Scope requests = json.array("requests");
            warnings = forEachRow(stages, [&json](const ListRow &row) { writeListRow(json, row); });
        }
        json.field("warnings", warnings);
    }
    return json.finish();
}

bool printList(const QList<Stage> &stages)
{
    const QStringList warnings = forEachRow(stages, [](const ListRow &row) {
        printOutput(u"%1\t%2\t%3\n"_s.arg(oneLine(placeIn(row.file, row.line)), oneLine(row.name),
                                          oneLine(row.request.method + u' ' + row.request.url)));
    });
    const bool written = standardOutput().flush();
    for (const QString &warning : warnings)
        printWarning(warning);
    return written;
}

} // namespace

ExitStatus list(const QStringList &arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "Lists the requests of .http files, with secrets masked. It sends nothing.");
    parser.addPositionalArgument("PATH...", "A .http or .rest file, or a folder of them.");
    QList<QCommandLineOption> options = selectionOptions();
    options.emplaceBack("json", "Print the requests, with their headers and bodies, as one JSON document.");
    if (const auto done = parseOptions(parser, arguments, options, repeatableSelectionOptions()))
        return *done;
    const OrExit<QList<Stage>> stages = selectRequests(parser);
    if (!stages)
        return stages.error();

    return finishOutput(parser.isSet("json") ? printListAsJson(*stages) : printList(*stages),
                        ExitStatus::Succeeded);
}

} // namespace redial::cli
