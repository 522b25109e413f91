#pragma once

#include "core/http/request.h"

#include <QObject>

#include <atomic>
#include <functional>
#include <map>

namespace redial {

enum class HashKind { Md5, Sha256, Sha512t256 };

QByteArray hexHash(HashKind kind, QByteArrayView bytes);

/// 256 bits from the system's generator, in characters that need no escaping anywhere.
QByteArray randomWord();

/// Hashes one run's body once, however often it is sent, and a large one on the thread pool.
class BodyHasher : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;
    ~BodyHasher() override { stop(); }
    Q_DISABLE_COPY_MOVE(BodyHasher)

    /// Calls `use` with the hash in hex, perhaps before it returns, or emits unreadable().
    void hash(HashKind kind, const RequestBody &body, const std::function<void(const QByteArray &)> &use);
    void stop();

signals:
    void leftThread();
    void unreadable(const QString &message);

private:
    /// A run's body never changes, but a redirect can drop it. So its size tells which it is.
    std::map<std::pair<HashKind, qint64>, QByteArray> m_known;
    std::shared_ptr<std::atomic_bool> m_stopped;
};

} // namespace redial
