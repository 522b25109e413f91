#pragma once

#include "core/importers/openapi_references.h"

namespace redial {

/// Makes values that fit schemas, from their own examples where they have any.
class ApiExamples
{
public:
    explicit ApiExamples(ApiReferences &references) : m_references(references) {}

    /// Compact JSON for a parameter or a media type: its example, or else one made from its schema. Empty if
    /// there is neither.
    QByteArray exampleOf(const LooseJson &owner);
    /// By name, with those of `allOf` and of the first choice of `oneOf`.
    QList<std::pair<QString, LooseJson>> propertiesOf(const LooseJson &schema);

private:
    struct Shape;

    QByteArray valueFor(const LooseJson &schema);
    QByteArray objectFor(const Shape &shape);
    void gather(const LooseJson &schema, Shape &shape, int depth);

    ApiReferences &m_references;
    /// The schemas being filled in. To meet one again is to have gone round a circle.
    std::vector<const JsonNode *> m_open;
    std::size_t m_depth = 0;
    std::size_t m_objects = 0;
    /// What one example may still cost.
    qsizetype m_steps = 0;
};

} // namespace redial
