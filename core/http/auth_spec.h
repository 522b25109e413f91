#pragma once

#include "core/base/names.h"

#include <QMap>

namespace redial {

enum class AuthKind { None, Basic, Bearer, ApiKey, Digest, AwsV4, OAuth2 };

inline constexpr auto AuthKindNames = std::to_array<Named<AuthKind>>({
    {AuthKind::None, u"none"},
    {AuthKind::Basic, u"basic"},
    {AuthKind::Bearer, u"bearer"},
    {AuthKind::ApiKey, u"api-key"},
    {AuthKind::Digest, u"digest"},
    {AuthKind::AwsV4, u"aws"},
    {AuthKind::OAuth2, u"oauth2"},
});

/// How a request proves who sends it, as a user writes it: `basic user=ann password={{password}}`.
struct AuthSpec {
    AuthKind kind = AuthKind::None;
    /// By key. An empty value is left out.
    QMap<QString, QString> values;

    bool operator==(const AuthSpec &) const = default;
};

/// Reads a kind and `key=value` pairs. It accepts a spec that lacks values, since a form can hold one.
Result<AuthSpec> parseAuth(const QString &text);
/// One line that parses to the spec, whatever its values hold.
QString authText(const AuthSpec &auth);

/// Reads the shorthands that other clients allow in an Authorization header, such as `Basic user password`.
/// Empty if the value is to be sent as it stands.
std::optional<AuthSpec> authFromShorthand(const QString &headerValue);

/// What a spec lacks to be used, once its variables are resolved.
std::optional<Diagnostic> whyUnusable(const AuthSpec &auth);
/// The values that are secret.
QStringList credentialsOf(const AuthSpec &auth);

} // namespace redial
