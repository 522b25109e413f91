#pragma once

#include "core/base/duration.h"
#include "core/http/failure.h"

#include <QHostAddress>
#include <QTimer>

class QHostInfo;
class QTcpSocket;

namespace redial {

/// Looks a host up and connects to the first of its addresses that answers. Destroying it gives up.
class Dialer : public QObject
{
    Q_OBJECT

public:
    Dialer(QString host, quint16 port, QObject *parent);

    void start();

signals:
    void resolved();
    /// The receiver takes the socket by giving it another parent.
    void connected(QTcpSocket *socket);
    void failed(const redial::Failure &failure);

private:
    void tryAddresses(const QList<QHostAddress> &addresses);
    void tryNextAddress();

    QString m_host;
    quint16 m_port;
    QList<QHostAddress> m_untried;
    int m_connecting = 0;
    QTimer m_stagger{this};
};

Failure lookupFailure(const QHostInfo &info);

} // namespace redial
