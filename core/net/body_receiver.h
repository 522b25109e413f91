#pragma once

#include "core/http/response.h"
#include "core/net/content_decoder.h"

namespace redial {

/// Decodes and stores one response's body, and knows whether it is whole.
class BodyReceiver
{
public:
    static constexpr qint64 LargestBody = static_cast<qint64>(64) << 30;
    /// A small compressed body can expand without end, so it is stopped long before it fills the disk.
    static constexpr qint64 LargestDecodedBody = static_cast<qint64>(2) << 30;

    enum class Progress { CaughtUp, MoreToDo };

    BodyReceiver(QByteArrayView method, int status, const Headers &headers);

    std::shared_ptr<const BodyStore> store() const { return m_store; }
    /// Whether only the end of the connection marks the end of the body.
    bool endsWithConnection() const { return m_endsWithConnection; }

    bool isChunked() const { return m_chunked; }

    void feed(const QByteArray &bytes);
    /// Works for a few milliseconds at most, so that timers and cancelling stay prompt.
    Result<Progress, Failure> work();

    /// What is wrong with the body, if no more is to come.
    std::optional<Failure> findShortfall() const;
    Failure truncation(const QString &cause) const;

private:
    std::shared_ptr<BodyStore> m_store = std::make_shared<BodyStore>();
    ContentDecoder m_decoder;
    std::optional<qint64> m_announced;
    bool m_endsWithConnection = false;
    bool m_chunked = false;
    qint64 m_received = 0;
};

} // namespace redial
