#pragma once

#include "core/base/native.h"

#include <QTcpSocket>

namespace redial::test {

/// A client that writes and reads bare bytes.
class BareClient
{
public:
    explicit BareClient(quint16 port, const QByteArray &bytes = {});

    bool isConnected() const { return m_socket.state() == QAbstractSocket::ConnectedState; }
    void write(const QByteArray &bytes) { m_socket.write(bytes); }
    /// Stops taking bytes off the network.
    void stall() { m_socket.setReadBufferSize(1); }
    QByteArray received() { return m_socket.peek(m_socket.bytesAvailable()); }
    /// Waits for them.
    bool receives(const QByteArray &bytes);
    /// Sends a request, and gives the whole of an answer that has a length. It is then off received().
    QByteArray ask(const QByteArray &request);

    /// "close", "reset" or, in the end, "open".
    QString awaitEnd();
    /// "503,200"
    QByteArray statuses();

private:
    QTcpSocket m_socket;
    std::optional<native::CloseWitness> m_witness;
};

/// `start` is such as "POST /pay". Each line of `headers` ends with CR LF.
QByteArray requestBytes(const QByteArray &start, const QByteArray &headers = {}, const QByteArray &body = {});

} // namespace redial::test
