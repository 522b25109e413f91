#include "core/net/chunk_follower.h"

#include <QList>

#include <utility>

namespace redial {

void ChunkFollower::feed(QByteArrayView bytes)
{
    constexpr qsizetype MostOfLine = 64;
    while (!bytes.isEmpty() && m_state != State::Ended && m_state != State::Bad) {
        if (m_dataLeft > 0) {
            const qint64 skipped = std::min<qint64>(m_dataLeft, bytes.size());
            m_dataLeft -= skipped;
            bytes = bytes.sliced(skipped);
            continue;
        }
        const qsizetype end = bytes.indexOf('\n');
        m_line += bytes.first(std::min(end < 0 ? bytes.size() : end, MostOfLine - m_line.size()));
        if (end < 0)
            return;
        bytes = bytes.sliced(end + 1);
        takeLine(std::exchange(m_line, {}).trimmed());
    }
}

void ChunkFollower::takeLine(const QByteArray &line)
{
    if (line.isEmpty()) {
        if (m_state == State::Head || m_state == State::InterimHead)
            m_state = m_state == State::Head ? State::Size : State::Status;
    } else if (m_state == State::Status) {
        m_state = line.split(' ').value(1).startsWith('1') ? State::InterimHead : State::Head;
    } else if (m_state == State::Size) {
        bool isNumber = false;
        m_dataLeft = line.split(';').first().trimmed().toLongLong(&isNumber, 16);
        if (m_dataLeft <= 0)
            m_state = isNumber && m_dataLeft == 0 ? State::Ended : State::Bad;
    }
}

} // namespace redial
