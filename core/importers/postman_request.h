#pragma once

#include "core/importers/collection.h"
#include "core/json/loose_json.h"

namespace redial {

/// Reads the parts of one item of a Postman collection, and notes under its name what cannot come in.
class PostmanItem
{
public:
    PostmanItem(Collection &collection, QString place) : m_collection(collection), m_place(std::move(place))
    {
    }

    RequestForm request(const LooseJson &request);
    /// Empty: it is inherited.
    std::optional<AuthSpec> auth(const LooseJson &auth);
    QList<EnvironmentVariable> variables(const LooseJson &rows);
    const QString &place() const { return m_place; }
    void note(const QString &message) { m_collection.note(m_place, message); }

private:
    /// With Postman's dynamic variables under Redial's names.
    QString translated(const QString &written);
    QString text(const LooseJson &value) { return translated(value.text()); }
    /// An object or an array is given as JSON.
    QString textOrJson(const LooseJson &value);
    QList<Field> rows(const LooseJson &list);
    QList<Field> headers(const LooseJson &headers);
    void readUrl(const LooseJson &url, RequestForm &form);
    QString joinedUrl(const LooseJson &url);
    void readBody(const LooseJson &body, RequestForm &form);
    QList<Field> parts(const LooseJson &list);
    QString file(const QString &path);
    AuthSpec oauth(const QMap<QString, QString> &given);

    Collection &m_collection;
    QString m_place;
};

/// A description, which may be a string or an object.
QString postmanDescription(const LooseJson &owner);

} // namespace redial
