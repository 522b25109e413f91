#include "core/auth/schemes.h"

#include "core/auth/aws_signature.h"
#include "core/auth/digest.h"
#include "core/auth/form_text.h"
#include "core/auth/oauth.h"
#include "core/http/auth_keys.h"

namespace redial {
namespace {

class UnusableAuth : public Authenticator
{
public:
    using Authenticator::Authenticator;

    void authorize(const Request & /*request*/) override
    {
        emit failed({FailureKind::Auth, whyUnusable(spec()).value_or(Diagnostic()).message});
    }
};

class BasicAuth : public Authenticator
{
public:
    using Authenticator::Authenticator;

    void authorize(const Request &request) override
    {
        const QString pair = spec().values.value("user") + u':' + spec().values.value("password");
        const QByteArray encoded = pair.toUtf8().toBase64();
        noteCredential(QString::fromLatin1(encoded));
        authorizeWith(request, "Authorization", "Basic " + encoded);
    }
};

class BearerAuth : public Authenticator
{
public:
    using Authenticator::Authenticator;

    void authorize(const Request &request) override
    {
        // Tokens are often copied with their scheme.
        const QByteArray token = setting("token");
        authorizeWith(request, "Authorization", token.startsWith("Bearer ") ? token : "Bearer " + token);
    }
};

class HeaderKeyAuth : public Authenticator
{
public:
    using Authenticator::Authenticator;

    void authorize(const Request &request) override
    {
        authorizeWith(request, setting("name"), setting("value"));
    }
};

class QueryKeyAuth : public Authenticator
{
public:
    using Authenticator::Authenticator;

    void authorize(const Request &request) override
    {
        Request keyed = request;
        const QUrl url = withoutQueryFields(
            request.url, [this](const FormField &field) { return field.name == setting("name"); });
        keyed.url = withQueryFields(url, {{setting("name"), setting("value")}});
        emit authorized(keyed);
    }

    QUrl withoutCredentials(const QUrl &url) const override
    {
        // A server that decodes and repeats a plus sign makes it read as a space.
        const QByteArray key = setting("value").replace('+', ' ');
        return withoutQueryFields(url, [&](FormField field) {
            return field.name == setting("name") && field.value.replace('+', ' ') == key;
        });
    }
};

class AwsAuth : public Authenticator
{
public:
    using Authenticator::Authenticator;

    void authorize(const Request &request) override
    {
        const AwsScope guess = awsScopeOf(request.url.host());
        const AwsScope scope{setting("region").isEmpty() ? guess.region : setting("region"),
                             setting("service").isEmpty() ? guess.service : setting("service")};
        if (scope.region.isEmpty() || scope.service.isEmpty()) {
            emit failed({FailureKind::Auth,
                         u"the host's name does not tell the AWS %1; set it in the auth settings"_s.arg(
                             scope.region.isEmpty() ? u"region" : u"service")});
            return;
        }
        const auto sign = [this, request, scope](const QByteArray &bodyHash) {
            const AwsKeys keys{setting("access-key"), setting("secret-key"), setting("session-token")};
            emit authorized(signedForAws(request, keys, scope, bodyHash, QDateTime::currentDateTimeUtc()));
        };
        if (const std::optional<QByteArray> typed = request.headers.value(AwsBodyHashHeader))
            sign(*typed);
        else
            hasher().hash(HashKind::Sha256, request.body, sign);
    }
};

} // namespace

Authenticator *createAuthenticator(const AuthSpec &spec, const std::shared_ptr<TokenStore> &tokens,
                                   QObject *parent)
{
    if (spec.kind != AuthKind::None && whyUnusable(spec))
        return new UnusableAuth(spec, parent);
    switch (spec.kind) {
    case AuthKind::Basic: return new BasicAuth(spec, parent);
    case AuthKind::Bearer: return new BearerAuth(spec, parent);
    case AuthKind::ApiKey:
        if (authChoice(spec, u"in") == u"query")
            return new QueryKeyAuth(spec, parent);
        return new HeaderKeyAuth(spec, parent);
    case AuthKind::Digest: return new DigestAuth(spec, parent);
    case AuthKind::AwsV4: return new AwsAuth(spec, parent);
    case AuthKind::OAuth2: return new OAuth(spec, tokens ? tokens : std::make_shared<TokenStore>(), parent);
    case AuthKind::None: break;
    }
    return nullptr;
}

} // namespace redial
