#include "core/net/network_transport.h"

#include "core/http/url.h"
#include "core/net/network_exchange.h"

#include <QSslConfiguration>

namespace redial {

void NetworkTransport::warmUp(const QUrl &url)
{
    // The first call loads OpenSSL and the system's certificates.
    if (isSecure(url))
        QSslConfiguration::defaultConfiguration();
}

Exchange *NetworkTransport::createExchange(const Request &request, QObject *parent)
{
    return new NetworkExchange(request, m_pool, parent);
}

} // namespace redial
