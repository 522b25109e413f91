#pragma once

#include "core/base/secret_forms.h"
#include "core/base/secrets.h"

#include <array>
#include <bitset>
#include <optional>
#include <vector>

namespace redial {

/// Adds a span that ends no sooner than the others, and joins it with those that it touches.
void appendSpan(QList<Secrets::Span> &spans, Secrets::Span span);

/// Finds all forms in one pass, by Aho and Corasick's method. A plus sign and a space match each other, as
/// they do in a form's fields.
class SecretMatcher
{
public:
    explicit SecretMatcher(QList<SecretForm> forms);

    /// Also finds the start of a form that runs into a cut.
    QList<Secrets::Span> find(QByteArrayView text, Secrets::Ending ending) const;
    qsizetype longest() const { return m_longest; }

private:
    using Index = qint32;
    static constexpr Index Root = 0;

    /// Stands for the bytes on the way to it. In a link, Root means none.
    struct Node {
        Index firstChild = Root;
        Index sibling = Root;
        /// The longest proper suffix that is a node, and the longest suffix that is a whole form.
        Index fallback = Root;
        Index match = Root;
        Index form = -1;
        Index depth = 0;
        uchar byte = 0;
    };

    void insert(Index form);
    void linkSuffixes();
    Index childOf(Index node, uchar byte) const;
    Index step(Index node, uchar byte) const;
    std::optional<Secrets::Span> matchEndingAt(QByteArrayView text, qsizetype end, Index node) const;

    QList<SecretForm> m_forms;
    std::vector<Node> m_nodes;
    std::array<Index, 256> m_rootChildren{};
    /// The pairs of bytes that forms begin with, by which most text is passed over.
    std::bitset<1U << 16U> m_openings;
    qsizetype m_longest = 0;
};

} // namespace redial
