#pragma once

#include "core/http/failure.h"
#include "core/http/proxy.h"

#include <optional>

namespace redial {

/// What is said to a proxy to have it open a tunnel: CONNECT, or SOCKS5 (RFC 1928 and 1929). It does no I/O.
class ProxyHandshake
{
public:
    struct Step {
        /// How many of the proxy's bytes were used. None if its answer is not whole yet.
        qsizetype used = 0;
        QByteArray reply;
        bool isOpen = false;
    };

    /// Of an answer to CONNECT.
    static constexpr qsizetype LongestAnswer = 64 << 10;

    ProxyHandshake(Proxy proxy, QString host, quint16 port);

    QByteArray greeting() const;
    /// Takes all that the proxy has sent and that no earlier step used.
    Result<Step, Failure> hear(const QByteArray &answer);

private:
    enum class SocksStage { Method, Credentials, Connection };

    Result<Step, Failure> hearHttp(const QByteArray &answer) const;
    Result<Step, Failure> hearSocksMethod(quint8 method);
    Result<Step, Failure> hearSocksConnection(const QByteArray &answer) const;
    Result<Step, Failure> askSocksToConnect();
    Failure failure(FailureKind kind, const QString &clause) const;

    Proxy m_proxy;
    QString m_host;
    quint16 m_port;
    SocksStage m_stage = SocksStage::Method;
};

/// The status that these first bytes of an HTTP/1 response hold, if they do.
std::optional<int> statusAtStartOf(const QByteArray &bytes);
/// For a proxy that wants credentials, or other ones. `status` is 0 for SOCKS.
Failure proxyDenial(const Proxy &proxy, int status);

} // namespace redial
