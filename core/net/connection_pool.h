#pragma once

#include "core/http/request.h"
#include "core/net/gate.h"

#include <QNetworkAccessManager>
#include <QPointer>
#include <QSslConfiguration>

#include <deque>
#include <functional>

namespace redial {

/// All that two requests must have in common to share a connection.
struct ConnectionKey {
    Route route;
    TlsOptions tls;
    bool allowsHttp2 = false;

    bool operator==(const ConnectionKey &) const = default;
};

/// One kept-alive connection to one origin: a manager behind its gate. It carries one request at a time,
/// because a manager fails every queued request when a connection is lost.
class Connection : public QObject
{
    Q_OBJECT

public:
    Connection(const ConnectionKey &key, QObject *parent);

    const ConnectionKey &key() const { return m_key; }
    const QSslConfiguration &sslConfiguration() const { return m_sslConfiguration; }
    /// Why it cannot be used at all.
    const std::optional<Failure> &fault() const { return m_fault; }

    Gate &gate() { return m_gate; }
    QNetworkAccessManager &manager() { return m_manager; }

private:
    ConnectionKey m_key;
    QSslConfiguration m_sslConfiguration;
    std::optional<Failure> m_fault;
    Gate m_gate;
    QNetworkAccessManager m_manager{this};
};

/// Lends connections, reusing idle ones, and queues borrowers while all are busy.
class ConnectionPool : public QObject
{
    Q_OBJECT

public:
    static constexpr int MostConnections = 32;

    using Receiver = std::function<void(Connection *)>;
    using QObject::QObject;

    /// Calls `receiver` now or later, unless `borrower` is destroyed or withdraws first.
    void borrow(const ConnectionKey &key, QObject *borrower, Receiver receiver);
    void withdraw(const QObject *borrower);

    void giveBack(Connection *connection);
    /// For a connection in any doubt, since Qt could hand what is left of its response to the next request.
    void discard(Connection *connection);
    /// Discards a connection and lends a new one in its place, ahead of any queue.
    Connection *replace(Connection *connection);

private:
    struct Waiter {
        ConnectionKey key;
        QPointer<QObject> borrower;
        Receiver receiver;
    };

    Connection *take(const ConnectionKey &key);
    void serveWaiters();
    void serveWaitersSoon();

    /// The most recently used is last.
    QList<Connection *> m_idle;
    int m_lent = 0;
    std::deque<Waiter> m_waiters;
};

} // namespace redial
