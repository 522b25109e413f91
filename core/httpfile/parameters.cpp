#include "core/httpfile/parameters.h"

#include "core/base/text.h"

#include <QRegularExpression>

#include <map>

namespace redial {
namespace {

struct UrlParts {
    QString base;
    QStringList pairs;
    QString fragment;
};

UrlParts splitUrl(const QString &url)
{
    const QString sent = url.section(u'#', 0, 0);
    return {sent.section(u'?', 0, 0), sent.section(u'?', 1).split(u'&', Qt::SkipEmptyParts),
            url.mid(sent.size())};
}

Field decodePair(QString pair)
{
    static const QRegularExpression strayPercent(u"%(?![0-9A-Fa-f]{2})"_s);
    pair.replace(u'+', u' ').replace(strayPercent, u"%25"_s);
    return {QUrl::fromPercentEncoding(pair.section(u'=', 0, 0).toUtf8()),
            QUrl::fromPercentEncoding(pair.section(u'=', 1).toUtf8())};
}

QString encodePair(const Field &field)
{
    const auto encoded = [](const QString &text) { return QUrl::toPercentEncoding(text, "/:@,[]$*!()"); };
    return QString::fromLatin1(encoded(field.name) + '=' + encoded(field.value));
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
    std::map<std::pair<QString, QString>, QStringList> spellings;
    for (const QString &pair : parts.pairs) {
        const Field field = decodePair(pair);
        spellings[{field.name, field.value}].append(pair);
    }

    QStringList pairs;
    for (const Field &field : parameters) {
        if (!field.enabled || field.isBlank())
            continue;
        QStringList &typed = spellings[{field.name, field.value}];
        pairs.append(typed.isEmpty() ? encodePair(field) : typed.takeFirst());
    }
    return parts.base + (pairs.isEmpty() ? QString() : u'?' + pairs.join(u'&')) + parts.fragment;
}

} // namespace redial
