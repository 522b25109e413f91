#include "core/importers/postman_request.h"

#include "core/base/replacing.h"
#include "core/checks/capture.h"
#include "core/httpfile/parameters.h"
#include "core/json/json_text.h"

#include <QRegularExpression>

namespace redial {
namespace {

/// Redial's key, and Postman's.
using AuthKeyNames = std::initializer_list<std::pair<QStringView, QStringView>>;

AuthSpec authOf(AuthKind kind, const QMap<QString, QString> &given, AuthKeyNames names)
{
    AuthSpec auth{kind};
    for (const auto &[ours, theirs] : names) {
        if (const QString value = given.value(theirs.toString()); !value.isEmpty())
            auth.values.insert(ours.toString(), value);
    }
    return auth;
}

QString withoutComments(QString json)
{
    static const QRegularExpression comment(
        uR"re("(?:[^"\\\n]++|\\.)*+"(*SKIP)(*FAIL)| *//[^\n]*+|/\*(?s:.*?)(?:\*/|\z))re"_s);
    return json.remove(comment);
}

QString joinedTexts(const LooseJson &value, QChar separator)
{
    QStringList texts;
    for (const LooseJson &part : value.children())
        texts.append(part["value"].orElse(part).text());
    return value.is(JsonType::Array) ? texts.join(separator) : value.text();
}

} // namespace

QString postmanDescription(const LooseJson &owner)
{
    return owner["description"]["content"].orElse(owner["description"]).text();
}

QString PostmanItem::translated(const QString &written)
{
    static const QRegularExpression dynamic(uR"(\{\{\s*(%*\$[^{}\n]*?)\s*\}\})"_s);
    static const QHash<QString, QString> Names{{"$guid", "$guid"},
                                               {"$randomUUID", "$uuid"},
                                               {"$timestamp", "$timestamp"},
                                               {"$isoTimestamp", "$isoTimestamp"},
                                               {"$randomInt", "$randomInt"},
                                               {"$randomEmail", "$random.email"},
                                               {"$randomExampleEmail", "$random.email"},
                                               {"$randomBoolean", "$random.bool"},
                                               {"$randomAlphaNumeric", "$random.alphanumeric(1)"},
                                               {"$randomPassword", "$random.alphanumeric(15)"}};
    return withMatchesReplaced(written, dynamic, [this](const QRegularExpressionMatch &match) {
        QString name = Names.value(match.captured(1));
        if (name.isEmpty()) {
            name = variableName(match.captured(1).remove(u'$'));
            note(u"Redial cannot make %1; give it as the variable %2"_s.arg(excerpt(match.captured()), name));
        }
        return u"{{%1}}"_s.arg(name);
    });
}

QString PostmanItem::textOrJson(const LooseJson &value)
{
    return translated(value.size() > 0 ? compactJson(value.value(), 1 << 20).value_or(QString())
                                       : value.text());
}

QList<Field> PostmanItem::rows(const LooseJson &list)
{
    QList<Field> fields;
    for (const LooseJson &row : list.children())
        fields.append({text(row["key"].orElse(row["id"])), text(row["value"]),
                       !row["disabled"].isTrue() && row["enabled"] != "false"});
    return fields;
}

QList<EnvironmentVariable> PostmanItem::variables(const LooseJson &list)
{
    QList<EnvironmentVariable> variables;
    const QList<LooseJson> written = list.children();
    const QList<Field> fields = rows(list);
    for (qsizetype i = 0; i < fields.size(); ++i) {
        const Field &field = fields[i];
        const LooseJson value = written[i]["value"];
        if (!field.enabled)
            note(u"the variable %1 is turned off, and was left out"_s.arg(excerpt(field.name)));
        else if (field.name.isEmpty() && !field.value.isEmpty())
            note(u"a variable with no name was left out"_s);
        else if (!field.name.isEmpty())
            variables.append({field.name, value.size() > 0 ? textOrJson(value) : field.value,
                              written[i]["type"] == "secret" || soundsSecret(field.name)});
    }
    return variables;
}

QList<Field> PostmanItem::headers(const LooseJson &headers)
{
    QList<Field> fields = rows(headers);
    for (const QString &line : text(headers).split(u'\n', Qt::SkipEmptyParts))
        fields.append({line.section(u':', 0, 0).remove(u"//"_s).trimmed(), line.section(u':', 1).trimmed(),
                       !line.startsWith(u"//")});
    fields.removeIf([](const Field &field) { return field.isBlank(); });
    return fields;
}

RequestForm PostmanItem::request(const LooseJson &request)
{
    RequestForm form{.headers = headers(request["header"])};
    if (const QString method = text(request["method"]); !method.isEmpty())
        form.method = method.contains(u"{{") ? method : method.toUpper();
    readUrl(request.is(JsonType::String) ? request : request["url"], form);
    readBody(request["body"], form);
    form.settings.auth = auth(request["auth"]);
    for (const char *part : {"proxy", "certificate"}) {
        if (request[part].size() > 0)
            note(u"its %1 was left out"_s.arg(QLatin1StringView(part)));
    }
    return form;
}

QString PostmanItem::joinedUrl(const LooseJson &url)
{
    if (url.is(JsonType::String) || !url["raw"].text().isEmpty())
        return text(url["raw"].orElse(url)).trimmed();
    QString joined = joinedTexts(url["host"], u'.');
    if (url["protocol"])
        joined.prepend(url["protocol"].text() + u"://"_s);
    if (url["port"])
        joined += u':' + url["port"].text();
    if (const QString path = joinedTexts(url["path"], u'/'); !path.isEmpty())
        joined += path.startsWith(u'/') ? path : u'/' + path;
    return translated(joined);
}

void PostmanItem::readUrl(const LooseJson &url, RequestForm &form)
{
    static const QRegularExpression scheme(uR"(^(\w+://|\{\{))"_s);
    static const QRegularExpression pathVariable(uR"((?<=/):([A-Za-z_][\w-]*))"_s);
    const QString whole = joinedUrl(url);
    const QString path = whole.section(u'?', 0, 0);
    QHash<QString, QString> values;
    for (const Field &variable : rows(url["variable"]))
        values.insert(variable.name, variable.value);
    const auto valueOfMatch = [&values](const QRegularExpressionMatch &match) {
        const QString value = values.value(match.captured(1));
        return value.isEmpty() ? u"{{%1}}"_s.arg(match.captured(1)) : value;
    };
    form.url = withMatchesReplaced(path, pathVariable, valueOfMatch) + whole.sliced(path.size());
    if (form.url.isEmpty()) {
        note(u"it has no URL; give it as the variable url"_s);
        form.url = u"{{url}}"_s;
    } else if (!form.url.contains(scheme)) {
        form.url.prepend(u"http://");
    }

    // Postman keeps rows as they are written in the URL.
    QStringList pairs;
    QList<Field> listed = rows(url["query"]);
    for (Field &row : listed) {
        if (row.enabled)
            pairs.append(row.name + u'=' + row.value);
        const bool isOn = row.enabled;
        row = decodePair(row.name + u'=' + row.value);
        row.enabled = isOn;
    }
    if (!whole.contains(u'?') && !pairs.isEmpty())
        form.url += u'?' + pairs.join(u'&');
    form.parameters = parametersOf(form.url, listed);
}

QString PostmanItem::file(const QString &path)
{
    note(path.isEmpty() ? u"it names no file to upload; give its path as the variable file"_s
                        : u"the file %1 was not copied"_s.arg(excerpt(path)));
    return path.isEmpty() ? u"{{file}}"_s : path;
}

QList<Field> PostmanItem::parts(const LooseJson &list)
{
    QList<Field> parts;
    const QList<LooseJson> written = list.children();
    const QList<Field> fields = rows(list);
    for (qsizetype i = 0; i < fields.size(); ++i) {
        if (!written[i]["contentType"].text().isEmpty())
            note(u"the part %1 lost its own Content-Type"_s.arg(excerpt(fields[i].name)));
        if (written[i]["type"] != "file") {
            parts.append(fields[i]);
            continue;
        }
        const LooseJson source = written[i]["src"];
        for (const LooseJson &path : source.size() > 0 ? source.children() : QList{source})
            parts.append({fields[i].name, file(text(path)), fields[i].enabled, true});
    }
    return parts;
}

void PostmanItem::readBody(const LooseJson &body, RequestForm &form)
{
    static const QHash<QString, QString> Types{{"json", "application/json"},
                                               {"xml", "application/xml"},
                                               {"html", "text/html"},
                                               {"javascript", "application/javascript"}};
    const LooseJson mode = body["mode"];
    const LooseJson content = body[mode.text().toStdString()];
    if (content.size() == 0 && content.text().isEmpty())
        return;
    if (body["disabled"].isTrue())
        return note(u"its body is turned off, and was left out"_s);

    if (mode == "raw") {
        const QString language = body["options"]["raw"]["language"].text();
        const QString written = text(content);
        const QString sent = language == u"json" ? withoutComments(written) : written;
        if (sent != written)
            note(u"the comments in its JSON were left out, since they are not for sending"_s);
        setTextBody(form, sent.toUtf8(), Types.value(language, u"text/plain"_s));
    } else if (mode == "urlencoded") {
        form.body = {.kind = BodyKind::Form, .fields = rows(content)};
    } else if (mode == "formdata") {
        form.body = {.kind = BodyKind::Multipart, .fields = parts(content)};
    } else if (mode == "file" && content["content"]) {
        setTextBody(form, text(content["content"]).toUtf8(), {});
    } else if (mode == "file") {
        form.body = {.kind = BodyKind::File, .path = file(text(content["src"]))};
    } else if (mode == "graphql") {
        const QString variables = textOrJson(content["variables"]).trimmed();
        const QString json = u"{\n  \"query\": %1,\n  \"variables\": %2\n}"_s.arg(
            jsonQuoted(text(content["query"])), variables.isEmpty() ? u"{}"_s : variables);
        setTextBody(form, json.toUtf8(), u"application/json"_s);
    } else {
        note(u"its body of the mode %1 was left out"_s.arg(excerpt(mode.text())));
    }
}

std::optional<AuthSpec> PostmanItem::auth(const LooseJson &auth)
{
    const QString type = auth["type"].text();
    if (type.isEmpty() || type == u"inherit")
        return std::nullopt;
    // Rows in 2.1, and an object in 2.0.
    const LooseJson settings = auth[type.toStdString()];
    QMap<QString, QString> given;
    for (const LooseJson &member : settings.members())
        given.insert(member.key(), text(member));
    for (const Field &row : settings.is(JsonType::Array) ? rows(settings) : QList<Field>())
        given.insert(row.name, row.value);

    if (type == u"basic" || type == u"digest")
        return authOf(type == u"basic" ? AuthKind::Basic : AuthKind::Digest, given,
                      {{u"user", u"username"}, {u"password", u"password"}});
    if (type == u"bearer")
        return authOf(AuthKind::Bearer, given, {{u"token", u"token"}});
    if (type == u"apikey")
        return authOf(AuthKind::ApiKey, given, {{u"name", u"key"}, {u"value", u"value"}, {u"in", u"in"}});
    if (type == u"awsv4")
        return authOf(AuthKind::AwsV4, given,
                      {{u"access-key", u"accessKey"},
                       {u"secret-key", u"secretKey"},
                       {u"session-token", u"sessionToken"},
                       {u"region", u"region"},
                       {u"service", u"service"}});
    if (type == u"oauth2")
        return oauth(given);
    if (type != u"noauth")
        note(u"Redial has no %1 auth, so it sends none"_s.arg(excerpt(type)));
    return AuthSpec();
}

AuthSpec PostmanItem::oauth(const QMap<QString, QString> &given)
{
    const QString grant = given.value(u"grant_type"_s, u"authorization_code"_s);
    const bool signsIn = grant.startsWith(u"authorization_code");
    if ((!signsIn && grant != u"client_credentials") || given.value(u"accessTokenUrl"_s).isEmpty()) {
        const QString token = given.value(u"accessToken"_s);
        note(u"Redial cannot get its OAuth token, so it sends %1 as a bearer token"_s.arg(
            token.isEmpty() ? u"the variable accessToken" : u"the one that was saved"));
        return {AuthKind::Bearer, {{u"token"_s, token.isEmpty() ? u"{{accessToken}}"_s : token}}};
    }
    AuthSpec auth = authOf(AuthKind::OAuth2, given,
                           {{u"token-url", u"accessTokenUrl"},
                            {u"client-id", u"clientId"},
                            {u"client-secret", u"clientSecret"},
                            {u"scope", u"scope"},
                            {u"client-auth", u"client_authentication"}});
    if (signsIn) {
        auth.values.insert(u"grant"_s, u"authorization-code"_s);
        auth.values.insert(u"auth-url"_s, given.value(u"authUrl"_s));
        note(u"its sign-in now comes back to http://127.0.0.1/callback, which the provider must allow"_s);
    }
    return auth;
}

} // namespace redial
