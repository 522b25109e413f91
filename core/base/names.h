#pragma once

#include "core/base/text.h"

#include <array>

namespace redial {

/// One row of a table that gives the values of an enum the words that users see.
template <typename Value>
struct Named {
    Value value;
    QStringView name;
};

template <typename Value, std::size_t Count>
QString nameOf(const std::array<Named<Value>, Count> &table, Value value)
{
    for (const Named<Value> &row : table) {
        if (row.value == value)
            return QString::fromRawData(row.name.data(), row.name.size());
    }
    return {};
}

template <typename Value, std::size_t Count>
std::optional<Value> valueOf(const std::array<Named<Value>, Count> &table, QStringView name)
{
    for (const Named<Value> &row : table) {
        if (sameWord(row.name, name))
            return row.value;
    }
    return std::nullopt;
}

template <typename Table>
QStringList namesOf(const Table &table)
{
    QStringList names;
    for (const auto &row : table)
        names.append(row.name.toString());
    return names;
}

} // namespace redial
