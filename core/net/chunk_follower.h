#pragma once

#include <QByteArray>

namespace redial {

/// Follows a plain HTTP/1.1 response as if its body were chunked. Qt reads a chunk size that is not a number
/// as 0, so a server that fails in mid-stream and writes an error page would seem to have finished.
class ChunkFollower
{
public:
    void feed(QByteArrayView bytes);
    /// Means nothing unless the response is chunked.
    bool sawBadSize() const { return m_state == State::Bad; }

private:
    enum class State { Status, InterimHead, Head, Size, Ended, Bad };

    void takeLine(const QByteArray &line);

    State m_state = State::Status;
    QByteArray m_line;
    qint64 m_dataLeft = 0;
};

} // namespace redial
