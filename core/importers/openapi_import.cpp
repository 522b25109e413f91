#include "core/importers/openapi_import.h"

#include "core/base/replacing.h"
#include "core/importers/openapi_operation.h"
#include "core/importers/openapi_security.h"

#include <QRegularExpression>

namespace redial {
namespace {

/// Fills in each `{name}`. No brace is left, so no variable can come of the document's own text.
QString filledTemplate(const QString &text, const std::function<QString(const QString &name)> &valueOf)
{
    static const QRegularExpression slot(uR"(\{([^{}]*)\}|[{}])"_s);
    return withMatchesReplaced(text, slot, [&valueOf](const QRegularExpressionMatch &match) {
        return match.hasCaptured(1) ? valueOf(match.captured(1)) : QString();
    });
}

QString serverUrl(const LooseJson &server)
{
    const QString url = asLiteral(filledTemplate(server["url"].text(), [&server](const QString &name) {
        return server["variables"][name.toStdString()]["default"].text();
    }));
    return url.endsWith(u'/') ? url.chopped(1) : url;
}

class OpenApiReader
{
public:
    explicit OpenApiReader(const LooseJson &root)
        : m_root(root), m_references(root, m_collection), m_security(root, m_references, m_collection)
    {
    }

    Collection read()
    {
        m_collection.name = m_root["info"]["title"].text();
        readServers();
        m_references.setPlace(u"security"_s);
        m_usual = m_security.choose(m_root["security"]);
        for (const LooseJson &tag : m_root["tags"].children())
            m_tagDescriptions.insert(tag["name"].text(), tag["description"].text());
        for (const LooseJson &path : m_root["paths"].members()) {
            if (!path.key().startsWith(u"x-"))
                readPath(path);
        }
        for (const LooseJson &hook : m_root["webhooks"].members())
            m_collection.note(u"webhook "_s + hook.key(),
                              u"the API sends this request, so it was left out"_s);
        return m_collection;
    }

private:
    void readServers()
    {
        QList<Field> servers;
        for (const LooseJson &server : m_root["servers"].children())
            servers.append({server["description"].text(), serverUrl(server)});
        if (const QString host = m_root["host"].text(); !host.isEmpty()) {
            QStringList schemes;
            for (const LooseJson &scheme : m_root["schemes"].children())
                schemes.insert(scheme == "https" ? 0 : schemes.size(), scheme.text());
            for (const QString &scheme : schemes.isEmpty() ? QStringList{"https"} : schemes)
                servers.append(
                    {scheme, asLiteral(u"%1://%2%3"_s.arg(scheme, host, m_root["basePath"].text()))});
        }
        if (servers.isEmpty())
            servers.append({{}, asLiteral(m_root["basePath"].text())});

        QSet<QString> names;
        for (Field &server : servers) {
            server.value = absolute(server.value);
            QString name = server.name.simplified().toLower();
            if (name.isEmpty() || name.size() > 40 || name.startsWith(u'$'))
                name = server.value.section(u'/', 2, 2).section(u'@', -1);
            name.replace(u' ', u'-');
            if (names.contains(name))
                name += u"-%1"_s.arg(names.size() + 1);
            names.insert(name);
            m_collection.environments.append({name, {{u"baseUrl"_s, server.value}}});
        }
        m_collection.environment(SharedEnvironment.toString())
            .variables.append({u"baseUrl"_s, servers.first().value});
    }

    QString absolute(QString url)
    {
        if (url.endsWith(u'/'))
            url.chop(1);
        if (url.contains(u"://"))
            return url;
        if (url.startsWith(u"//"))
            return u"https:"_s + url;
        m_collection.note(u"servers"_s, u"no host is named, so baseUrl starts with http://localhost"_s);
        return u"http://localhost"_s + (url.isEmpty() || url.startsWith(u'/') ? url : u'/' + url);
    }

    void readPath(const LooseJson &path)
    {
        static const QStringList Methods{"get",  "put",   "post",  "delete", "options",
                                         "head", "patch", "trace", "query"};
        m_references.setPlace(path.key());
        const LooseJson item = m_references.resolved(path);
        for (const LooseJson &operation : item.members()) {
            if (Methods.contains(operation.key(), Qt::CaseInsensitive)
                && ++m_count <= Collection::MostRequests + 1)
                readOperation(path.key(), item, operation);
        }
    }

    void readOperation(const QString &path, const LooseJson &item, const LooseJson &operation)
    {
        const QString method = operation.key().toUpper();
        const QString place = method + u' ' + path;
        m_references.setPlace(place);
        const QString server = serverUrl(operation["servers"].first().orElse(item["servers"].first()));
        const QString url =
            (server.contains(u"://") ? server : u"{{baseUrl}}"_s + server)
            + filledTemplate(path, [](const QString &name) { return u"{{%1}}"_s.arg(variableName(name)); });
        ApiOperation reader(m_references, operation);
        RequestForm form = reader.request(url, item["parameters"], m_root["consumes"]);
        form.method = method;
        form.title = operation["summary"].orElse(operation["operationId"]).text().simplified();
        if (form.title.isEmpty())
            form.title = place;

        const LooseJson security = operation["security"];
        const ApiSecurity::Choice choice = security ? m_security.choose(security) : m_usual;
        if (choice.auth != m_usual.auth)
            form.settings.auth = choice.auth;
        form.headers += choice.headers;
        if (operation["callbacks"].size() > 0)
            m_references.note(u"its callbacks were left out, since the API sends them"_s);

        const QString tag = operation["tags"].first().text();
        ImportedFile &file = fileFor(tag);
        for (const Field &variable : reader.pathVariables()) {
            if (!std::exchange(m_hasVariable[{tag, variable.name}], true))
                file.variables.append(variable);
        }
        file.requests.append({form,
                              {operation["deprecated"].isTrue() ? u"Deprecated."_s : QString(),
                               operation["description"].text()}});
    }

    ImportedFile &fileFor(const QString &tag)
    {
        if (!m_fileOfTag.contains(tag)) {
            m_fileOfTag.insert(tag, m_collection.files.size());
            ImportedFile &file =
                m_collection.files.emplace_back(ImportedFile{{tag}, {m_tagDescriptions.value(tag)}});
            if (m_usual.auth.kind != AuthKind::None)
                file.defaults.settings.auth = m_usual.auth;
        }
        return m_collection.files[m_fileOfTag[tag]];
    }

    LooseJson m_root;
    Collection m_collection{.format = ImportFormat::OpenApi};
    ApiReferences m_references;
    ApiSecurity m_security;
    ApiSecurity::Choice m_usual;
    QHash<QString, QString> m_tagDescriptions;
    QHash<QString, qsizetype> m_fileOfTag;
    QHash<std::pair<QString, QString>, bool> m_hasVariable;
    qsizetype m_count = 0;
};

} // namespace

Result<Collection> importOpenApi(const LooseJson &root)
{
    const QString version = root["openapi"].orElse(root["swagger"]).text();
    if (!version.startsWith(u'2') && !version.startsWith(u'3'))
        return std::unexpected(Diagnostic{
            u"it is of version %1; Redial reads OpenAPI 3 and Swagger 2"_s.arg(excerpt(version, 20))});
    return OpenApiReader(root).read();
}

} // namespace redial
