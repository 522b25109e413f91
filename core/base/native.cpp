#include "core/base/native.h"

#include <QProcess>
#include <QSocketNotifier>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

namespace redial::native {
namespace {

// A signal handler can reach nothing but a global.
std::array<int, 2> interruptPipe{-1, -1};
std::atomic<qint64> firstInterruptMs = 0;

void handleInterrupts(void (*handler)(int))
{
    for (const int number : {SIGINT, SIGTERM})
        std::signal(number, handler);
}

void reportInterrupt(int number)
{
    // timeout(1) and the like signal a process and then its group, which is one interrupt heard twice.
    constexpr qint64 EchoMs = 500;
    timespec time{};
    ::clock_gettime(CLOCK_MONOTONIC, &time);
    const qint64 nowMs = time.tv_sec * 1000 + time.tv_nsec / 1'000'000;

    if (qint64 firstMs = 0; firstInterruptMs.compare_exchange_strong(firstMs, nowMs)) {
        [[maybe_unused]] const auto written = ::write(interruptPipe[1], "!", 1);
    } else if (nowMs - firstMs > EchoMs) {
        handleInterrupts(SIG_DFL);
        std::raise(number);
    }
}

} // namespace

void resetOnClose(qintptr socket)
{
    const linger option{.l_onoff = 1, .l_linger = 0};
    ::setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_LINGER, &option, sizeof option);
}

void endWriting(qintptr socket)
{
    ::shutdown(static_cast<int>(socket), SHUT_WR);
}

qintptr duplicate(qintptr socket)
{
    return ::fcntl(static_cast<int>(socket), F_DUPFD_CLOEXEC, 0);
}

qint64 allowManyFiles()
{
    constexpr rlim_t Enough = 65'536;
    rlimit limit{};
    ::getrlimit(RLIMIT_NOFILE, &limit);
    const rlimit raised{std::clamp(Enough, limit.rlim_cur, limit.rlim_max), limit.rlim_max};
    return static_cast<qint64>(
        std::min(Enough, ::setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur));
}

qsizetype sendAtOnce(qintptr socket, QByteArrayView bytes)
{
    return std::max<qsizetype>(
        ::send(static_cast<int>(socket), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT), 0);
}

void acknowledgeNow([[maybe_unused]] qintptr socket)
{
#ifdef TCP_QUICKACK
    const int on = 1;
    ::setsockopt(static_cast<int>(socket), IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
#endif
}

CloseWitness::CloseWitness(qintptr socket) : m_socket(static_cast<int>(duplicate(socket))) {}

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

void preferPlainEventLoops()
{
    qputenv("QT_NO_THREADED_GLIB", "1");
}

bool isTerminal(std::FILE *stream)
{
    return ::isatty(::fileno(stream)) != 0;
}

void setUpChild(QProcess &process, const ChildOptions &options)
{
    process.setChildProcessModifier([options] {
        if (options.sendsOutputToError)
            ::dup2(STDERR_FILENO, STDOUT_FILENO);
        if (options.hasOwnGroup)
            ::setpgid(0, 0);
    });
}

void terminateGroup(qint64 leader)
{
    if (leader > 1)
        ::kill(-static_cast<pid_t>(leader), SIGTERM);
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
    firstInterruptMs = 0;
    handleInterrupts(reportInterrupt);
}

InterruptWatcher::~InterruptWatcher()
{
    // After an interrupt the handler stays, or an echo would end a process that is writing its results.
    if (firstInterruptMs == 0)
        handleInterrupts(SIG_DFL);
    delete findChild<QSocketNotifier *>();
    for (int &end : interruptPipe)
        ::close(std::exchange(end, -1));
}

} // namespace redial::native
