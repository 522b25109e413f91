#pragma once

#include "core/execution/resolver.h"

namespace redial {

/// All of a request but its body, with what it inherits and with its variables resolved.
struct RequestHead {
    struct Line {
        Field field;
        /// False for one that went into the URL or the auth.
        bool isSent = true;
    };

    /// The credentials in it are added to the resolver's secrets.
    static RequestHead resolve(Resolver &resolver);

    QList<Field> sentHeaders() const;
    QString contentType() const;

    QString method;
    QString url;
    /// The URL was only a path, and nothing said whether its host takes http or https.
    bool hasGuessedScheme = false;
    QList<Line> headers;
    AuthSpec auth;
    bool isAuthInherited = false;
};

/// Whether it has no text of its own but for a scheme, as in `Bearer {{token}}`.
bool isOnlyReferences(const QString &value);

} // namespace redial
