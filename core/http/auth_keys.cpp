#include "core/http/auth_keys.h"

#include "core/http/headers.h"
#include "core/http/url.h"

namespace redial {
namespace {

constexpr auto allAuthKeys()
{
    using enum AuthKind;
    using enum AuthKey::Need;
    using enum AuthKey::Shape;
    return std::to_array<AuthKey>({
        {Basic, u"user", u"User"},
        {Basic, u"password", u"Password", Optional, Secret},
        {Bearer, u"token", u"Token", Required, Secret},
        {ApiKey, u"name", u"Name", Required, Text, u"X-API-Key"},
        {ApiKey, u"value", u"Value", Required, Secret},
        {ApiKey, u"in", u"Send in", Optional, Choice, u"header query"},
        {Digest, u"user", u"User", Required},
        {Digest, u"password", u"Password", Optional, Secret},
        {AwsV4, u"access-key", u"Access key", Required},
        {AwsV4, u"secret-key", u"Secret key", Required, Secret},
        {AwsV4, u"session-token", u"Session token", Optional, Secret, u"For temporary credentials"},
        {AwsV4, u"region", u"Region", Optional, Text, u"From the host's name"},
        {AwsV4, u"service", u"Service", Optional, Text, u"From the host's name"},
        {OAuth2, u"grant", u"Grant", Optional, Choice, u"client-credentials authorization-code"},
        {OAuth2, u"auth-url", u"Sign-in URL", Required, Url, u"https://id.example.com/authorize",
         AuthorizationCodeGrant},
        {OAuth2, u"token-url", u"Token URL", Required, Url, u"https://id.example.com/token"},
        {OAuth2, u"client-id", u"Client ID", Required},
        {OAuth2, u"client-secret", u"Client secret", Optional, Secret},
        {OAuth2, u"scope", u"Scope", Optional, Text, u"Names, with spaces between"},
        {OAuth2, u"audience", u"Audience"},
        {OAuth2, u"redirect-url", u"Redirect URL", Optional, Url, u"http://127.0.0.1:(any port)/callback",
         AuthorizationCodeGrant},
        {OAuth2, u"client-auth", u"Send secret in", Optional, Choice, u"header body"},
    });
}

constexpr auto AllAuthKeys = allAuthKeys();

bool goesInHeader(const AuthKey &key, const AuthSpec &auth)
{
    if (auth.kind == AuthKind::ApiKey)
        return authChoice(auth, u"in") == u"header";
    return auth.kind != AuthKind::OAuth2 && key.name != u"password";
}

std::optional<QString> authUrlFault(const AuthKey &key, const QString &value)
{
    const Result<QUrl> url = parseUrl(value);
    if (!url)
        return url.error().message;
    if (!url->userInfo().isEmpty())
        return "holds credentials; move them to client-id and client-secret";
    const bool isLocal = QStringList{"127.0.0.1", "localhost", "::1"}.contains(url->host());
    if (key.name == u"redirect-url" && (isSecure(*url) || !isLocal))
        return "must start with http://127.0.0.1, http://localhost or http://[::1], where Redial can listen";
    return std::nullopt;
}

/// A value is never quoted in a message, since it may be a secret.
std::optional<QString> authValueFault(const AuthKey &key, const AuthSpec &auth)
{
    const QString value = auth.values.value(key.name.toString());
    if (value.trimmed().isEmpty() && key.need == AuthKey::Need::Required)
        return "is empty; give it a value";
    if (value.isEmpty())
        return std::nullopt;
    if (key.shape == AuthKey::Shape::Url)
        return authUrlFault(key, value);
    if (key.shape == AuthKey::Shape::Choice && !key.choices().contains(value, Qt::CaseInsensitive))
        return u"must be %1"_s.arg(key.choices().join(u" or "));
    if (!goesInHeader(key, auth))
        return std::nullopt;
    if (firstControl(value.trimmed()) >= 0)
        return "has a line break or control character; remove it";
    if (key.name == u"name" && firstNonToken(value.trimmed()) >= 0)
        return "is not a header's name; use letters, digits and hyphens";
    if (auth.kind == AuthKind::Basic && value.contains(u':'))
        return "has a colon, which the server would take for the start of the password";
    return std::nullopt;
}

} // namespace

bool AuthKey::isUsedBy(const AuthSpec &auth) const
{
    return kind == auth.kind && (grant.isEmpty() || authChoice(auth, u"grant") == grant);
}

QList<AuthKey> authKeys(AuthKind kind)
{
    QList<AuthKey> keys;
    std::ranges::copy_if(AllAuthKeys, std::back_inserter(keys),
                         [kind](const AuthKey &key) { return key.kind == kind; });
    return keys;
}

QString authChoice(const AuthSpec &auth, QStringView key)
{
    const QString word = auth.values.value(key.toString()).toLower();
    return word.isEmpty() ? std::ranges::find(AllAuthKeys, key, &AuthKey::name)->choices().first() : word;
}

std::optional<Diagnostic> whyUnusable(const AuthSpec &auth)
{
    for (const AuthKey &key : AllAuthKeys) {
        if (const auto fault = key.isUsedBy(auth) ? authValueFault(key, auth) : std::nullopt)
            return Diagnostic{u"Auth %1: %2 %3"_s.arg(nameOf(AuthKindNames, auth.kind), key.name, *fault)};
    }
    if (auth.kind == AuthKind::Basic && auth.values.value("user").isEmpty()
        && auth.values.value("password").isEmpty())
        return Diagnostic{"Auth basic: user and password are empty; give one a value"};
    return std::nullopt;
}

QStringList credentialsOf(const AuthSpec &auth)
{
    QStringList credentials;
    for (const AuthKey &key : AllAuthKeys) {
        if (key.kind == auth.kind && key.shape == AuthKey::Shape::Secret)
            credentials.append(auth.values.value(key.name.toString()).trimmed());
    }
    // Some APIs take their key as the user, with no password.
    if (auth.kind == AuthKind::Basic && auth.values.value("password").isEmpty())
        credentials.append(auth.values.value("user"));
    credentials.removeAll(QString());
    return credentials;
}

} // namespace redial
