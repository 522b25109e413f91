#include "core/execution/template_text.h"

namespace redial {
namespace {

std::optional<Reference> referenceAt(QStringView text, qsizetype start, QStringView open, QStringView close)
{
    if (start < 0 || !text.sliced(start).startsWith(open))
        return std::nullopt;
    const QStringView rest = text.sliced(start + open.size());
    const auto endsName = [](QChar c) { return c == u'{' || c == u'}' || c == u'\n'; };
    const qsizetype size = std::ranges::find_if(rest, endsName) - rest.begin() - close.indexOf(u'}');
    if (size <= 0 || !rest.sliced(size).startsWith(close))
        return std::nullopt;
    const QStringView name = rest.first(size).trimmed();
    if (name.isEmpty() || !(name.front().isLetterOrNumber() || QStringView(u"_$%").contains(name.front())))
        return std::nullopt;
    return Reference{start, start + open.size() + size + close.size(), name, open.startsWith(u'\\')};
}

} // namespace

QString joinedText(const Pieces &pieces)
{
    QString text;
    for (const Piece &piece : pieces)
        text += piece.text;
    return text;
}

Piece joinedValue(const Pieces &pieces, const QString &variable)
{
    return {.text = joinedText(pieces),
            .variable = variable,
            .isSecret = holdsSecret(pieces),
            .isFromServer = firstFromServer(pieces) != nullptr,
            .isJsonString = pieces.size() == 1 && pieces.first().isJsonString};
}

const Piece *firstFromServer(const Pieces &pieces)
{
    const auto found = std::ranges::find_if(pieces, &Piece::isFromServer);
    return found == pieces.end() ? nullptr : &*found;
}

bool holdsSecret(const Pieces &pieces)
{
    return std::ranges::any_of(pieces, &Piece::isSecret);
}

std::optional<Reference> findReference(QStringView text, qsizetype from)
{
    for (qsizetype brace = text.indexOf(u'{', from); brace >= 0; brace = text.indexOf(u'{', brace + 1)) {
        if (const std::optional<Reference> reference = referenceAt(text, brace, u"{{", u"}}"))
            return reference;
        if (const std::optional<Reference> escaped = referenceAt(text, brace - 1, u"\\{\\{", u"\\}\\}"))
            return escaped;
    }
    return std::nullopt;
}

QString braced(QStringView name)
{
    return u"{{%1}}"_s.arg(excerpt(name));
}

} // namespace redial
