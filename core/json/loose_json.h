#pragma once

#include "core/json/json_value.h"

#include <QList>
#include <QString>

namespace redial {

/// A value that may be missing, for reading documents whose shape cannot be relied on. Whatever is asked of
/// the wrong type, or of nothing, gives nothing.
class LooseJson
{
public:
    LooseJson() = default;
    LooseJson(std::optional<JsonValue> value) : m_value(value) {}
    LooseJson(JsonValue value) : m_value(value) {}

    /// False for `null` too.
    explicit operator bool() const { return m_value && !is(JsonType::Null); }
    bool is(JsonType type) const { return m_value && m_value->type() == type; }
    bool isTrue() const { return *this == "true"; }
    bool operator==(std::string_view text) const { return m_value && m_value->text() == text; }

    LooseJson operator[](std::string_view name) const { return m_value ? m_value->member(name) : m_value; }
    /// Elements, or the values of members.
    QList<LooseJson> children() const;
    LooseJson first() const;
    qsizetype size() const { return m_value ? m_value->childCount() : 0; }
    /// Only for the child of an object.
    QString key() const;
    /// Its members. Unlike children(), it gives nothing for an array, so each has a key.
    QList<LooseJson> members() const { return is(JsonType::Object) ? children() : QList<LooseJson>(); }

    /// A string's text, or a number or truth as it was written.
    QString text() const;
    LooseJson orElse(const LooseJson &other) const { return *this ? *this : other; }
    /// Only if it is there.
    JsonValue value() const { return *m_value; }

private:
    std::optional<JsonValue> m_value;
};

} // namespace redial
