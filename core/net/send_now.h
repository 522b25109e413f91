#pragma once

class QByteArray;
class QTcpSocket;

namespace redial {

/// Writes and flushes, on a socket with no TLS and no proxy of Qt's. Only what cannot go at once passes
/// through Qt's buffer, which costs a tenth of a small exchange, and only that is told of by bytesWritten().
void sendNow(QTcpSocket &socket, const QByteArray &bytes);

} // namespace redial
