#include "core/net/send_now.h"

#include "core/base/native.h"

#include <QTcpSocket>

namespace redial {

void sendNow(QTcpSocket &socket, const QByteArray &bytes)
{
    const bool isClear = socket.state() == QAbstractSocket::ConnectedState && socket.bytesToWrite() == 0;
    const qsizetype sent =
        isClear && !bytes.isEmpty() ? native::sendAtOnce(socket.socketDescriptor(), bytes) : 0;
    if (sent == bytes.size())
        return;
    socket.write(sent == 0 ? bytes : bytes.sliced(sent));
    socket.flush();
}

} // namespace redial
