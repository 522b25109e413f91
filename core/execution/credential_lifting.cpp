#include "core/execution/credential_lifting.h"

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
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch &match : pattern.globalMatch(text)) {
        if (const std::optional<QString> value = replacement(match.captured(1), match.captured(2))) {
            result += text.sliced(copied, match.capturedStart(2) - copied) + *value;
            copied = match.capturedEnd(2);
        }
    }
    text = result + text.sliced(copied);
}

QString encodedValue(const QString &value)
{
    return encodePairs({{u"a"_s, value}}).first().sliced(2);
}

} // namespace

bool namesCredential(const QString &name)
{
    static const QRegularExpression ending(
        u"(password|passwd|passphrase|pwd|secret|(api|access|secret|private|subscription)[-_]?key|"
        "(access|refresh|id|auth|api|session|security|private|bearer)[-_]?token|^(token|jwt|sig|signature)|"
        "x-amz-signature)\\]?$"_s,
        QRegularExpression::CaseInsensitiveOption);
    return name.size() < 200 && name.contains(ending);
}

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
    if (!field.isFile && namesCredential(field.name))
        inValue(field.name, field.value);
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
        const Field field = namesCredential(name) ? decodePair(name + u'=' + value) : Field();
        const std::optional<QString> text = lifted(field.name, field.value);
        return text ? std::optional(encodedValue(*text)) : text;
    });
}

void CredentialLifter::inJson(QString &text) const
{
    static const QRegularExpression member(uR"re("([\w-]++)"\s*+:\s*+("(?:[^"\\\n]++|\\.)*+"))re"_s);
    replaceValues(text, member, [this](const QString &name, const QString &value) {
        QStringView rest = value;
        const std::optional<QString> given =
            namesCredential(name) ? lifted(name, takeQuoted(rest).value_or(QString())) : std::nullopt;
        return given ? std::optional(jsonQuoted(*given)) : given;
    });
}

void CredentialLifter::inRawForm(QString &text) const
{
    static const QRegularExpression pair(uR"((?:^|&)([^=&\s]++)=([^&]++))"_s);
    replaceValues(text, pair, [this](const QString &name, const QString &value) {
        return namesCredential(name) ? lifted(name, value) : std::nullopt;
    });
}

} // namespace redial
