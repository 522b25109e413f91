#include "core/json/i_regexp.h"

#include "core/base/text.h"

namespace redial {
namespace {

/// The RFC's grammar but for the pairing of parentheses. Captures a bar or an opening parenthesis, or else
/// an atom and its quantifier.
QRegularExpression makePieceGrammar()
{
    const QString escape = uR"(\\[()*+\-.?\[\\\]^nrt{|}])"_s;
    const QString category =
        uR"(\\[pP]\{(?:L[lmotu]?|M[cen]?|N[dlo]?|P[c-fios]?|Z[lps]?|S[ckmo]?|C[cfno]?)\})"_s;
    const QString classCharacter = uR"((?:[^\-\[\\\]]|%1))"_s.arg(escape);
    const QString classItem = u"(?:%1(?:-%1)?|%2)"_s.arg(classCharacter, category);
    const QString characterClass = uR"(\[\^?+(?:-|%1)%1*+-?\])"_s.arg(classItem);
    const QString atom = uR"([^(*+?\[\\\]{|}]|%1|%2|%3)"_s.arg(escape, category, characterClass);
    return QRegularExpression(uR"(\G(?:([(|])|(%1)([*+?]|\{[0-9]+(?:,[0-9]*)?\})?))"_s.arg(atom));
}

QString atomForPcre(const QString &atom)
{
    if (atom == u".")
        return uR"([^\n\r])"_s;
    if (atom == u"$")
        return uR"(\z)"_s;
    // PCRE would take these for the start of a POSIX class.
    if (atom.startsWith(u"[:") || atom.startsWith(u"[.") || atom.startsWith(u"[="))
        return u"[\\"_s + atom.sliced(1);
    return atom;
}

} // namespace

std::optional<QRegularExpression> compileIRegexp(const QString &pattern, MatchExtent extent)
{
    static const QRegularExpression PieceGrammar = makePieceGrammar();
    QString translated;
    qsizetype end = 0;
    qsizetype depth = 0;
    for (const QRegularExpressionMatch &piece : PieceGrammar.globalMatch(pattern)) {
        depth += piece.capturedView(1) == u"(" ? 1 : 0;
        depth -= piece.capturedView(2) == u")" ? 1 : 0;
        if (depth < 0)
            return std::nullopt;
        translated += piece.captured(1) + atomForPcre(piece.captured(2)) + piece.captured(3);
        end = piece.capturedEnd();
    }
    if (end != pattern.size())
        return std::nullopt;

    const QRegularExpression expression(
        extent == MatchExtent::Whole ? QRegularExpression::anchoredPattern(translated) : translated,
        QRegularExpression::DontCaptureOption);
    return expression.isValid() ? std::optional(expression) : std::nullopt;
}

} // namespace redial
