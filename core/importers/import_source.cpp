#include "core/importers/import_source.h"

#include "core/audit/recording.h"
#include "core/importers/curl_import.h"
#include "core/importers/har_import.h"
#include "core/importers/openapi_import.h"
#include "core/importers/postman_import.h"
#include "core/importers/yaml_text.h"
#include "core/json/json_document.h"
#include "core/workspace/file_reading.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace redial {
namespace {

Diagnostic unknownFormat()
{
    return {
        u"it is not curl commands, a Postman collection or environment, an OpenAPI document or a HAR recording"_s};
}

Result<ImportSource> sourceOf(Result<Collection> collection)
{
    if (!collection)
        return std::unexpected(collection.error());
    if (collection->requestCount() > Collection::MostRequests)
        return std::unexpected(
            Diagnostic{u"it has over the limit of %1"_s.arg(counted(Collection::MostRequests, u"request"))});
    return ImportSource{std::move(*collection)};
}

Result<ImportSource> readDocument(const LooseJson &outer)
{
    if (outer["openapi"] || outer["swagger"])
        return sourceOf(importOpenApi(outer));
    if (outer["log"]["entries"].is(JsonType::Array)) {
        Result<ImportSource> source = sourceOf(importHar(outer));
        if (source)
            source->audit = std::make_shared<Audit>(auditRecording(outer));
        return source;
    }
    // Postman's own API wraps them.
    const LooseJson root = outer["collection"].orElse(outer["environment"]).orElse(outer);
    if (root["item"].is(JsonType::Array))
        return sourceOf(importPostman(root));
    if (root["values"].is(JsonType::Array))
        return sourceOf(importPostmanEnvironment(root));
    if (root["requests"].is(JsonType::Array))
        return std::unexpected(
            Diagnostic{u"it is a Postman collection of format 1; export it again as 2.1"_s});
    return std::unexpected(unknownFormat());
}

Result<ImportSource> readJson(const QByteArray &json)
{
    const Result<JsonDocument> document = JsonDocument::parse(json);
    if (document)
        return readDocument(document->root());
    const qsizetype line = json.left(std::max<qsizetype>(document.error().offset, 0)).count('\n') + 1;
    return std::unexpected(Diagnostic{
        u"line %1: it is not valid JSON: %2"_s.arg(QString::number(line), document.error().message)});
}

Result<ImportSource> readScript(const QString &text)
{
    constexpr qsizetype LargestScript = 16 << 20;
    static const QRegularExpression curl(uR"(\bcurl\b)"_s, QRegularExpression::CaseInsensitiveOption);
    if (!text.contains(curl))
        return std::unexpected(unknownFormat());
    if (text.size() > LargestScript)
        return std::unexpected(
            Diagnostic{u"it is over the limit of %1 for curl commands"_s.arg(describeSize(LargestScript))});
    Result<Collection> collection = importCurl(text);
    return collection && collection->requestCount() == 0 ? std::unexpected(unknownFormat())
                                                         : sourceOf(std::move(collection));
}

bool startsAsDocument(const QByteArray &utf8)
{
    const auto *const first =
        std::ranges::find_if(utf8, [](char c) { return !QByteArrayView(" \t\r\n\xEF\xBB\xBF").contains(c); });
    return first != utf8.end() && (*first == '{' || *first == '[');
}

} // namespace

Result<ImportSource> readImport(const QByteArray &content)
{
    if (startsAsDocument(content))
        return readJson(content);
    const Result<QString> text = decodeText(content);
    if (!text)
        return std::unexpected(Diagnostic{u"it "_s + text.error().message});
    if (text->trimmed().isEmpty())
        return std::unexpected(Diagnostic{u"it is empty"_s});
    const QByteArray utf8 = text->toUtf8();
    if (startsAsDocument(utf8))
        return readJson(utf8);
    static const QRegularExpression version(uR"(^["']?(openapi|swagger)["']?\s*:)"_s,
                                            QRegularExpression::MultilineOption);
    if (!text->contains(version) || startsWithCurl(*text))
        return readScript(*text);
    const Result<QByteArray> json = yamlToJson(utf8);
    return json.and_then(readJson);
}

Result<ImportSource> readImportFile(const QString &path)
{
    const Result<QByteArray> content = readWholeFile(path, LargestImport);
    if (!content)
        return std::unexpected(content.error());
    Result<ImportSource> source = readImport(*content);
    if (!source)
        return std::unexpected(
            Diagnostic{u"cannot import %1: %2"_s.arg(excerpt(path, 200), source.error().message)});
    if (source->collection.name.isEmpty())
        source->collection.name = QFileInfo(path).baseName();
    return source;
}

} // namespace redial
