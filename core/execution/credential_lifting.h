#pragma once

#include "core/http/auth_spec.h"
#include "core/http/request_spec.h"

#include <functional>

namespace redial {

/// Finds the credentials that are written out in a request, and puts something in their place.
class CredentialLifter
{
public:
    /// Gets a name for the value, and the value as it is meant, with no escapes. What it gives is escaped
    /// again for its place. Empty: the value stays.
    using Lift = std::function<std::optional<QString>(const QString &name, const QString &value)>;

    explicit CredentialLifter(Lift lift) : m_lift(std::move(lift)) {}

    void inHeader(Field &header) const;
    void inField(Field &field) const;
    void inAuth(AuthSpec &auth) const;
    /// A password in the URL, and parameters.
    void inUrl(QString &url) const;
    /// Members of JSON, parts of a multipart body, and elements of XML. Unless the body is known to be JSON,
    /// it takes only values that need no escapes.
    enum class Body { Json, Any };
    void inBody(QString &text, Body kind) const;
    /// For a form that is sent as it is written, so that its values keep their encoding.
    void inRawForm(QString &text) const;
    void inValue(const QString &name, QString &value) const;

private:
    std::optional<QString> lifted(const QString &name, const QString &value) const;

    Lift m_lift;
};

} // namespace redial
