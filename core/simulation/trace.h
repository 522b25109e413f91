#pragma once

#include "core/base/duration.h"

#include <array>
#include <vector>

namespace redial {

/// What one run looked like, in bounded memory however many clients it had and however long it was.
class Trace
{
public:
    static constexpr std::size_t MostBins = 200;
    static constexpr qint64 MostWatched = 100;
    static constexpr std::size_t MostMarks = 200;

    struct Bin {
        /// Requests that reached the server.
        qint64 requests = 0;
        qint64 successes = 0;
        /// The change in the server's queue or, where it has none, in the calls under way.
        qint64 queued = 0;
    };
    struct Mark {
        Duration start;
        bool succeeded = false;
    };

    Bin &binAt(Duration time);
    const std::vector<Bin> &bins() const { return m_bins; }
    Duration binWidth() const { return m_width; }
    /// To the width of another trace, so that both can be drawn together.
    void widenTo(Duration width);

    /// The first attempts of some clients, evenly picked and in order of arrival.
    std::vector<std::vector<Mark>> watched;
    /// The times within which 0%, 1%... 100% of the calls that succeeded did so. Empty if none did.
    std::vector<Duration> percentiles;
    double successRate = 0;

private:
    /// Doubling, it passes through a second.
    Duration m_width{15'625};
    std::vector<Bin> m_bins;
};

} // namespace redial
