#pragma once

#include "core/base/duration.h"
#include "core/simulation/prefetch.h"

#include <vector>

namespace redial {

/// Events in order of time, then of call and stage: a total order, so that a seed replays anywhere. Each is
/// one word, in a heap with four children to a node, which is half as deep as the standard one.
class EventQueue
{
public:
    enum class Stage : std::uint8_t { Begin, Conclude, Read, Write };
    struct Event {
        Duration time;
        std::uint32_t call;
        Stage stage;
    };

    static constexpr unsigned StageBits = 2;
    static constexpr unsigned CallBits = 25;
    static constexpr unsigned TimeShift = StageBits + CallBits;
    static constexpr Duration Latest{(std::int64_t{1} << (64 - TimeShift)) - 2};

    bool isEmpty() const { return m_size == 0; }
    Duration nextTime() const { return Duration(static_cast<std::int64_t>(m_keys[0] >> TimeShift)); }

    std::uint32_t nextCall() const
    {
        return static_cast<std::uint32_t>(m_keys[0] >> StageBits) & ((1U << CallBits) - 1);
    }

    void push(const Event &event)
    {
        const std::uint64_t key = static_cast<std::uint64_t>(event.time.count()) << TimeShift
                                  | std::uint64_t{event.call} << StageBits
                                  | static_cast<std::uint64_t>(event.stage);
        if (m_keys.size() < m_size + 1 + Width)
            m_keys.push_back(Vacant);
        raise(m_size++, key);
    }

    Event pop()
    {
        const Event first{nextTime(), nextCall(), static_cast<Stage>(m_keys[0] & ((1U << StageBits) - 1))};
        const std::uint64_t last = std::exchange(m_keys[--m_size], Vacant);
        // The hole sinks to a leaf with no branch that depends on the keys, and the last key rises from
        // there.
        std::size_t hole = 0;
        for (std::size_t child = 1; child < m_size; child = Width * hole + 1) {
            if (Width * (child + Width) < m_size)
                prefetch(&m_keys[Width * child + 1], Width * Width * sizeof(std::uint64_t));
            const std::size_t left = child + (m_keys[child + 1] < m_keys[child]);
            const std::size_t right = child + 2 + (m_keys[child + 3] < m_keys[child + 2]);
            const std::size_t least = left + (right - left) * (m_keys[right] < m_keys[left]);
            m_keys[hole] = m_keys[least];
            hole = least;
        }
        if (m_size > 0)
            raise(hole, last);
        return first;
    }

private:
    static constexpr std::size_t Width = 4;
    static constexpr std::uint64_t Vacant = ~std::uint64_t{0};

    void raise(std::size_t hole, std::uint64_t key)
    {
        for (; hole > 0 && key < m_keys[(hole - 1) / Width]; hole = (hole - 1) / Width)
            m_keys[hole] = m_keys[(hole - 1) / Width];
        m_keys[hole] = key;
    }

    /// With vacant keys after the last, so that every parent has four children to look at.
    std::vector<std::uint64_t> m_keys = std::vector(Width, Vacant);
    std::size_t m_size = 0;
};

} // namespace redial
