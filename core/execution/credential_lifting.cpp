#include "core/execution/credential_lifting.h"

#include "core/base/replacing.h"

#include "core/http/auth_keys.h"
#include "core/http/url.h"
#include "core/httpfile/parameters.h"
#include "core/httpfile/spelling.h"
#include "core/json/json_text.h"

#include <QRegularExpression>

namespace redial {
namespace {

/// Offers each match's name and value, which are its first two groups, for replacement.
void replaceValues(QString &text, const QRegularExpression &pattern,
                   const std::function<std::optional<QString>(const QString &, const QString &)> &replacement)
{
    text = withValuesReplaced(text, pattern, [&replacement](const QRegularExpressionMatch &match) {
        return replacement(match.captured(1), match.captured(2));
    });
}

QString encodedValue(const QString &value)
{
    return encodePairs({{u"a"_s, value}}).first().sliced(2);
}

} // namespace

std::optional<QString> CredentialLifter::lifted(const QString &name, const QString &value) const
{
    return value.isEmpty() ? std::nullopt : m_lift(name, value);
}

void CredentialLifter::inValue(const QString &name, QString &value) const
{
    value = lifted(name, value).value_or(value);
}

void CredentialLifter::inHeader(Field &header) const
{
    if (sameWord(header.name, u"Referer"))
        return inUrl(header.value);
    if (!isCredentialHeader(header.name.toLatin1()))
        return;
    static const QRegularExpression scheme(uR"(^([A-Za-z][\w-]*) +(.+)$)"_s);
    if (!header.name.endsWith(u"authorization", Qt::CaseInsensitive) || !header.value.contains(scheme))
        return inValue(header.name.toLower(), header.value);
    replaceValues(header.value, scheme, [this](const QString &word, const QString &value) {
        return lifted(sameWord(word, u"Basic") ? u"credentials"_s : u"token"_s, value);
    });
}

void CredentialLifter::inField(Field &field) const
{
    if (field.isFile)
        return;
    if (isCredentialField(field.name, field.value))
        inValue(field.name, field.value);
    else
        inBody(field.value, Body::Any);
}

void CredentialLifter::inAuth(AuthSpec &auth) const
{
    const QStringList credentials = credentialsOf(auth);
    for (auto entry = auth.values.begin(); entry != auth.values.end(); ++entry) {
        const bool isSecret = std::ranges::any_of(authKeys(auth.kind), [&entry](const AuthKey &key) {
            return key.name == entry.key() && key.shape == AuthKey::Shape::Secret;
        });
        if (isSecret)
            inValue(entry.key() == u"value" ? u"api-key"_s : entry.key(), *entry);
        else if (auth.values.value(u"password"_s).isEmpty() && credentials.contains(*entry))
            inValue(u"api-key"_s, *entry);
    }
}

void CredentialLifter::inUrl(QString &url) const
{
    static const QRegularExpression password(uR"(^(?:[^/?#]*://)?([^/?#:]*):([^/?#]+)@)"_s);
    static const QRegularExpression token(uR"(^[^/?#]*://()([^/?#:]+):?@)"_s);
    static const QRegularExpression parameter(u"[?&#]([^=&#?]++)=([^&#]++)"_s);
    const auto inUserInfo = [this](const QString & /*user*/, const QString &value) {
        const std::optional<QString> text = lifted(u"password"_s, QString::fromUtf8(percentDecoded(value)));
        return text ? std::optional(encodedValue(*text)) : text;
    };
    if (url.contains(u'@')) {
        replaceValues(url, token, inUserInfo);
        replaceValues(url, password, inUserInfo);
    }
    replaceValues(url, parameter, [this](const QString &name, const QString &value) {
        const Field field = decodePair(name + u'=' + value);
        const std::optional<QString> text =
            isCredentialField(field.name, field.value) ? lifted(field.name, field.value) : std::nullopt;
        return text ? std::optional(encodedValue(*text)) : text;
    });
}

void CredentialLifter::inBody(QString &text, Body kind) const
{
    static const QRegularExpression member(uR"re("([\w.-]++)"\s*+:\s*+("(?:[^"\\\n]++|\\.)*+"|\d{4,}+))re"_s);
    static const QRegularExpression part(
        uR"re(; name="([^"\r\n]++)"\r\n(?:[^\r\n]++\r\n){0,4}\r\n([^\r\n]++)(?=\r\n--))re"_s);
    static const QRegularExpression element(uR"re(<([\w:.-]++)[^<>]{0,200}+>([^<>&'"\n]++)</)re"_s);
    const auto asWritten = [this](const QString &name, const QString &value) {
        return isCredentialField(name, value) ? lifted(name, value) : std::nullopt;
    };
    replaceValues(text, member, [&](const QString &name, const QString &value) -> std::optional<QString> {
        if (!value.startsWith(u'"'))
            return asWritten(name, value);
        if (kind != Body::Json && value.contains(u'\\'))
            return std::nullopt;
        const std::optional<QString> given = asWritten(name, readValue(value));
        return given ? std::optional(jsonQuoted(*given)) : given;
    });
    replaceValues(text, part, asWritten);
    replaceValues(text, element, asWritten);
}

void CredentialLifter::inRawForm(QString &text) const
{
    static const QRegularExpression pair(uR"((?:^|&)([^=&\s]++)=([^&]++))"_s);
    replaceValues(text, pair, [this](const QString &name, const QString &value) {
        const QString decoded = decodePair(name).name;
        return isCredentialField(decoded, value) ? lifted(decoded, value) : std::nullopt;
    });
}

} // namespace redial
