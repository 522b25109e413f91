#pragma once

#include <cstdint>

namespace redial {

using Seed = std::uint64_t;

/// A position within a range of jitter: 0 is its least and 1 its most.
struct Draw {
    double unit = 0;
};

inline constexpr Draw LeastDraw{0};
inline constexpr Draw MiddleDraw{0.5};
inline constexpr Draw MostDraw{1};

/// SplitMix64. The standard distributions differ between libraries; with this a seed replays anywhere.
class Random
{
public:
    explicit constexpr Random(Seed seed) : m_state(seed) {}

    constexpr std::uint64_t bits()
    {
        m_state += 0x9e3779b97f4a7c15U;
        std::uint64_t mixed = (m_state ^ (m_state >> 30U)) * 0xbf58476d1ce4e5b9U;
        mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebU;
        return mixed ^ (mixed >> 31U);
    }

    constexpr Draw draw() { return {static_cast<double>(bits() >> 11U) * 0x1p-53}; }

private:
    std::uint64_t m_state;
};

} // namespace redial
