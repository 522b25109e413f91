#include "core/base/secret_forms.h"

#include "core/base/unescaped.h"

#include <QUrl>

namespace redial {
namespace {

/// Anything shorter would turn up by chance.
constexpr qsizetype ShortestDerived = 4;
constexpr qsizetype ShortestPart = 16;

void addPlain(QList<SecretForm> &forms, const QByteArray &bytes)
{
    const bool isShort = bytes.size() < Secrets::ShortestInsideWords;
    if (bytes.size() > 1)
        forms.append({bytes, isShort ? SecretForm::Kind::WholeWord : SecretForm::Kind::Anywhere});
}

/// Escapes that the value happens to hold are undone along with those of the text around it.
void addWithUnescaped(QList<SecretForm> &forms, QByteArray bytes)
{
    addPlain(forms, bytes);
    for (int layer = 0; layer < Unescaped::MostLayers; ++layer) {
        const std::optional<Unescaped> inner = Unescaped::of(bytes, Secrets::Ending::Whole);
        if (!inner)
            return;
        bytes = inner->bytes();
        addPlain(forms, bytes);
    }
}

/// At each of the three alignments, the characters that depend on these bytes alone.
void addBase64(QList<SecretForm> &forms, const QByteArray &bytes)
{
    for (qsizetype before = 0; before < 3; ++before) {
        const qsizetype first = (before * 8 + 5) / 6;
        const qsizetype bits = (before + bytes.size()) * 8;
        const QByteArray aligned = QByteArray(before, '\0') + bytes;
        for (const auto alphabet : {QByteArray::Base64Encoding, QByteArray::Base64UrlEncoding}) {
            forms.append({aligned.toBase64(alphabet).sliced(first, bits / 6 - first),
                          SecretForm::Kind::Base64, before > 0, bits % 6 > 0});
        }
    }
}

void addOtherCharsets(QList<SecretForm> &forms, const QString &value, const QByteArray &utf8)
{
    if (utf8.size() == value.size()) {
        // UTF-16, in either byte order.
        QByteArray wide(2 * utf8.size() - 1, '\0');
        for (qsizetype i = 0; i < utf8.size(); ++i)
            wide[2 * i] = utf8[i];
        addPlain(forms, wide);
        return;
    }
    // Servers read headers as Latin-1, and some answer in it.
    addPlain(forms, QString::fromLatin1(utf8).toUtf8());
    addPlain(forms, value.toLatin1());
}

/// What is left of a value once it has been through a URL, or been taken apart line by line.
QStringList partsOf(const QString &value)
{
    QStringList parts;
    if (const qsizetype fragment = value.indexOf(u'#'); fragment >= ShortestDerived)
        parts.append(value.first(fragment));
    if (value.contains(u'\n')) {
        for (const QString &line : value.split(u'\n')) {
            if (line.trimmed().size() >= ShortestPart)
                parts.append(line.trimmed());
        }
    } else if (value.contains(u"://")) {
        const QUrl url(value);
        parts.append(url.password());
        const QString target =
            url.toString(QUrl::RemoveScheme | QUrl::RemoveAuthority | QUrl::RemoveFragment);
        if (target.size() >= ShortestPart)
            parts.append(target);
    }
    return parts;
}

} // namespace

QList<SecretForm> secretForms(const QSet<QString> &values)
{
    QList<SecretForm> forms;
    for (const QString &value : values) {
        const QByteArray bytes = value.toUtf8();
        addWithUnescaped(forms, bytes);
        if (bytes.size() >= ShortestDerived)
            addBase64(forms, bytes);
        if (bytes.size() < Secrets::ShortestInsideWords)
            continue;
        // As in a host's name.
        addPlain(forms, bytes.toLower());
        addOtherCharsets(forms, value, bytes);
        for (const QString &part : partsOf(value))
            addWithUnescaped(forms, part.toUtf8());
    }
    return forms;
}

} // namespace redial
