#include "core/net/proxy_handshake.h"

#include "core/base/text.h"
#include "core/http/response.h"
#include "core/http/url.h"

#include <QDataStream>
#include <QHostAddress>
#include <QRegularExpression>

namespace redial {
namespace {

namespace socks {
constexpr char Version = 5;
constexpr char Connect = 1;
constexpr char CredentialsVersion = 1;
enum Method : char { NoCredentials = 0, Credentials = 2 };
enum AddressType : char { Ipv4 = 1, Name = 3, Ipv6 = 4 };
constexpr qsizetype LongestName = 255;

QByteArray bytes(std::initializer_list<char> values)
{
    return {values.begin(), std::ssize(values)};
}

QByteArray withLength(const QByteArray &text)
{
    return static_cast<char>(text.size()) + text;
}

QByteArray endpoint(const QString &host, quint16 port)
{
    QByteArray result;
    QDataStream stream(&result, QIODevice::WriteOnly);
    const QHostAddress address(host);
    if (address.protocol() == QAbstractSocket::IPv4Protocol) {
        stream << quint8{Ipv4} << address.toIPv4Address();
    } else if (address.protocol() == QAbstractSocket::IPv6Protocol) {
        stream << quint8{Ipv6};
        for (const quint8 byte : address.toIPv6Address().c)
            stream << byte;
    } else {
        const QByteArray name = char{Name} + withLength(host.toLatin1());
        stream.writeRawData(name.constData(), static_cast<int>(name.size()));
    }
    stream << port;
    return result;
}

Failure refusal(quint8 code)
{
    switch (code) {
    case 2: return {FailureKind::Proxy, "its rules forbid it"};
    case 3: return {FailureKind::Refused, "the network is unreachable"};
    case 4: return {FailureKind::Refused, "the host is unreachable"};
    case 5: return {FailureKind::Refused, "connection refused"};
    case 6: return {FailureKind::Refused, "it timed out"};
    case 7: return {FailureKind::Proxy, "it opens no connections"};
    case 8: return {FailureKind::Proxy, "it does not take this kind of address"};
    default: return {FailureKind::Refused, "it gave no reason"};
    }
}
} // namespace socks

} // namespace

ProxyHandshake::ProxyHandshake(Proxy proxy, QString host, quint16 port)
    : m_proxy(std::move(proxy)), m_host(std::move(host)), m_port(port)
{
}

QByteArray ProxyHandshake::greeting() const
{
    if (m_proxy.kind != Proxy::Kind::Http) {
        return m_proxy.hasCredentials()
                   ? socks::bytes({socks::Version, 2, socks::NoCredentials, socks::Credentials})
                   : socks::bytes({socks::Version, 1, socks::NoCredentials});
    }
    const QByteArray target = describeEndpoint(m_host, m_port).toLatin1();
    QByteArray head = "CONNECT " + target + " HTTP/1.1\r\nHost: " + target
                      + "\r\nUser-Agent: Redial/" REDIAL_VERSION "\r\n";
    if (m_proxy.hasCredentials())
        head += "Proxy-Authorization: " + m_proxy.basicCredentials() + "\r\n";
    return head + "\r\n";
}

Result<ProxyHandshake::Step, Failure> ProxyHandshake::hear(const QByteArray &answer)
{
    if (m_proxy.kind == Proxy::Kind::Http)
        return hearHttp(answer);
    if (answer.size() < 2)
        return Step();
    if (m_stage == SocksStage::Credentials) {
        if (answer[1] != 0)
            return std::unexpected(proxyDenial(m_proxy, 0));
        return askSocksToConnect();
    }
    if (answer[0] != socks::Version)
        return std::unexpected(
            failure(FailureKind::Proxy, "does not speak SOCKS5; check its scheme and port"));
    return m_stage == SocksStage::Method ? hearSocksMethod(answer[1]) : hearSocksConnection(answer);
}

Result<ProxyHandshake::Step, Failure> ProxyHandshake::hearHttp(const QByteArray &answer) const
{
    static const QRegularExpression blankLine(u"\n\r?\n"_s);
    const qsizetype end = blankLine.match(QString::fromLatin1(answer)).capturedEnd();
    if (end < 0 && answer.size() < LongestAnswer && QByteArrayView("HTTP/").startsWith(answer.left(5)))
        return Step();
    const std::optional<int> status = statusAtStartOf(answer);
    if (end < 0 || !status)
        return std::unexpected(
            failure(FailureKind::Proxy, "does not answer in HTTP; check its scheme and port"));
    if (*status < 300)
        return Step{.used = end, .isOpen = *status >= 200};
    if (*status == 401 || *status == 407)
        return std::unexpected(proxyDenial(m_proxy, *status));
    const bool mayPass = (*status >= 500 && *status != 501) || *status == 408 || *status == 429;
    return std::unexpected(failure(mayPass ? FailureKind::Refused : FailureKind::Proxy,
                                   u"did not connect to %1: it answered %2"_s.arg(
                                       describeEndpoint(m_host, m_port), describeStatus(*status))));
}

Result<ProxyHandshake::Step, Failure> ProxyHandshake::hearSocksMethod(quint8 method)
{
    if (method == socks::NoCredentials)
        return askSocksToConnect();
    if (method != socks::Credentials || !m_proxy.hasCredentials())
        return std::unexpected(proxyDenial(m_proxy, 0));
    m_stage = SocksStage::Credentials;
    return Step{2, socks::CredentialsVersion + socks::withLength(m_proxy.user)
                       + socks::withLength(m_proxy.password)};
}

Result<ProxyHandshake::Step, Failure> ProxyHandshake::askSocksToConnect()
{
    if (m_host.size() > socks::LongestName)
        return std::unexpected(failure(FailureKind::Proxy, "cannot be given so long a host name"));
    m_stage = SocksStage::Connection;
    return Step{2, socks::bytes({socks::Version, socks::Connect, 0}) + socks::endpoint(m_host, m_port)};
}

Result<ProxyHandshake::Step, Failure> ProxyHandshake::hearSocksConnection(const QByteArray &answer) const
{
    if (answer[1] != 0) {
        const Failure refusal = socks::refusal(answer[1]);
        return std::unexpected(failure(refusal.kind, u"did not connect to %1: %2"_s.arg(
                                                         describeEndpoint(m_host, m_port), refusal.message)));
    }
    // Four bytes, the address that the proxy connected from, and its port.
    if (answer.size() < 5)
        return Step();
    const qsizetype ipSize = answer[3] == socks::Ipv6 ? 16 : 4;
    const qsizetype size = 4 + (answer[3] == socks::Name ? 1 + static_cast<quint8>(answer[4]) : ipSize) + 2;
    return answer.size() < size ? Step() : Step{.used = size, .isOpen = true};
}

Failure ProxyHandshake::failure(FailureKind kind, const QString &clause) const
{
    return {kind, u"the proxy %1 %2"_s.arg(m_proxy.address(), clause)};
}

std::optional<int> statusAtStartOf(const QByteArray &bytes)
{
    static const QRegularExpression statusLine(uR"(^HTTP/1\.\d +([1-5]\d\d)\s)"_s);
    const QRegularExpressionMatch match = statusLine.match(QString::fromLatin1(bytes.left(32)));
    return match.hasMatch() ? std::optional(match.capturedView(1).toInt()) : std::nullopt;
}

Failure proxyDenial(const Proxy &proxy, int status)
{
    return {FailureKind::Proxy,
            u"the proxy %1 %2%3"_s.arg(proxy.address(),
                                       proxy.hasCredentials() ? u"did not accept the user name and password"
                                                              : u"needs a user name and password in its URL",
                                       status == 0 ? QString() : u" (%1)"_s.arg(describeStatus(status)))};
}

} // namespace redial
