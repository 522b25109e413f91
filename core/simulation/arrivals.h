#pragma once

#include "core/base/random.h"
#include "core/simulation/model.h"

namespace redial {

/// The times at which a model's clients arrive, in order: a Poisson process that has just that many.
class Arrivals
{
public:
    Arrivals(const Model &model, Seed seed);

    /// Forever after the last.
    Duration next() const { return m_next; }
    void advance();

private:
    const Model &m_model;
    Random m_random;
    double m_left;
    /// The share of the arrivals' time that is still to come.
    double m_rest = 1;
    Duration m_next{};
};

} // namespace redial
