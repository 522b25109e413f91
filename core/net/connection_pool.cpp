#include "core/net/connection_pool.h"

#include "core/http/url.h"

namespace redial {
namespace {

void retire(Connection *connection)
{
    connection->gate().shut();
    connection->deleteLater();
}

} // namespace

Connection::Connection(const Request &request, QObject *parent)
    : QObject(parent), m_origin(request.url), m_tls(request.tls), m_allowsHttp2(allowsHttp2(request)),
      m_gate(request.url, this)
{
    if (const Result<QNetworkProxy, Failure> proxy = m_gate.listen())
        m_manager.setProxy(*proxy);
    else
        m_fault = proxy.error();
}

bool Connection::suits(const Request &request) const
{
    return sameOrigin(m_origin, request.url) && m_tls == request.tls && m_allowsHttp2 == allowsHttp2(request);
}

bool allowsHttp2(const Request &request)
{
    if (!isSecure(request.url))
        return false;
    const std::optional<QByteArray> host = request.headers.value("Host");
    return !host || *host == hostField(request.url);
}

void ConnectionPool::borrow(const Request &request, QObject *borrower, Receiver receiver)
{
    m_waiters.push_back({request, borrower, std::move(receiver)});
    serveWaiters();
}

void ConnectionPool::withdraw(const QObject *borrower)
{
    std::erase_if(m_waiters, [borrower](const Waiter &waiter) { return waiter.borrower == borrower; });
}

void ConnectionPool::giveBack(Connection *connection)
{
    --m_lent;
    m_idle.append(connection);
    serveWaitersSoon();
}

void ConnectionPool::discard(Connection *connection)
{
    --m_lent;
    retire(connection);
    serveWaitersSoon();
}

Connection *ConnectionPool::replace(Connection *connection, const Request &request)
{
    retire(connection);
    return new Connection(request, this);
}

Connection *ConnectionPool::take(const Request &request)
{
    ++m_lent;
    for (qsizetype i = m_idle.size(); i-- > 0;) {
        if (!m_idle[i]->suits(request))
            continue;
        Connection *connection = m_idle.takeAt(i);
        if (connection->gate().isReusable())
            return connection;
        // Its manager may not have heard yet, and would take the server's last words for the answer.
        retire(connection);
    }
    if (m_lent + m_idle.size() > MostConnections)
        retire(m_idle.takeFirst());
    return new Connection(request, this);
}

void ConnectionPool::serveWaiters()
{
    while (!m_waiters.empty() && m_lent < MostConnections) {
        const Waiter waiter = std::move(m_waiters.front());
        m_waiters.pop_front();
        if (waiter.borrower)
            waiter.receiver(take(waiter.request));
    }
}

void ConnectionPool::serveWaitersSoon()
{
    if (!m_waiters.empty())
        QMetaObject::invokeMethod(this, &ConnectionPool::serveWaiters, Qt::QueuedConnection);
}

} // namespace redial
