#pragma once

#include "core/compare/figures.h"

namespace redial::cli {

struct PolicyPlan {
    Policy policy;
    Plan plan;
    Figures figures;
};

/// Each plan's waits and, if there are several, a timeline and a table of them all, and their critiques.
QString describePlans(const std::vector<PolicyPlan> &plans, const Questions &questions);

} // namespace redial::cli
