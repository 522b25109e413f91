#include "core/importers/private_values.h"

#include "core/execution/credential_lifting.h"
#include "core/execution/request_head.h"
#include "core/httpfile/form_layout.h"
#include "core/httpfile/parameters.h"
#include "core/importers/variable_use.h"

#include <QSet>

#include <ranges>

namespace redial {
namespace {

/// It is written as the same header, and the form then shows it under Auth.
void takeBearerAsAuth(RequestForm &form)
{
    const QString value = headerIn(form, AuthorizationName).value_or(QString());
    if (form.settings.auth || !value.startsWith(u"Bearer ")
        || rowsNamed(form.headers, AuthorizationName).size() > 1)
        return;
    form.settings.auth = {AuthKind::Bearer, {{u"token"_s, value.section(u' ', 1).trimmed()}}};
    removeHeaders(form, AuthorizationName);
}

class PrivateValues
{
public:
    PrivateValues(Collection &collection, const QList<Environment> &existing) : m_collection(collection)
    {
        for (const Environment &environment : existing + collection.environments) {
            for (const EnvironmentVariable &variable : environment.variables) {
                m_taken.insert(variable.name);
                if (variable.isSecret && environment.name == SharedEnvironment)
                    m_nameOfValue.insert(variable.value, variable.name);
            }
        }
    }

    void move()
    {
        for (ImportedFile &file : m_collection.files)
            m_collection.format == ImportFormat::OpenApi ? inServerLogins(file) : inFile(file);
        // A credential may be made of variables, and those of others, in files and environments alike.
        for (qsizetype known = -1; known != m_usedAsCredentials.size();) {
            known = m_usedAsCredentials.size();
            markSecretVariables();
            for (ImportedFile &file : m_collection.files) {
                if (m_collection.format != ImportFormat::OpenApi)
                    inVariables(file);
            }
        }
        if (!m_added.isEmpty())
            m_collection.environment(SharedEnvironment.toString()).variables += m_added;
    }

private:
    /// Those that a credential is made of, however indirectly, and those that hold a URL with one in it.
    void markSecretVariables()
    {
        QMultiHash<QString, EnvironmentVariable *> unmarked;
        for (Environment &environment : m_collection.environments) {
            for (EnvironmentVariable &variable : environment.variables) {
                QString url = variable.value;
                CredentialLifter([](const QString & /*name*/, const QString &value) {
                    return isOnlyReferences(value) ? std::nullopt : std::optional(QString());
                }).inUrl(url);
                variable.isSecret |= url != variable.value;
                unmarked.insert(variable.name, &variable);
                if (variable.isSecret && url == variable.value)
                    m_usedAsCredentials.insert(variable.name);
            }
        }
        for (QStringList names = m_usedAsCredentials.values(); !names.isEmpty();) {
            const QString name = names.takeLast();
            m_usedAsCredentials.insert(name);
            for (EnvironmentVariable *variable : unmarked.values(name)) {
                variable->isSecret = true;
                names += variablesIn(variable->value);
            }
            unmarked.remove(name);
        }
    }

    /// A name that a request uses or captures must keep its meaning, though nothing defines it yet.
    void takeNamesInUse()
    {
        for (const ImportedFile &file : std::as_const(m_collection.files))
            m_taken += variablesUsedIn(file) + variablesSetIn(file);
    }

    std::optional<QString> lift(const QString &hint, const QString &value)
    {
        for (const QString &name : variablesIn(value))
            m_usedAsCredentials.insert(name);
        if (isOnlyReferences(value))
            return std::nullopt;
        QString &name = m_nameOfValue[value];
        if (name.isEmpty()) {
            if (m_added.isEmpty())
                takeNamesInUse();
            const QString base = variableName(hint).replace(u'-', u'_');
            for (name = base; m_taken.contains(name);)
                name = u"%1_%2"_s.arg(base, QString::number(++m_counts[base] + 1));
            m_taken.insert(name);
            m_added.append({name, value, true});
        }
        return u"{{%1}}"_s.arg(name);
    }

    /// OpenAPI's values are examples, and its auth is in variables from the start.
    void inServerLogins(ImportedFile &file)
    {
        for (ImportedRequest &request : file.requests) {
            QString &url = request.form.url;
            QString server = url.left(url.indexOf(u'?'));
            const qsizetype size = server.size();
            if (server.contains(u'@'))
                m_lifter.inUrl(server);
            url.replace(0, size, server);
        }
    }

    void inFile(ImportedFile &file)
    {
        inSettings(file.defaults.settings);
        for (ImportedRequest &request : file.requests)
            inRequest(request.form);
    }

    void inVariables(ImportedFile &file)
    {
        // Backwards, since each may be made of those above it.
        for (Field &variable : file.variables | std::views::reverse) {
            if (m_usedAsCredentials.contains(variable.name))
                m_lifter.inValue(variable.name, variable.value);
            else
                m_lifter.inUrl(variable.value);
        }
    }

    void inSettings(Settings &settings)
    {
        if (settings.auth)
            m_lifter.inAuth(*settings.auth);
        m_lifter.inValue(u"key-password"_s, settings.keyPassword);
        m_lifter.inUrl(settings.proxy);
    }

    void inRequest(RequestForm &form)
    {
        takeBearerAsAuth(form);
        inSettings(form.settings);
        m_lifter.inUrl(form.url);
        for (Field &parameter : form.parameters) {
            if (!parameter.enabled)
                m_lifter.inField(parameter);
        }
        form.parameters = parametersOf(form.url, form.parameters);
        for (Field &header : form.headers)
            m_lifter.inHeader(header);
        for (Field &field : form.body.fields)
            m_lifter.inField(field);
        if (form.body.text.isEmpty() || !form.body.text.isValidUtf8())
            return;
        QString text = QString::fromUtf8(form.body.text);
        m_lifter.inBody(text, form.body.kind == BodyKind::Json ? CredentialLifter::Body::Json
                                                               : CredentialLifter::Body::Any);
        if (isFormType(headerIn(form, ContentTypeName).value_or(QString())))
            m_lifter.inRawForm(text);
        form.body.text = text.toUtf8();
    }

    Collection &m_collection;
    QSet<QString> m_taken;
    QSet<QString> m_usedAsCredentials;
    QHash<QString, QString> m_nameOfValue;
    QHash<QString, qsizetype> m_counts;
    QList<EnvironmentVariable> m_added;
    CredentialLifter m_lifter{
        [this](const QString &hint, const QString &value) { return lift(hint, value); }};
};

} // namespace

void moveCredentials(Collection &collection, const QList<Environment> &existing)
{
    PrivateValues(collection, existing).move();
}

} // namespace redial
