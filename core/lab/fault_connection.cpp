#include "core/lab/fault_connection.h"

#include "core/base/native.h"

#include <QTcpSocket>

namespace redial {

FaultConnection::FaultConnection(QTcpSocket *socket, Director director, QObject *parent)
    : QObject(parent), m_socket(socket), m_director(std::move(director))
{
    socket->setParent(this);
    socket->setReadBufferSize(RequestReader::LargestHead);
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    connect(socket, &QTcpSocket::readyRead, this, &FaultConnection::serve);
    connect(socket, &QTcpSocket::disconnected, this, &QObject::deleteLater);
    connect(&m_delay, &Alarm::rang, this, [this] {
        act();
        serve();
    });
    connect(&m_nextDrop, &Alarm::rang, this, [this] {
        trickle();
        serve();
    });
}

void FaultConnection::serve()
{
    while (!m_action && m_socket->state() == QAbstractSocket::ConnectedState) {
        m_reader.feed(m_socket->readAll());
        const RequestReader::Next next = m_reader.next();
        if (!next) {
            m_response = scriptedResponse({.status = next.error().status}, {.keepAlive = false}, 0);
            m_action = FaultAction::Respond;
            act();
            return;
        }
        if (!next->has_value()) {
            if (m_reader.takeContinueWish())
                m_socket->write("HTTP/1.1 100 Continue\r\n\r\n");
            return;
        }

        const Turn turn = m_director(**next);
        m_action = turn.step.action;
        m_response = scriptedResponse(turn.step, **next, turn.number);
        if (turn.step.delay > Duration::zero())
            m_delay.ringAfter(turn.step.delay);
        else
            act();
    }
}

void FaultConnection::act()
{
    switch (m_action.value_or(FaultAction::Hang)) {
    case FaultAction::Respond:
        m_socket->write(m_response.head + m_response.body);
        endResponse();
        break;
    case FaultAction::Reset:
    case FaultAction::Refuse:
        native::resetOnClose(m_socket->socketDescriptor());
        m_socket->abort();
        break;
    case FaultAction::Truncate:
        // With no body to cut, cut the head.
        m_socket->write((m_response.head + m_response.body).chopped(m_response.body.size() / 2 + 1));
        m_socket->disconnectFromHost();
        break;
    case FaultAction::Close:
    case FaultAction::DropReply: m_socket->disconnectFromHost(); break;
    case FaultAction::Trickle:
        m_socket->write(m_response.head);
        m_trickleStart = Clock::now();
        m_trickled = 0;
        trickle();
        break;
    case FaultAction::Hang: break;
    }
}

void FaultConnection::trickle()
{
    const QByteArray &body = m_response.body;
    const qsizetype due = std::min<qsizetype>(body.size(), since(m_trickleStart) * body.size() / TrickleTime);
    m_socket->write(body.sliced(m_trickled, due - m_trickled));
    m_trickled = due;
    if (due == body.size())
        endResponse();
    else
        m_nextDrop.ringAfter(std::chrono::milliseconds(50));
}

void FaultConnection::endResponse()
{
    m_socket->flush();
    m_action.reset();
    if (!m_response.keepAlive)
        m_socket->disconnectFromHost();
}

} // namespace redial
