#include "core/simulation/trace.h"

namespace redial {

Trace::Bin &Trace::binAt(Duration time)
{
    while (time >= m_width * MostBins)
        widenTo(2 * m_width);
    const auto place = static_cast<std::size_t>(time / m_width);
    m_bins.resize(std::max(m_bins.size(), place + 1));
    return m_bins[place];
}

void Trace::widenTo(Duration width)
{
    const auto factor = static_cast<std::size_t>(width / std::exchange(m_width, width));
    std::vector<Bin> merged((m_bins.size() + factor - 1) / factor);
    for (std::size_t place = 0; place < m_bins.size(); ++place) {
        Bin &into = merged[place / factor];
        into.requests += m_bins[place].requests;
        into.successes += m_bins[place].successes;
        into.queued += m_bins[place].queued;
    }
    m_bins = std::move(merged);
}

} // namespace redial
