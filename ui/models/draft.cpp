#include "ui/models/draft.h"

#include "core/base/names.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace redial::ui {
namespace {

constexpr auto BodyKindNames = std::to_array<Named<BodyKind>>({
    {BodyKind::None, u"none"},
    {BodyKind::Json, u"json"},
    {BodyKind::Text, u"text"},
    {BodyKind::Form, u"form"},
    {BodyKind::Multipart, u"multipart"},
    {BodyKind::File, u"file"},
});

QJsonArray fieldsToJson(const QList<Field> &fields)
{
    QJsonArray rows;
    for (const Field &field : fields) {
        rows.append(QJsonObject{{"name", field.name},
                                {"value", field.value},
                                {"enabled", field.enabled},
                                {"file", field.isFile}});
    }
    return rows;
}

QList<Field> fieldsFromJson(const QJsonValue &json)
{
    QList<Field> fields;
    for (const QJsonArray rows = json.toArray(); const QJsonValue row : rows) {
        fields.append({row[u"name"].toString(), row[u"value"].toString(), row[u"enabled"].toBool(true),
                       row[u"file"].toBool()});
    }
    return fields;
}

} // namespace

bool usesBuiltInServer(const QString &url)
{
    // Anything else after it could turn the address into another.
    const QString text = url.trimmed();
    return text.startsWith(BuiltInServer) && u"/?#"_s.contains(text.mid(BuiltInServer.size(), 1));
}

QJsonObject draftToJson(const Draft &draft)
{
    const RequestSpec &request = draft.request;
    const QJsonObject body{{"kind", nameOf(BodyKindNames, request.body.kind)},
                           {"text", QString::fromUtf8(request.body.text)},
                           {"fields", fieldsToJson(request.body.fields)},
                           {"path", request.body.path}};
    return {{"method", request.method},
            {"url", request.url},
            {"parameters", fieldsToJson(draft.parameters)},
            {"headers", fieldsToJson(request.headers)},
            {"body", body},
            {"followRedirects", request.followRedirects},
            {"verifyTls", request.verifyTls},
            {"authorities", request.authoritiesPath},
            {"policy", draft.policy},
            {"script", draft.script}};
}

Draft draftFromJson(const QJsonObject &json)
{
    const QJsonValue body = json[u"body"];
    return {.request = {.method = json[u"method"].toString("GET"),
                        .url = json[u"url"].toString(),
                        .headers = fieldsFromJson(json[u"headers"]),
                        .body = {valueOf(BodyKindNames, body[u"kind"].toString()).value_or(BodyKind::None),
                                 body[u"text"].toString().toUtf8(), fieldsFromJson(body[u"fields"]),
                                 body[u"path"].toString()},
                        .followRedirects = json[u"followRedirects"].toBool(true),
                        .verifyTls = json[u"verifyTls"].toBool(true),
                        .authoritiesPath = json[u"authorities"].toString()},
            .parameters = fieldsFromJson(json[u"parameters"]),
            .policy = json[u"policy"].toString(),
            .script = json[u"script"].toString()};
}

QList<Scenario> scenarios()
{
    QFile file(u":/scenarios.json"_s);
    const QJsonArray entries =
        QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : ""_ba).array();
    QList<Scenario> result;
    for (const QJsonValue entry : entries)
        result.append({entry[u"title"].toString(), draftFromJson(entry.toObject())});
    return result;
}

} // namespace redial::ui
