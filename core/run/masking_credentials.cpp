// Finds credentials by where they stand. masking.cpp then hides them wherever else they turn up.

#include "core/checks/capture.h"
#include "core/run/masking.h"

#include <QRegularExpression>
#include <QUrlQuery>

namespace redial {
namespace {

/// Shorter cookies are mostly settings, such as a language, and are masked only along with their names.
constexpr qsizetype ShortestLoneCookie = 8;
/// A token endpoint's messages are far smaller.
constexpr qint64 LargestTokenMessage = 64 << 10;

bool holdsCookies(const Header &header)
{
    return header.is("Cookie") || header.is("Set-Cookie");
}

/// What stands between a header's semicolons: `name=value` pairs, and in Set-Cookie then attributes.
struct CookieParts {
    explicit CookieParts(const Header &header) : pairs(header.value.split(';'))
    {
        if (header.is("Set-Cookie")) {
            attributes = pairs.sliced(1);
            pairs.resize(1);
        }
    }

    QByteArrayList pairs;
    QByteArrayList attributes;
};

/// The scheme and its space, if the value starts with a known one. Any other word may be part of the secret.
QByteArray schemeOf(const QByteArray &value)
{
    static const QByteArrayList schemes{"basic ", "bearer ",    "digest ", "aws4-hmac-sha256 ",
                                        "token ", "negotiate ", "ntlm ",   "dpop "};
    const QByteArray word = value.left(value.indexOf(' ') + 1);
    return schemes.contains(word.toLower()) ? word : QByteArray();
}

void addCaptures(Secrets &secrets, const QRegularExpression &pattern, const QString &text)
{
    for (const QRegularExpressionMatch &match : pattern.globalMatch(text))
        secrets.add(match.captured(match.lastCapturedIndex()));
}

void addCookie(Secrets &secrets, const QByteArray &pair)
{
    const QString value = QString::fromUtf8(pair.mid(pair.indexOf('=') + 1)).trimmed().remove(u'"');
    if (!value.isEmpty())
        secrets.add(value.size() >= ShortestLoneCookie ? value : QString::fromUtf8(pair));
}

void addBasicPassword(Secrets &secrets, const QByteArray &encoded)
{
    const QString pair = QString::fromUtf8(QByteArray::fromBase64(encoded));
    const QString password = pair.section(u':', 1);
    // Some services take their key as the user's name, with a dummy for a password.
    secrets.add(password.size() > 1 ? password : pair.section(u':', 0, 0));
}

void addCredential(Secrets &secrets, const Header &header)
{
    if (holdsCookies(header)) {
        const CookieParts parts(header);
        for (const QByteArray &pair : parts.pairs)
            addCookie(secrets, pair);
        return;
    }
    const QByteArray scheme = schemeOf(header.value).toLower();
    const QByteArray rest = header.value.mid(scheme.size());
    if (scheme == "digest " || scheme == "aws4-hmac-sha256 ") {
        static const QRegularExpression proof(u"\\b(?:response|Signature|Credential)=\"?(\\w+)"_s);
        addCaptures(secrets, proof, QString::fromUtf8(rest));
        return;
    }
    secrets.add(QString::fromUtf8(rest));
    if (scheme == "basic ")
        addBasicPassword(secrets, rest);
    else if (const qsizetype space = rest.indexOf(' '); rest.size() - space > Secrets::ShortestInsideWords)
        secrets.add(QString::fromUtf8(rest.mid(space + 1)));
}

/// By the names that OAuth gives them in a query, a form or JSON, whoever wrote the request.
void addOAuthValues(Secrets &secrets, const QByteArray &message)
{
    const auto has = [&message](QByteArrayView word) { return message.contains(word); };
    if (message.size() > LargestTokenMessage || !(has("oken") || has("ecret") || has("jwt")))
        return;
    static const QRegularExpression field(
        uR"re(\b(?:access_token|refresh_token|id_token|client_secret)(?:=([^&#\s"<]+)|"\s*:\s*"([^"]+)))re"
        // And by those that a login's answer usually gives them.
        uR"re(|"(?:(?:access|refresh|id|auth|session|bearer|api)_?[Tt]oken|token|jwt|clientSecret)"\s*:\s*"([^"]{8,}))re"_s);
    addCaptures(secrets, field, QString::fromUtf8(message));
}

/// Those that a request's form or JSON has written out.
void addPasswords(Secrets &secrets, const QByteArray &body)
{
    if (body.size() > LargestTokenMessage || !(body.contains("ass") || body.contains("ASS")))
        return;
    static const QRegularExpression field(
        uR"re(pass(?:word|wd|phrase)(?:"\s*:\s*"((?:[^"\\]|\\.)++)"|(?:%5D|\])?=([^&\s"]+)))re"_s,
        QRegularExpression::CaseInsensitiveOption);
    for (const QRegularExpressionMatch &match : field.globalMatch(QString::fromUtf8(body))) {
        secrets.add(match.captured(1));
        secrets.add(QUrl::fromPercentEncoding(match.captured(2).replace(u'+', u' ').toUtf8()));
    }
}

void addCredentials(Secrets &secrets, const Headers &headers)
{
    for (const Header &header : headers) {
        if (isCredentialHeader(header.name))
            addCredential(secrets, header);
        else if (header.is("Location"))
            addOAuthValues(secrets, header.value);
    }
}

void addCredentials(Secrets &secrets, const Hop &hop)
{
    const Request &request = hop.request;
    for (const QString &secret : request.connectionSecrets)
        secrets.add(secret);
    secrets.add(request.url.password());
    addCredentials(secrets, request.headers);
    for (const auto &[name, value] : QUrlQuery(request.url).queryItems(QUrl::FullyDecoded)) {
        if (isCredentialField(name, value))
            secrets.add(value);
    }
    for (const RequestBody::Piece &piece : request.body.pieces) {
        if (const auto *bytes = std::get_if<QByteArray>(&piece))
            secrets.add(secretsInBody(*bytes));
    }
    if (!hop.response)
        return;
    addCredentials(secrets, hop.response->headers);
    if (hop.response->body->size() <= LargestTokenMessage)
        addOAuthValues(secrets, hop.response->body->readAll());
}

} // namespace

QByteArray maskedCredential(const Header &header)
{
    const QByteArray mask = Secrets::Mask.toUtf8();
    if (!holdsCookies(header))
        return header.value.isEmpty() ? header.value : schemeOf(header.value) + mask;
    CookieParts parts(header);
    for (QByteArray &pair : parts.pairs) {
        const QByteArray name = pair.left(pair.indexOf('=') + 1);
        pair = name == pair ? pair : name + mask;
    }
    return (parts.pairs + parts.attributes).join(';');
}

Secrets secretsIn(const Headers &headers)
{
    Secrets secrets;
    addCredentials(secrets, headers);
    return secrets;
}

Secrets secretsInBody(const QByteArray &body)
{
    Secrets secrets;
    addOAuthValues(secrets, body);
    addPasswords(secrets, body);
    return secrets;
}

Secrets secretsIn(const RunRecord &record)
{
    Secrets secrets;
    for (const Attempt &attempt : record.attempts()) {
        if (!attempt.details)
            continue;
        for (const QString &credential : attempt.details->credentials)
            secrets.add(credential);
        for (const CheckResult &result : attempt.details->checks) {
            const CapturedValue *value = result.captured.get();
            if (value && capturesSecret(value->name))
                secrets.add(value->text);
        }
        for (const Hop &hop : attempt.details->hops)
            addCredentials(secrets, hop);
    }
    return secrets;
}

} // namespace redial
