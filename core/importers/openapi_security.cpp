#include "core/importers/openapi_security.h"

namespace redial {

ApiSecurity::ApiSecurity(const LooseJson &root, ApiReferences &references, Collection &collection)
    : m_references(references), m_collection(collection)
{
    for (const LooseJson &scheme :
         root["components"]["securitySchemes"].orElse(root["securityDefinitions"]).members())
        m_schemes.insert(scheme.key(), scheme);
}

ApiSecurity::Choice ApiSecurity::choose(const LooseJson &requirements)
{
    Choice choice;
    for (const LooseJson &alternative : requirements.children()) {
        for (const LooseJson &requirement : alternative.members()) {
            std::optional<AuthSpec> auth = authFor(requirement);
            const auto isHeader = [](const AuthSpec &spec) {
                return spec.kind == AuthKind::ApiKey && !spec.values.contains(u"in"_s);
            };
            if (auth && (choice.auth.kind == AuthKind::None || isHeader(choice.auth)))
                std::swap(choice.auth, *auth);
            if (auth && isHeader(*auth))
                choice.headers.append({auth->values[u"name"_s], auth->values[u"value"_s]});
            else if (!auth || auth->kind != AuthKind::None)
                m_references.note(u"its security scheme %1 was left out"_s.arg(excerpt(requirement.key())));
        }
        if (choice.auth.kind != AuthKind::None)
            break;
    }
    return choice;
}

QString ApiSecurity::secret(const QString &name)
{
    const QString variable = variableName(name);
    if (!m_declared.contains(variable)) {
        m_declared.insert(variable);
        m_collection.environment(SharedEnvironment.toString()).variables.append({variable, {}, true});
        m_collection.note(u"security"_s, u"give %1 its value in %2"_s.arg(variable, PrivateEnvironmentsFile));
    }
    return u"{{%1}}"_s.arg(variable);
}

std::optional<AuthSpec> ApiSecurity::authFor(const LooseJson &requirement)
{
    const QString name = requirement.key();
    const LooseJson scheme = m_references.resolved(m_schemes.value(name));
    const QString type = (scheme["type"] == "http" ? scheme["scheme"] : scheme["type"]).text().toLower();
    if (type == u"basic" || type == u"digest")
        return AuthSpec{
            type == u"basic" ? AuthKind::Basic : AuthKind::Digest,
            {{u"user"_s, secret(name + u"_user"_s)}, {u"password"_s, secret(name + u"_password"_s)}}};
    if (type == u"bearer" || type == u"openidconnect")
        return AuthSpec{AuthKind::Bearer, {{u"token"_s, secret(name)}}};
    if (type == u"oauth2")
        return oauthFor(scheme, requirement);
    if (type != u"apikey")
        return std::nullopt;

    const QString key = asLiteral(scheme["name"].text());
    if (scheme["in"] == "cookie")
        return AuthSpec{AuthKind::ApiKey,
                        {{u"name"_s, u"Cookie"_s}, {u"value"_s, key + u'=' + secret(name)}}};
    AuthSpec auth{AuthKind::ApiKey, {{u"name"_s, key}, {u"value"_s, secret(name)}}};
    if (scheme["in"] == "query")
        auth.values.insert(u"in"_s, u"query"_s);
    return auth;
}

AuthSpec ApiSecurity::oauthFor(const LooseJson &scheme, const LooseJson &requirement)
{
    const QString name = requirement.key();
    const LooseJson ofClient =
        scheme["flow"] == "application" ? scheme : scheme["flows"]["clientCredentials"];
    const LooseJson ofUser = scheme["flow"] == "accessCode" ? scheme : scheme["flows"]["authorizationCode"];
    const LooseJson flow = ofClient.orElse(ofUser);
    if (!flow)
        return {AuthKind::Bearer, {{u"token"_s, secret(name)}}};

    const auto url = [&flow](std::string_view key) {
        const QString text = asLiteral(flow[key].text());
        return text.startsWith(u'/') ? u"{{baseUrl}}"_s + text : text;
    };
    QStringList scopes;
    for (const LooseJson &scope : requirement.children())
        scopes.append(asLiteral(scope.text()));
    AuthSpec auth{AuthKind::OAuth2,
                  {{u"token-url"_s, url("tokenUrl")},
                   {u"client-id"_s, secret(name + u"_client_id"_s)},
                   {u"client-secret"_s, secret(name + u"_client_secret"_s)},
                   {u"scope"_s, scopes.join(u' ')}}};
    if (!ofClient) {
        auth.values.insert(u"grant"_s, u"authorization-code"_s);
        auth.values.insert(u"auth-url"_s, url("authorizationUrl"));
    }
    return auth;
}

} // namespace redial
