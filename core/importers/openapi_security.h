#pragma once

#include "core/importers/openapi_references.h"

#include <QSet>

namespace redial {

/// Turns security requirements into auth, whose credentials are empty variables of the private file.
class ApiSecurity
{
public:
    ApiSecurity(const LooseJson &root, ApiReferences &references, Collection &collection);

    struct Choice {
        AuthSpec auth;
        /// Further schemes that are needed along with it.
        QList<Field> headers;
    };
    /// The first of the alternatives that Redial can do.
    Choice choose(const LooseJson &requirements);

private:
    std::optional<AuthSpec> authFor(const LooseJson &requirement);
    AuthSpec oauthFor(const LooseJson &scheme, const LooseJson &requirement);
    QString secret(const QString &name);

    ApiReferences &m_references;
    Collection &m_collection;
    QHash<QString, LooseJson> m_schemes;
    QSet<QString> m_declared;
};

} // namespace redial
