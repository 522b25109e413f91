#include "core/http/url.h"

#include "core/base/text.h"
#include "core/http/headers.h"

#include <QRegularExpression>

#include <cctype>

namespace redial {
namespace {

constexpr qsizetype LongestUrl = 1 << 20;

/// As in RFC 3986. QUrl's own normalising adds and drops slashes, which changes what is asked for.
QString withoutDotSegments(const QString &path)
{
    const QStringList segments = path.mid(1).split(u'/');
    QStringList kept;
    for (const QString &segment : segments) {
        if (segment == u".." && !kept.isEmpty())
            kept.removeLast();
        else if (segment != u"." && segment != u"..")
            kept.append(segment);
    }
    if (segments.last() == u"." || segments.last() == u"..")
        kept.append(QString());
    return u'/' + kept.join(u'/');
}

QByteArray withoutFragment(const QByteArray &url)
{
    const qsizetype hash = url.indexOf('#');
    return hash < 0 ? url : url.first(hash);
}

Result<QUrl> sendable(QUrl url)
{
    // QUrl's message ends with the whole URL, password and all.
    if (!url.isValid())
        return std::unexpected(
            Diagnostic{u"is not valid: %1"_s.arg(excerpt(url.errorString().section(u';', 0, 0)))});
    if (url.scheme() != u"http" && url.scheme() != u"https")
        return std::unexpected(
            Diagnostic{u"has the scheme %1; use http:// or https://"_s.arg(excerpt(url.scheme()))});
    if (url.host().isEmpty())
        return std::unexpected(Diagnostic{"has no host; write it as https://example.com/path"});
    if (url.port() == 0)
        return std::unexpected(Diagnostic{"has port 0; use a port from 1 to 65535"});
    url.setPath(withoutDotSegments(url.path(QUrl::FullyEncoded)), QUrl::TolerantMode);
    return url;
}

bool startsWithLoopback(const QString &text)
{
    static const QRegularExpression loopback(uR"(^(localhost|127(\.\d+){3}|\[::1\])(:\d+)?([/?#]|$))"_s,
                                             QRegularExpression::CaseInsensitiveOption);
    return loopback.match(text).hasMatch();
}

bool startsWithScheme(const QString &text)
{
    const qsizetype end = text.indexOf(u"://");
    return end > 0 && firstNonToken(QStringView(text).first(end)) < 0;
}

} // namespace

QByteArray encodeStrays(const QByteArray &text)
{
    const QByteArray delimiters = "!$&'()*+,/:;=?@[]";
    const auto isHex = [&](qsizetype i) {
        return i < text.size() && std::isxdigit(static_cast<unsigned char>(text[i])) != 0;
    };
    QByteArray escaped;
    qsizetype copied = 0;
    for (qsizetype i = text.indexOf('%'); i >= 0; i = text.indexOf('%', i + 1)) {
        if (isHex(i + 1) && isHex(i + 2)) {
            escaped += text.sliced(copied, i - copied).toPercentEncoding(delimiters) + '%';
            copied = i + 1;
        }
    }
    return escaped + text.sliced(copied).toPercentEncoding(delimiters);
}

Result<QUrl> parseUrl(const QString &text)
{
    QString typed = text.trimmed();
    if (typed.isEmpty())
        return std::unexpected(Diagnostic{"is empty; enter one such as https://example.com/path"});
    if (typed.size() > LongestUrl)
        return std::unexpected(
            Diagnostic{u"is over the limit of %1"_s.arg(counted(LongestUrl, u"character"))});
    if (const qsizetype at = firstControl(typed); at >= 0) {
        const qsizetype offset = text.indexOf(typed.front()) + at;
        return std::unexpected(Diagnostic{
            u"has a line break or control character at column %1; remove it"_s.arg(offset + 1), offset, 1});
    }
    if (!startsWithScheme(typed)) {
        // To guess http for another machine could send credentials in the clear.
        if (!startsWithLoopback(typed))
            return std::unexpected(Diagnostic{"needs to start with https:// or http://", 0, 0});
        typed.prepend(u"http://");
    }
    return sendable(QUrl::fromEncoded(encodeStrays(withoutFragment(typed.toUtf8()))));
}

Result<QUrl> resolveLocation(const QUrl &base, const QByteArray &location)
{
    const QUrl reference = QUrl::fromEncoded(encodeStrays(withoutFragment(location)));
    const bool malformed = !reference.isEmpty() && !reference.isValid();
    return sendable(malformed ? reference : base.resolved(reference).adjusted(QUrl::RemoveUserInfo));
}

bool isSecure(const QUrl &url)
{
    return url.scheme() == u"https";
}

quint16 portOf(const QUrl &url)
{
    return static_cast<quint16>(url.port(isSecure(url) ? 443 : 80));
}

bool sameOrigin(const QUrl &a, const QUrl &b)
{
    return a.scheme() == b.scheme() && a.host() == b.host() && portOf(a) == portOf(b);
}

QString describeEndpoint(const QString &host, quint16 port)
{
    return (host.contains(u':') ? u"[%1]:%2"_s : u"%1:%2"_s).arg(host, QString::number(port));
}

QByteArray percentDecoded(const QString &text)
{
    return QByteArray::fromPercentEncoding(encodeStrays(text.toUtf8()));
}

QUrl wireUrl(QUrl url)
{
    QString path = url.path(QUrl::FullyEncoded);
    while (path.startsWith(u"//"))
        path.remove(0, 1);
    url.setPath(path, QUrl::TolerantMode);
    return url;
}

QByteArray hostField(const QUrl &url)
{
    return url.adjusted(QUrl::RemoveUserInfo).authority(QUrl::FullyEncoded).toLatin1();
}

QByteArray requestTarget(const QUrl &url)
{
    return url.toEncoded(QUrl::RemoveScheme | QUrl::RemoveAuthority);
}

} // namespace redial
