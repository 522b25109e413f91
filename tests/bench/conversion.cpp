#include "core/base/files.h"
#include "core/importers/import_source.h"
#include "core/importers/import_writer.h"
#include "core/json/json_document.h"
#include "core/workspace/file_reading.h"
#include "tests/bench/measure.h"
#include "tests/driver/app_driver.h"
#include "ui/shell/importer.h"

namespace redial::bench {
namespace {

/// `item` for each number, with commas between.
QByteArray numbered(const QString &item, int count)
{
    QStringList items;
    for (int number = 0; number < count; ++number)
        items.append(QString(item)
                         .replace(u"#N"_s, QString::number(number))
                         .replace(u"#T"_s, QString::number(number / 20)));
    return items.join(u',').replace(u'`', u'"').toUtf8();
}

QByteArray sampleOf(ImportFormat format, int count)
{
    switch (format) {
    case ImportFormat::OpenApi:
        return "{\"openapi\": \"3.0.0\", \"paths\": {"
               + numbered("`/r#N/{id}`: {`put`: {`tags`: [`t#T`], `requestBody`: {`content`: "
                          "{`application/json`: {`schema`: {`$ref`: `#/schemas/s#N`}}}}}}",
                          count)
               + "}, \"schemas\": {"
               + numbered("`s#N`: {`properties`: {`a`: {`type`: `string`}, `b`: {`$ref`: `#/schemas/s#T`}}}",
                          count)
               + "}}";
    case ImportFormat::Postman:
        return "{\"item\": ["
               + numbered("{`name`: `r#N`, `request`: {`url`: `{{base}}/r#N`}, `event`: [{`listen`: `test`, "
                          "`script`: {`exec`: [`pm.response.to.have.status(200)`]}}]}",
                          count)
               + "]}";
    case ImportFormat::Har:
        return "{\"log\": {\"entries\": ["
               + numbered("{`startedDateTime`: `2024-01-31T12:00:00Z`, `request`: {`url`: "
                          "`https://example.com/r#N`}, `response`: {`status`: 200}}",
                          count)
               + "]}}";
    default:
        return numbered("curl https://example.com/r#N -H 'X-Api-Key: key-#N' -d a=1", count)
            .replace(',', '\n');
    }
}

void importInto(const QTemporaryDir &folder, const QByteArray &content)
{
    Result<ImportSource> source = readImport(content);
    require(source && writeImport(std::move(source->collection), folder.path()), "importing");
}

} // namespace

void benchConversion()
{
    const QTemporaryDir folder;
    // A public file, which is not part of this project.
    if (const Result<QByteArray> api =
            readWholeFile(qEnvironmentVariable("REDIAL_BENCH_OPENAPI", REDIAL_SOURCE_DIR
                                               "/../shared/corpus/openapi/large-discord-3.1.json"),
                          LargestImport)) {
        reportRatio(u"importing %1 of OpenAPI"_s.arg(describeSize(api->size())),
                    race(
                        21, [&] { importInto(folder, *api); },
                        [&] { require(JsonDocument::parse(*api).has_value(), "parsing"); }),
                    "parsing it", "at most 5x");
    }
    for (const ImportFormat format :
         {ImportFormat::Curl, ImportFormat::Postman, ImportFormat::OpenApi, ImportFormat::Har}) {
        const QByteArray small = sampleOf(format, 1000);
        const QByteArray large = sampleOf(format, 10'000);
        reportRatio(u"importing %1, 10,000 requests"_s.arg(nameOf(ImportFormatNames, format)),
                    race(
                        3, [&] { importInto(folder, large); }, [&] { importInto(folder, small); }),
                    "1,000", "about 10x");
    }

    test::AppDriver app;
    app.openWorkspace({{"a.http", "GET https://example.com/\n"}});
    reportRatio("redial export",
                race(
                    15,
                    [&] {
                        runProgram(REDIAL_BIN_DIR "/redial",
                                   {"export", app.workspacePath("a.http"), "--to", "python"});
                    },
                    [] { runProgram(REDIAL_BIN_DIR "/redial", {"--version"}); }),
                "starting the program");
    require(!writeFile(app.scratchPath("api.json"), sampleOf(ImportFormat::OpenApi, 10'000)), "writing");
    app.workbench().importer().importFile(app.scratchPath("api.json"));
    const double block =
        longestBlockUntil([&app] { return app.workbench().studio().folder()->files().size() > 500; });
    report("longest block, importing 10,000 requests", u"%1 ms"_s.arg(qRound(block)), "at most 100 ms");
}

} // namespace redial::bench
