#include "core/net/connection_pool.h"

#include "core/http/url.h"
#include "core/net/wire.h"

namespace redial {
namespace {

void retire(Connection *connection)
{
    connection->gate().shut();
    connection->deleteLater();
}

} // namespace

Connection::Connection(const ConnectionKey &key, QObject *parent)
    : QObject(parent), m_key(key), m_gate(key.route, this)
{
    if (isSecure(key.route.origin))
        m_sslConfiguration = toSslConfiguration(key.tls);
    if (const Result<QNetworkProxy, Failure> proxy = m_gate.listen())
        m_manager.setProxy(*proxy);
    else
        m_fault = proxy.error();
}

void ConnectionPool::borrow(const ConnectionKey &key, QObject *borrower, Receiver receiver)
{
    m_waiters.push_back({key, borrower, std::move(receiver)});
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

Connection *ConnectionPool::replace(Connection *connection)
{
    retire(connection);
    return new Connection(connection->key(), this);
}

Connection *ConnectionPool::take(const ConnectionKey &key)
{
    ++m_lent;
    for (qsizetype i = m_idle.size(); i-- > 0;) {
        if (m_idle[i]->key() != key)
            continue;
        Connection *connection = m_idle.takeAt(i);
        if (connection->gate().isReusable())
            return connection;
        // Its manager may not have heard yet, and would take the server's last words for the answer.
        retire(connection);
    }
    if (m_lent + m_idle.size() > MostConnections)
        retire(m_idle.takeFirst());
    return new Connection(key, this);
}

void ConnectionPool::serveWaiters()
{
    while (!m_waiters.empty() && m_lent < MostConnections) {
        const Waiter waiter = std::move(m_waiters.front());
        m_waiters.pop_front();
        if (waiter.borrower)
            waiter.receiver(take(waiter.key));
    }
}

void ConnectionPool::serveWaitersSoon()
{
    if (!m_waiters.empty())
        QMetaObject::invokeMethod(this, &ConnectionPool::serveWaiters, Qt::QueuedConnection);
}

} // namespace redial
