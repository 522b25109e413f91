#include "core/auth/aws_signature.h"

#include "core/auth/form_text.h"
#include "core/auth/hashing.h"
#include "core/base/text.h"
#include "core/http/url.h"

#include <QMap>
#include <QMessageAuthenticationCode>
#include <QRegularExpression>

namespace redial {
namespace {

bool followsS3Rules(const AwsScope &scope)
{
    return scope.service.startsWith("s3") && scope.service != "s3tables" && scope.service != "s3vectors";
}

/// S3 takes the path as the name of an object. The others tidy it, and encode it a second time.
QByteArray awsCanonicalPath(const QUrl &url, const AwsScope &scope)
{
    QByteArray path = wireUrl(url).path(QUrl::FullyEncoded).toLatin1();
    if (path.isEmpty())
        return "/";
    if (followsS3Rules(scope))
        return QByteArray::fromPercentEncoding(path).toPercentEncoding("/");
    // parseUrl() has already resolved the dot segments.
    path.chop(std::ssize(std::ranges::unique(path, [](char a, char b) { return a == '/' && b == '/'; })));
    return path.toPercentEncoding("/");
}

QByteArray awsCanonicalQuery(const QUrl &url)
{
    QList<std::pair<QByteArray, QByteArray>> encoded;
    for (const FormField &field : queryFields(url))
        encoded.emplaceBack(field.name.toPercentEncoding(), field.value.toPercentEncoding());
    std::ranges::sort(encoded);
    QByteArrayList pairs;
    for (const auto &[name, value] : std::as_const(encoded))
        pairs.append(name + '=' + value);
    return pairs.join('&');
}

/// All but those that the cookie jar, the transport or a proxy may change on the way.
QMap<QByteArray, QByteArray> awsSignedHeaders(const Request &request)
{
    static const QByteArrayList unsignable{
        "accept-encoding", "accept-language", "connection",          "content-length",   "cookie",
        "expect",          "keep-alive",      "proxy-authorization", "proxy-connection", "te",
        "upgrade",         "user-agent",      "x-amzn-trace-id"};
    QMap<QByteArray, QByteArray> headers;
    for (const Header &header : request.headers.joined()) {
        if (const QByteArray name = header.name.toLower(); !unsignable.contains(name))
            headers.insert(name, header.value.simplified());
    }
    if (headers.value("host").isEmpty())
        headers.insert("host", hostField(request.url));
    return headers;
}

QByteArray awsHmac(const QByteArray &key, const QByteArray &message)
{
    return QMessageAuthenticationCode::hash(message, key, QCryptographicHash::Sha256);
}

} // namespace

AwsScope awsScopeOf(const QString &host)
{
    static const QRegularExpression domain(u"\\.(amazonaws\\.com(\\.cn)?|on\\.aws|api\\.aws)$"_s);
    static const QRegularExpression region(u"^[a-z]{2}(-[a-z]+)+-\\d+$"_s);
    if (!host.contains(domain))
        return {};
    QStringList labels = QString(host).remove(domain).split(u'.');
    labels.removeAll(u"dualstack"_s);
    // Old S3 names join the two with a hyphen.
    if (const QString last = labels.value(labels.size() - 1);
        last.startsWith(u"s3-") && last.sliced(3).contains(region))
        return {last.sliced(3).toLatin1(), "s3"};

    // The region stands on either side of the service, and a global service has none.
    const qsizetype place = labels.lastIndexOf(region);
    const QString found = place >= 0 && place >= labels.size() - 2 ? labels.takeAt(place) : u"us-east-1"_s;
    static const QMap<QString, QString> signingNames{{"email", "ses"},
                                                     {"lambda-url", "lambda"},
                                                     {"bedrock-runtime", "bedrock"},
                                                     {"appsync-api", "appsync"}};
    const QString service = labels.value(labels.size() - 1);
    return {found.toLatin1(), signingNames.value(service, service).toLatin1()};
}

Request signedForAws(Request request, const AwsKeys &keys, const AwsScope &scope, const QByteArray &bodyHash,
                     const QDateTime &time)
{
    const QByteArray stamp = time.toUTC().toString(Qt::ISODate).remove(u'-').remove(u':').toLatin1();
    request.headers.remove("Authorization");
    request.headers.remove("X-Amz-Date");
    request.headers.append("X-Amz-Date", stamp);
    if (!keys.sessionToken.isEmpty()) {
        request.headers.remove("X-Amz-Security-Token");
        request.headers.append("X-Amz-Security-Token", keys.sessionToken);
    }
    if (followsS3Rules(scope) || scope.service == "aoss")
        request.headers.appendIfAbsent(AwsBodyHashHeader.toByteArray(), bodyHash);

    const QMap<QByteArray, QByteArray> headers = awsSignedHeaders(request);
    const QByteArray names = headers.keys().join(';');
    QByteArrayList canonical{request.method, awsCanonicalPath(request.url, scope),
                             awsCanonicalQuery(request.url)};
    for (auto header = headers.begin(); header != headers.end(); ++header)
        canonical.append(header.key() + ':' + header.value());
    canonical << QByteArray() << names << bodyHash;

    const QByteArrayList path{stamp.first(8), scope.region, scope.service, "aws4_request"};
    QByteArray key = "AWS4" + keys.secret;
    for (const QByteArray &step : path)
        key = awsHmac(key, step);
    const QByteArrayList toSign{"AWS4-HMAC-SHA256", stamp, path.join('/'),
                                hexHash(HashKind::Sha256, canonical.join('\n'))};
    request.headers.append("Authorization", "AWS4-HMAC-SHA256 Credential=" + keys.access + '/'
                                                + path.join('/') + ", SignedHeaders=" + names
                                                + ", Signature=" + awsHmac(key, toSign.join('\n')).toHex());
    return request;
}

} // namespace redial
