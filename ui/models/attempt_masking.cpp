#include "ui/models/attempt_masking.h"

#include "core/run/masking.h"

namespace redial::ui {
namespace {

RunRecord recordOfOnly(const Attempt &attempt)
{
    RunRecord record({}, 0);
    record.update(attempt);
    return record;
}

} // namespace

Secrets secretsInAttempt(const Attempt &attempt)
{
    return secretsIn(recordOfOnly(attempt));
}

Attempt maskedButForBodies(const Attempt &attempt, const Secrets &hidden)
{
    Attempt masked = maskedRecord(recordOfOnly(attempt), hidden, MaskedBodies::Drop).attempts().back();
    auto details = std::make_shared<AttemptDetails>(*masked.details);
    for (qsizetype i = 0; i < details->hops.size(); ++i) {
        const Hop &original = attempt.details->hops[i];
        details->hops[i].request.body = original.request.body;
        if (original.response)
            details->hops[i].response->body = original.response->body;
    }
    masked.details = std::move(details);
    return masked;
}

} // namespace redial::ui
