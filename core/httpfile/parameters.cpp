#include "core/httpfile/parameters.h"

#include "core/base/text.h"

#include <QRegularExpression>

#include <map>

namespace redial {
namespace {

/// Changes the text around the variables with one function, and the variables with another.
template <typename ForText, typename ForVariable>
QString mapPieces(QStringView text, ForText forText, ForVariable forVariable)
{
    const auto endsName = [](QChar c) { return c == u'{' || c == u'}' || c < u' '; };
    QString result;
    qsizetype done = 0;
    for (qsizetype open = text.indexOf(u"{{"); open >= 0; open = text.indexOf(u"{{", open + 1)) {
        const qsizetype close = std::find_if(text.begin() + open + 2, text.end(), endsName) - text.begin();
        if (!text.sliced(close).startsWith(u"}}"))
            continue;
        result += forText(text.sliced(done, open - done).toString());
        done = close + 2;
        result += forVariable(text.sliced(open, done - open).toString());
    }
    return result + forText(text.sliced(done).toString());
}

QString decodedOutsideVariables(QStringView text)
{
    const auto decoded = [](QString piece) {
        static const QRegularExpression strayPercent(u"%(?![0-9A-Fa-f]{2})"_s);
        piece.replace(u'+', u' ');
        if (!piece.contains(u'%') && piece.isValidUtf16())
            return piece;
        piece.replace(strayPercent, u"%25"_s);
        // The space keeps a byte order mark at the start from being dropped.
        return QUrl::fromPercentEncoding(' ' + piece.toUtf8()).sliced(1);
    };
    return mapPieces(text, decoded, std::identity());
}

QString encodedOutsideVariables(QStringView text)
{
    const auto encoded = [](const QString &piece) {
        return QString::fromLatin1(QUrl::toPercentEncoding(piece, "/:@,[]$*!()"));
    };
    return mapPieces(text, encoded, std::identity());
}

/// The text before the first such sign, and the rest from the sign on.
std::pair<QString, QString> splitAtSign(const QString &text, QChar sign)
{
    const QString before = text.contains(sign) ? text.left(withVariablesBlanked(text).indexOf(sign)) : text;
    return {before, text.sliced(before.size())};
}

struct UrlParts {
    QString base;
    QStringList pairs;
    QString fragment;
};

UrlParts splitUrl(const QString &url)
{
    const auto [sent, fragment] = splitAtSign(url.trimmed(), u'#');
    const auto [base, query] = splitAtSign(sent, u'?');
    QStringList pairs = splitPairs(query.mid(1));
    pairs.removeAll(QString());
    return {base, pairs, fragment};
}

} // namespace

QList<Field> parametersOf(const QString &url, const QList<Field> &previous)
{
    QList<Field> rows;
    for (const QString &pair : splitUrl(url).pairs)
        rows.append(decodePair(pair));
    for (qsizetype row = 0; row < previous.size(); ++row) {
        if (!previous[row].enabled)
            rows.insert(std::min(row, rows.size()), previous[row]);
    }
    return rows;
}

QString withParameters(const QString &url, const QList<Field> &parameters)
{
    const UrlParts parts = splitUrl(url);
    const QStringList pairs = encodePairs(parameters, parts.pairs);
    return parts.base + (pairs.isEmpty() ? QString() : u'?' + pairs.join(u'&')) + parts.fragment;
}

QStringList splitPairs(const QString &text)
{
    const QString blanked = withVariablesBlanked(text);
    QStringList pairs;
    for (const QStringView piece : QStringView(blanked).split(u'&'))
        pairs.append(text.mid(piece.begin() - QStringView(blanked).begin(), piece.size()));
    return pairs;
}

Field decodePair(const QString &pair)
{
    const auto [name, rest] = splitAtSign(pair, u'=');
    return {decodedOutsideVariables(name), decodedOutsideVariables(rest.mid(1))};
}

QStringList encodePairs(const QList<Field> &fields, const QStringList &typed)
{
    std::map<std::pair<QString, QString>, QStringList> spellings;
    for (const QString &pair : typed) {
        const Field field = decodePair(pair);
        spellings[{field.name, field.value}].append(pair);
    }

    QStringList pairs;
    for (const Field &field : fields) {
        if (!field.enabled || field.isBlank())
            continue;
        QStringList &known = spellings[{field.name, field.value}];
        pairs.append(known.isEmpty()
                         ? encodedOutsideVariables(field.name) + u'=' + encodedOutsideVariables(field.value)
                         : known.takeFirst());
    }
    return pairs;
}

QString withVariablesBlanked(QStringView text)
{
    return mapPieces(text, std::identity(),
                     [](const QString &variable) { return QString(variable.size(), u'_'); });
}

} // namespace redial
