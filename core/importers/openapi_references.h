#pragma once

#include "core/importers/collection.h"
#include "core/json/loose_json.h"

#include <QHash>

#include <unordered_map>

namespace redial {

/// Follows the `$ref`s of one document. One that leads outside it is noted, and never fetched.
class ApiReferences
{
public:
    ApiReferences(const LooseJson &root, Collection &collection) : m_root(root), m_collection(collection) {}

    /// The value itself if it is no reference. Nothing if it leads nowhere, or round in a circle.
    LooseJson resolved(LooseJson value);
    /// Where the notes from now on belong.
    void setPlace(const QString &place) { m_place = place; }
    void note(const QString &message) { m_collection.note(m_place, message); }

private:
    LooseJson target(const QString &reference);

    LooseJson m_root;
    Collection &m_collection;
    QString m_place;
    std::unordered_map<std::string_view, LooseJson> m_targets;
    /// By pointer, the children of each container on the way, so that a large one is walked once.
    QHash<QString, QHash<QString, LooseJson>> m_children;
};

} // namespace redial
