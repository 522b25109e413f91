#include "core/http/proxy.h"

#include "core/base/names.h"
#include "core/base/text.h"
#include "core/http/url.h"

#include <QRegularExpression>

namespace redial {
namespace {

constexpr auto ProxySchemes = std::to_array<Named<Proxy::Kind>>(
    {{Proxy::Kind::Http, u"http"}, {Proxy::Kind::Socks5, u"socks5"}, {Proxy::Kind::Socks5h, u"socks5h"}});

/// As in curl, whatever the scheme.
constexpr int UsualProxyPort = 1080;
constexpr qsizetype LongestSocksCredential = 255;

} // namespace

Result<Proxy> Proxy::parse(const QString &text)
{
    // The credentials run to the last @. QUrl would take part of a password with a / or # for the host.
    static const QRegularExpression form(uR"(^(?:([\w+.-]+)://)?(?:([^:]*)(?::(.*))?@)?([^@]*)$)"_s,
                                         QRegularExpression::DotMatchesEverythingOption);
    const QRegularExpressionMatch parts = form.match(text.trimmed());
    const QString scheme = parts.hasCaptured(1) ? parts.captured(1).toLower() : u"http"_s;
    const std::optional<Kind> kind = valueOf(ProxySchemes, scheme);
    if (!kind)
        return std::unexpected(
            Diagnostic{u"has the scheme %1; use http://, socks5:// or socks5h://"_s.arg(excerpt(scheme))});
    const QUrl endpoint(u"//"_s + parts.captured(4), QUrl::StrictMode);
    if (!endpoint.isValid() || endpoint.host().isEmpty() || endpoint.port() == 0)
        return std::unexpected(
            Diagnostic{"has no valid host and port; write it as http://proxy.example:3128"});

    const Proxy proxy{.kind = *kind,
                      .host = endpoint.host(QUrl::FullyEncoded),
                      .port = static_cast<quint16>(endpoint.port(UsualProxyPort)),
                      .user = percentDecoded(parts.captured(2)),
                      .password = percentDecoded(parts.captured(3))};
    if (*kind != Kind::Http && std::max(proxy.user.size(), proxy.password.size()) > LongestSocksCredential) {
        return std::unexpected(Diagnostic{u"has a user name or password over SOCKS5's limit of %1"_s.arg(
            counted(LongestSocksCredential, u"byte"))});
    }
    return proxy;
}

QByteArray Proxy::basicCredentials() const
{
    return "Basic " + QByteArray(user + ':' + password).toBase64();
}

QString Proxy::address() const
{
    return u"%1://%2"_s.arg(nameOf(ProxySchemes, kind), describeEndpoint(host, port));
}

} // namespace redial
