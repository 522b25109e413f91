#pragma once

#include "core/http/auth_spec.h"

namespace redial {

/// One value of an auth setting. The parser, the check of a spec and the form all read this table.
struct AuthKey {
    enum class Need { Optional, Required };
    enum class Shape { Text, Secret, Url, Choice };

    AuthKind kind;
    QStringView name;
    QStringView label;
    Need need = Need::Optional;
    Shape shape = Shape::Text;
    /// What an empty value means, or an example. For a choice, its words between spaces, the default first.
    QStringView hint;
    /// The OAuth grant that alone uses it.
    QStringView grant;

    QStringList choices() const { return hint.toString().split(u' '); }
    bool isUsedBy(const AuthSpec &auth) const;
};

inline constexpr QStringView AuthorizationCodeGrant = u"authorization-code";

QList<AuthKey> authKeys(AuthKind kind);

/// The word in lower case, or the default if there is none.
QString authChoice(const AuthSpec &auth, QStringView key);

} // namespace redial
