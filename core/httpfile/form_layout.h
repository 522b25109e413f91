#pragma once

#include "core/httpfile/written_body.h"

namespace redial {

inline constexpr QStringView ContentTypeName = u"Content-Type";
inline constexpr QStringView AuthorizationName = u"Authorization";
inline constexpr QStringView BoundaryParameter = u"; boundary=";

/// A request's form, and the lines that its parts are written on, counted from 0.
struct FormLayout {
    static FormLayout read(const Outline &outline, const Outline::Block &block);

    RequestForm form;
    WrittenBody body;
    /// One for each of the form's rows.
    QList<int> headerLines;
    QList<int> checkLines;
    /// The headers that the form shows as its kind of body and as its auth, and not as rows.
    std::optional<Lined<QString>> impliedType;
    std::optional<int> authLine;
    /// Those of file fields are listed with the other fields'.
    QMap<Topic, QList<int>> directiveLines;
};

/// The rows that are on and have this name.
QList<qsizetype> rowsNamed(const QList<Field> &headers, QStringView name);
/// Whether a Content-Type says no more than the body's kind does.
bool isUsualType(const QString &contentType, const BodySpec &body);
/// The auth that an Authorization header stands for.
std::optional<AuthSpec> authOfHeader(const QString &value);
/// The Authorization header that other clients read as this auth.
std::optional<QString> headerOfAuth(const AuthSpec &auth);

} // namespace redial
