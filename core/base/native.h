#pragma once

#include <QObject>

#include <cstdio>

class QProcess;

/// The few things that Qt has no call for. No other file includes an operating system's headers.
namespace redial::native {

/// Makes closing the socket send a reset (RST) in place of an orderly end (FIN).
void resetOnClose(qintptr socket);

/// Sends a FIN, and leaves the socket open for reading.
void endWriting(qintptr socket);

/// Another descriptor of the same socket, which the caller owns.
qintptr duplicate(qintptr socket);

/// Raises the process's limit on open files as far as it may, and gives the limit.
qint64 allowManyFiles();

/// Acknowledges what the socket has received now, where the system would wait for a reply to carry it.
void acknowledgeNow(qintptr socket);
/// Gives how many of the bytes the socket took at once. After an error, that is none.
qsizetype sendAtOnce(qintptr socket, QByteArrayView bytes);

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

/// For before any thread starts: gives threads Qt's own event loop, which with many sockets is far quicker
/// than GLib's.
void preferPlainEventLoops();

bool isTerminal(std::FILE *stream);

struct ChildOptions {
    bool sendsOutputToError = false;
    /// It then cannot read the terminal, nor hear its Ctrl+C.
    bool hasOwnGroup = false;
};
/// For a process that is yet to start.
void setUpChild(QProcess &process, const ChildOptions &options);
/// Asks all in the group of a child that has its own to end.
void terminateGroup(qint64 leader);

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
