#pragma once

#include "core/http/proxy.h"

#include <QStringList>
#include <QUrl>

#include <memory>
#include <optional>

namespace redial {

/// Which proxy carries which URL.
struct ProxyRules {
    /// A proxy, none, or why the one that is named cannot be used, as a sentence.
    using Choice = Result<std::optional<Proxy>>;

    Choice forHttp = std::optional<Proxy>();
    Choice forHttps = std::optional<Proxy>();
    /// The entries of `no_proxy`, in lower case.
    QStringList exceptions;
    /// A proxy that the request itself names carries everything.
    bool fromEnvironment = false;

    /// `setting` is a proxy's URL, `none`, or empty for what the environment names. Null if all is direct.
    static std::shared_ptr<const ProxyRules> from(const QString &setting);

    Choice choose(const QUrl &url) const;
    QStringList secrets() const;
};

/// While it lives, no proxy from the environment is used for this port on loopback.
class DirectPort
{
public:
    explicit DirectPort(quint16 port);
    ~DirectPort();
    Q_DISABLE_COPY_MOVE(DirectPort)

private:
    quint16 m_port;
};

} // namespace redial
