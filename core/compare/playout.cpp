#include "core/compare/playout.h"

#include "core/http/request.h"

namespace redial {

FaultStep ServerOutage::failingStep() const
{
    return failure == Failure::Refused ? FaultStep{.action = FaultAction::Refuse} : FaultStep{.status = 503};
}

Draws seededDraws(Seed seed)
{
    return [random = Random(seed)]() mutable { return random.draw(); };
}

Finish playToEnd(const Policy &policy, const Trial &trial, const Draws &draws,
                 const std::function<void(const PlayedAttempt &)> &watch)
{
    const Outcome awaited = Outcome::awaitedFor({trial.method}, policy);
    const auto *outage = std::get_if<ServerOutage>(&trial.server);
    const FaultStep down = outage ? outage->failingStep() : FaultStep();
    const FaultStep up;
    const auto stepAt = [&](qint64 index, Duration time) -> const FaultStep & {
        if (!outage)
            return std::get<FaultScript>(trial.server).stepFor(index);
        return time < outage->length ? down : up;
    };

    LoneMachine machine(policy);
    Finish finish;
    while (true) {
        const auto [outcome, took] =
            playStep(stepAt(finish.attempts++, finish.lastStart), policy, awaited, finish.lastStart);
        finish.end = saturatingAdd(finish.lastStart, took);
        const std::optional<Decision> decision =
            took < Forever ? std::optional(machine.decide(finish.end, outcome, draws())) : std::nullopt;
        finish.hadHint |= outcome.hint.isValid();
        if (watch)
            watch({finish.lastStart, finish.end, outcome, decision});
        if (decision)
            finish.stop = decision->stop;
        if (!decision || finish.stop || finish.attempts == EndlessHorizon
            || finish.end + decision->wait >= Forever)
            return finish;
        finish.lastStart = finish.end + decision->wait;
    }
}

Playout playOut(const Policy &policy, const Trial &trial, const Draws &draws)
{
    Playout playout;
    playout.stop = playToEnd(policy, trial, draws, [&playout](const PlayedAttempt &attempt) {
                       playout.attempts.push_back(attempt);
                   }).stop;
    return playout;
}

QString describePlayout(const Playout &playout)
{
    const QString attempts = counted(std::ssize(playout.attempts), u"attempt");
    const QString time = describeDuration(playout.end());
    if (playout.stop == StopReason::Success)
        return u"succeeded on attempt %1 after %2"_s.arg(groupedNumber(std::ssize(playout.attempts)), time);
    if (playout.stop)
        return u"%1 after %2 in %3"_s.arg(nameOf(StopNames, *playout.stop).replace(u'-', u' '), attempts,
                                          time);
    if (!playout.attempts.empty() && !playout.attempts.back().decision)
        return u"attempt %1 hangs"_s.arg(groupedNumber(std::ssize(playout.attempts)));
    return u"cut at the horizon, after %1"_s.arg(attempts);
}

} // namespace redial
