#pragma once

#include <QByteArray>
#include <QList>

#include <optional>

namespace redial {

struct Header {
    QByteArray name;
    QByteArray value;

    bool is(QByteArrayView other) const { return name.compare(other, Qt::CaseInsensitive) == 0; }
    bool operator==(const Header &) const = default;
};

/// Header fields in their order, with names compared in any letter case.
class Headers
{
public:
    Headers() = default;
    Headers(std::initializer_list<Header> fields) : m_fields(fields) {}

    bool contains(QByteArrayView name) const;
    /// All of the field's values, joined as HTTP allows.
    std::optional<QByteArray> value(QByteArrayView name) const;

    void append(QByteArray name, QByteArray value) { m_fields.append({std::move(name), std::move(value)}); }
    void appendIfAbsent(const QByteArray &name, const QByteArray &value);
    void remove(QByteArrayView name);
    template <typename Predicate>
    void removeIf(Predicate predicate)
    {
        m_fields.removeIf(predicate);
    }

    /// One field for each name, at the place of its first.
    Headers joined() const;

    QList<Header>::const_iterator begin() const { return m_fields.begin(); }
    QList<Header>::const_iterator end() const { return m_fields.end(); }
    bool operator==(const Headers &) const = default;

private:
    QList<Header> m_fields;
};

/// Whether a header of this name carries a credential.
bool isCredentialHeader(QByteArrayView name);
/// The same for a parameter, a form's field or a member. A `key` or a `code` is one only if it is long.
bool isCredentialField(const QString &name, const QString &value);

/// The position of the first character that a method or a header's name cannot have, or -1.
qsizetype firstNonToken(QStringView text);
/// The position of the first character that a header's value cannot have, or -1.
qsizetype firstControl(QStringView text);

} // namespace redial
