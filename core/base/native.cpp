#include "core/base/native.h"

#include <QSocketNotifier>

#include <array>
#include <csignal>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

namespace redial::native {
namespace {

// A signal handler can reach nothing but a global.
std::array<int, 2> interruptPipe{-1, -1};

void handleInterrupts(void (*handler)(int))
{
    for (const int number : {SIGINT, SIGTERM})
        std::signal(number, handler);
}

void reportInterrupt(int /*number*/)
{
    handleInterrupts(SIG_DFL);
    [[maybe_unused]] const auto written = ::write(interruptPipe[1], "!", 1);
}

} // namespace

void resetOnClose(qintptr socket)
{
    const linger option{.l_onoff = 1, .l_linger = 0};
    ::setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_LINGER, &option, sizeof option);
}

CloseWitness::CloseWitness(qintptr socket) : m_socket(::fcntl(static_cast<int>(socket), F_DUPFD_CLOEXEC, 0))
{
}

CloseWitness::~CloseWitness()
{
    ::close(m_socket);
}

bool CloseWitness::sawReset() const
{
    // After a FIN the socket is half open and still has its peer. After an RST it has none.
    sockaddr peer{};
    socklen_t size = sizeof peer;
    return ::getpeername(m_socket, &peer, &size) != 0 && errno != EBADF;
}

bool isTerminal(std::FILE *stream)
{
    return ::isatty(::fileno(stream)) != 0;
}

InterruptWatcher::InterruptWatcher(QObject *parent) : QObject(parent)
{
    if (::pipe(interruptPipe.data()) != 0)
        return;
    auto *notifier = new QSocketNotifier(interruptPipe[0], QSocketNotifier::Read, this);
    connect(notifier, &QSocketNotifier::activated, this, [this, notifier] {
        notifier->setEnabled(false);
        emit interrupted();
    });
    handleInterrupts(reportInterrupt);
}

InterruptWatcher::~InterruptWatcher()
{
    handleInterrupts(SIG_DFL);
    delete findChild<QSocketNotifier *>();
    for (int &end : interruptPipe)
        ::close(std::exchange(end, -1));
}

} // namespace redial::native
