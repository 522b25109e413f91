#include "core/auth/form_text.h"

namespace redial {
namespace {

QByteArrayList queryPairsOf(const QUrl &url)
{
    const QByteArray query = url.query(QUrl::FullyEncoded).toLatin1();
    return query.isEmpty() ? QByteArrayList() : query.split('&');
}

QUrl withQueryPairs(QUrl url, const QByteArrayList &pairs)
{
    url.setQuery(pairs.isEmpty() ? QString() : QString::fromLatin1(pairs.join('&')));
    return url;
}

FormField decodeFormField(QByteArray pair)
{
    pair.replace('+', ' ');
    const qsizetype equals = pair.contains('=') ? pair.indexOf('=') : pair.size();
    return {QByteArray::fromPercentEncoding(pair.first(equals)),
            QByteArray::fromPercentEncoding(pair.mid(equals + 1))};
}

} // namespace

QByteArray formText(const FormFields &fields)
{
    QByteArrayList pairs;
    for (const FormField &field : fields) {
        if (!field.value.isEmpty())
            pairs.append(field.name.toPercentEncoding() + '=' + field.value.toPercentEncoding());
    }
    return pairs.join('&');
}

FormFields queryFields(const QUrl &url)
{
    FormFields fields;
    for (const QByteArray &pair : queryPairsOf(url)) {
        if (!pair.isEmpty())
            fields.append(decodeFormField(pair));
    }
    return fields;
}

QUrl withQueryFields(const QUrl &url, const FormFields &fields)
{
    return withQueryPairs(url, queryPairsOf(url) << formText(fields));
}

QUrl withoutQueryFields(const QUrl &url, const std::function<bool(const FormField &)> &unwanted)
{
    QByteArrayList pairs = queryPairsOf(url);
    const qsizetype removed =
        pairs.removeIf([&unwanted](const QByteArray &pair) { return unwanted(decodeFormField(pair)); });
    return removed == 0 ? url : withQueryPairs(url, pairs);
}

} // namespace redial
