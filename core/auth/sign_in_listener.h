#pragma once

#include "core/base/result.h"

#include <QTcpServer>
#include <QUrl>

namespace redial {

/// Waits on loopback for the browser to come back from a sign-in page, as RFC 8252 describes.
class SignInListener : public QObject
{
    Q_OBJECT

public:
    explicit SignInListener(QObject *parent);

    /// Gives the URL to come back to: `wanted`, with a free port if it names none.
    Result<QByteArray> listen(const QByteArray &wanted, const QByteArray &state);
    void close();

signals:
    void granted(const QByteArray &code);
    void refused(const QByteArray &error, const QByteArray &description);
    /// A browser came with another state. It is told so, and the listener goes on waiting.
    void strayed();

private:
    void read(QTcpSocket &socket);
    void answer(QTcpSocket &socket, const QUrl &target);

    QTcpServer m_server{this};
    QString m_path;
    QByteArray m_state;
};

} // namespace redial
