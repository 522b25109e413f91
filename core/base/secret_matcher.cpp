#include "core/base/secret_matcher.h"

#include "core/base/unescaped.h"

namespace redial {
namespace {

/// A shorter start of a secret says too little to hide, and would be found in any text.
constexpr qsizetype ShortestCutStart = 4;

uchar folded(char byte)
{
    return byte == '+' ? ' ' : static_cast<uchar>(byte);
}

std::size_t openingOf(const char *bytes)
{
    return std::size_t{folded(bytes[0])} << 8U | folded(bytes[1]);
}

char byteAt(QByteArrayView text, qsizetype position)
{
    return position >= 0 && position < text.size() ? text[position] : '\0';
}

bool isDigitByte(char byte)
{
    return byte >= '0' && byte <= '9';
}

bool isWordByte(char byte)
{
    return isDigitByte(byte) || (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

bool isBase64Byte(char byte)
{
    return isWordByte(byte) || byte == '+' || byte == '/' || byte == '-' || byte == '_';
}

/// Whether the word, or a number such as 127.0.0.1, goes on past this edge of a match.
bool continues(QByteArrayView text, qsizetype edge, qsizetype direction)
{
    const char next = byteAt(text, edge + direction);
    if (next == '.')
        return isDigitByte(text[edge]) && isDigitByte(byteAt(text, edge + 2 * direction));
    return isWordByte(text[edge]) && isWordByte(next);
}

Secrets::Span withSharedCharacters(QByteArrayView text, Secrets::Span span, const SecretForm &form)
{
    if (form.sharesBefore && isBase64Byte(byteAt(text, span.begin - 1)))
        --span.begin;
    if (form.sharesAfter && isBase64Byte(byteAt(text, span.end))) {
        ++span.end;
        for (int padding = 0; padding < 2 && byteAt(text, span.end) == '='; ++padding)
            ++span.end;
    }
    return span;
}

bool isCutAt(QByteArrayView text, qsizetype position, Secrets::Ending ending)
{
    return position == text.size() ? ending == Secrets::Ending::CutShort
                                   : text.sliced(position).startsWith(CutMark);
}

} // namespace

void appendSpan(QList<Secrets::Span> &spans, Secrets::Span span)
{
    while (!spans.isEmpty() && spans.constLast().end >= span.begin) {
        const Secrets::Span last = spans.takeLast();
        span = {std::min(last.begin, span.begin), std::max(last.end, span.end)};
    }
    spans.append(span);
}

SecretMatcher::SecretMatcher(QList<SecretForm> forms) : m_forms(std::move(forms)), m_nodes(1)
{
    for (Index form = 0; form < m_forms.size(); ++form)
        insert(form);
    linkSuffixes();
}

void SecretMatcher::insert(Index form)
{
    const QByteArray &bytes = m_forms.at(form).bytes;
    m_openings.set(openingOf(bytes.constData()));
    m_longest = std::max(m_longest, bytes.size());

    Index node = Root;
    for (const char written : bytes) {
        const uchar byte = folded(written);
        Index child = childOf(node, byte);
        if (child == Root) {
            child = static_cast<Index>(m_nodes.size());
            const Index sibling = std::exchange(m_nodes[node].firstChild, child);
            m_nodes.push_back({.sibling = sibling, .depth = m_nodes[node].depth + 1, .byte = byte});
            if (node == Root)
                m_rootChildren[byte] = child;
        }
        node = child;
    }
    if (m_nodes[node].form < 0 || m_forms.at(form).kind != SecretForm::Kind::WholeWord)
        m_nodes[node].form = form;
}

void SecretMatcher::linkSuffixes()
{
    std::vector<Index> byDepth{Root};
    byDepth.reserve(m_nodes.size());
    for (std::size_t next = 0; next < byDepth.size(); ++next) {
        const Index parent = byDepth[next];
        for (Index child = m_nodes[parent].firstChild; child != Root; child = m_nodes[child].sibling) {
            Node &node = m_nodes[child];
            node.fallback = parent == Root ? Root : step(m_nodes[parent].fallback, node.byte);
            node.match = node.form >= 0 ? child : m_nodes[node.fallback].match;
            byDepth.push_back(child);
        }
    }
}

SecretMatcher::Index SecretMatcher::childOf(Index node, uchar byte) const
{
    if (node == Root)
        return m_rootChildren[byte];
    Index child = m_nodes[node].firstChild;
    while (child != Root && m_nodes[child].byte != byte)
        child = m_nodes[child].sibling;
    return child;
}

SecretMatcher::Index SecretMatcher::step(Index node, uchar byte) const
{
    for (;; node = m_nodes[node].fallback) {
        if (const Index child = childOf(node, byte); child != Root || node == Root)
            return child;
    }
}

std::optional<Secrets::Span> SecretMatcher::matchEndingAt(QByteArrayView text, qsizetype end,
                                                          Index node) const
{
    // Only short forms can be turned down, so this takes a few turns at most.
    for (Index match = m_nodes[node].match; match != Root; match = m_nodes[m_nodes[match].fallback].match) {
        const SecretForm &form = m_forms[m_nodes[match].form];
        const qsizetype begin = end - form.bytes.size();
        if (form.kind != SecretForm::Kind::WholeWord)
            return withSharedCharacters(text, {begin, end}, form);
        if (!continues(text, begin, -1) && !continues(text, end - 1, 1))
            return Secrets::Span{begin, end};
    }
    return std::nullopt;
}

QList<Secrets::Span> SecretMatcher::find(QByteArrayView text, Secrets::Ending ending) const
{
    QList<Secrets::Span> spans;
    Index node = Root;
    for (qsizetype end = 1; end <= text.size(); ++end) {
        if (node == Root && (end == text.size() || !m_openings[openingOf(text.data() + end - 1)]))
            continue;
        node = step(node, folded(text[end - 1]));
        if (const std::optional<Secrets::Span> match = matchEndingAt(text, end, node))
            appendSpan(spans, *match);
        if (const qsizetype depth = m_nodes[node].depth;
            depth >= ShortestCutStart && isCutAt(text, end, ending))
            appendSpan(spans, {end - depth, end});
    }
    return spans;
}

} // namespace redial
