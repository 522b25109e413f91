#pragma once

#include "core/http/transport.h"
#include "core/net/connection_pool.h"

namespace redial {

/// HTTP/1.1 and HTTP/2 on QNetworkAccessManager, sending each request at most once.
class NetworkTransport : public Transport
{
public:
    void warmUp(const QUrl &url) override;
    Exchange *createExchange(const Request &request, QObject *parent) override;

private:
    ConnectionPool m_pool;
};

} // namespace redial
