#include "core/simulation/arrivals.h"

#include <cmath>

namespace redial {

Arrivals::Arrivals(const Model &model, Seed seed) : m_model(model), m_random(seed), m_left(model.clients)
{
    advance();
}

void Arrivals::advance()
{
    const double left = m_left--;
    if (left < 1 || m_model.spread == 0) {
        m_next = left < 1 ? Forever : Duration::zero();
        return;
    }
    // The least of `left` uniform draws, on a line where the spike is stretched by its factor.
    m_rest *= std::pow(1 - m_random.draw().unit, 1 / left);
    const auto [from, to] = m_model.trouble().value_or(std::pair(0.0, 0.0));
    const double stretched = (to - from) * m_model.spike;
    const double place = (1 - m_rest) * (m_model.spread - (to - from) + stretched);
    const double inSpike = std::clamp(place - from, 0.0, stretched);
    m_next = fromSeconds(place - inSpike + inSpike / m_model.spike);
}

} // namespace redial
