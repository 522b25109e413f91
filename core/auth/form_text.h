#pragma once

#include <QUrl>

#include <functional>

namespace redial {

/// A name and a value of a query or a URL-encoded form, decoded.
struct FormField {
    QByteArray name;
    QByteArray value;
};
using FormFields = QList<FormField>;

/// Those with no value are left out.
QByteArray formText(const FormFields &fields);
FormFields queryFields(const QUrl &url);

/// The rest of the query stays exactly as it is.
QUrl withQueryFields(const QUrl &url, const FormFields &fields);
QUrl withoutQueryFields(const QUrl &url, const std::function<bool(const FormField &)> &unwanted);

} // namespace redial
