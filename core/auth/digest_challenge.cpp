#include "core/auth/digest_challenge.h"

#include "core/base/names.h"

#include <QMap>
#include <QRegularExpression>

namespace redial {
namespace {

constexpr auto DigestHashNames = std::to_array<Named<HashKind>>({
    {HashKind::Md5, u"MD5"},
    {HashKind::Sha256, u"SHA-256"},
    {HashKind::Sha512t256, u"SHA-512-256"},
});

/// Its text is Latin-1, which keeps the server's bytes.
struct OfferedScheme {
    QString name;
    QMap<QString, QString> parameters;
};

QList<OfferedScheme> offeredSchemes(const QByteArray &header)
{
    static const QRegularExpression item(
        u"([^\\s,=\"]++)(\\s*+=\\s*+(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|([^\\s,]*+)))?"_s);
    static const QRegularExpression escape(u"\\\\(.)"_s);
    const QString text = QString::fromLatin1(header);
    QList<OfferedScheme> schemes;
    for (const QRegularExpressionMatch &match : item.globalMatch(text)) {
        if (match.capturedLength(2) == 0) {
            schemes.append({match.captured(1)});
        } else if (!schemes.isEmpty()) {
            schemes.last().parameters.insert(match.captured(1).toLower(),
                                             match.captured(3).replace(escape, u"\\1"_s) + match.captured(4));
        }
    }
    return schemes;
}

Result<DigestChallenge> readDigestChallenge(const QMap<QString, QString> &parameters)
{
    if (parameters.value("nonce").isEmpty() || firstControl(parameters.values().join(QString())) >= 0)
        return std::unexpected(Diagnostic{"the server's Digest challenge is malformed"});
    const QString algorithm = parameters.value("algorithm", "MD5");
    const bool session = algorithm.endsWith(u"-sess", Qt::CaseInsensitive);
    const std::optional<HashKind> hash = valueOf(DigestHashNames, algorithm.chopped(session ? 5 : 0));
    if (!hash)
        return std::unexpected(Diagnostic{
            u"the server asks for Digest with %1, which Redial does not know"_s.arg(excerpt(algorithm))});
    const QStringList qops = parameters.value("qop").toLower().remove(u' ').split(u',', Qt::SkipEmptyParts);
    const QString qop = qops.contains(u"auth") ? u"auth"_s : u"auth-int"_s;
    if (!qops.isEmpty() && !qops.contains(qop))
        return std::unexpected(
            Diagnostic{u"the server asks for Digest with qop %1, which Redial does not know"_s.arg(
                excerpt(qops.first()))});

    return DigestChallenge{
        .realm = parameters.value("realm").toLatin1(),
        .nonce = parameters.value("nonce").toLatin1(),
        .opaque = parameters.contains("opaque") ? std::optional(parameters.value("opaque").toLatin1())
                                                : std::nullopt,
        .algorithm = parameters.value("algorithm").toLatin1(),
        .hash = *hash,
        .session = session,
        .qop = qops.isEmpty() ? QByteArray() : qop.toLatin1(),
        .stale = sameWord(parameters.value("stale"), u"true"),
        .hashesUser = sameWord(parameters.value("userhash"), u"true"),
        .takesUtf8 = sameWord(parameters.value("charset"), u"UTF-8"),
    };
}

QByteArray digestQuoted(QByteArray text)
{
    return '"' + text.replace('\\', "\\\\").replace('"', "\\\"") + '"';
}

} // namespace

Result<DigestChallenge> DigestChallenge::choose(const QByteArray &offered)
{
    const QList<OfferedScheme> schemes = offeredSchemes(offered);
    if (schemes.isEmpty())
        return std::unexpected(Diagnostic{"the server sent no Digest challenge to answer"});
    Result<DigestChallenge> challenge = std::unexpected(
        Diagnostic{u"the server asks for %1, not Digest"_s.arg(excerpt(schemes.first().name))});
    for (const OfferedScheme &scheme : schemes) {
        if (!challenge && sameWord(scheme.name, u"Digest"))
            challenge = readDigestChallenge(scheme.parameters);
    }
    return challenge;
}

QByteArray DigestChallenge::answer(const DigestInput &input) const
{
    const auto digest = [this](const QByteArrayList &parts) { return hexHash(hash, parts.join(':')); };
    const QByteArray count = QByteArray::number(input.count, 16).rightJustified(8, '0');
    QByteArray secret = digest({input.user, realm, input.password});
    if (session)
        secret = digest({secret, nonce, input.clientNonce});
    const QByteArray request = coversBody() ? digest({input.method, input.target, input.bodyHash})
                                            : digest({input.method, input.target});
    const QByteArray response = qop.isEmpty()
                                    ? digest({secret, nonce, request})
                                    : digest({secret, nonce, count, input.clientNonce, qop, request});

    const QByteArray user = hashesUser ? digest({input.user, realm}) : input.user;
    const bool isAscii = std::ranges::all_of(user, [](char c) { return static_cast<uchar>(c) < 0x80; });
    QByteArrayList fields{isAscii || !takesUtf8 ? "username=" + digestQuoted(user)
                                                : "username*=UTF-8''" + user.toPercentEncoding(),
                          "realm=" + digestQuoted(realm), "uri=" + digestQuoted(input.target)};
    if (!algorithm.isEmpty())
        fields << "algorithm=" + algorithm;
    fields << "nonce=" + digestQuoted(nonce);
    if (!qop.isEmpty() || session)
        fields << "nc=" + count << "cnonce=" + digestQuoted(input.clientNonce);
    if (!qop.isEmpty())
        fields << "qop=" + qop;
    fields << "response=" + digestQuoted(response);
    if (opaque)
        fields << "opaque=" + digestQuoted(*opaque);
    if (hashesUser)
        fields << "userhash=true";
    return "Digest " + fields.join(", ");
}

} // namespace redial
