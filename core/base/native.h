#pragma once

#include <QObject>

#include <cstdio>

/// The few things that Qt has no call for. No other file includes an operating system's headers.
namespace redial::native {

/// Makes closing the socket send a reset (RST) in place of an orderly end (FIN).
void resetOnClose(qintptr socket);

/// Acknowledges what the socket has received now, where the system would wait for a reply to carry it.
void acknowledgeNow(qintptr socket);

/// Tells a reset from an orderly close, which QTcpSocket reports alike. It holds the connection open.
class CloseWitness
{
public:
    explicit CloseWitness(qintptr socket);
    ~CloseWitness();
    Q_DISABLE_COPY_MOVE(CloseWitness)

    bool sawReset() const;

private:
    int m_socket;
};

bool isTerminal(std::FILE *stream);

/// Turns the first SIGINT or SIGTERM into a signal. A later one ends the process.
class InterruptWatcher : public QObject
{
    Q_OBJECT

public:
    explicit InterruptWatcher(QObject *parent = nullptr);
    ~InterruptWatcher() override;
    Q_DISABLE_COPY_MOVE(InterruptWatcher)

signals:
    void interrupted();
};

} // namespace redial::native
