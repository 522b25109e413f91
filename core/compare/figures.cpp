#include "core/compare/figures.h"

#include <cmath>

namespace redial {
namespace {

Draws always(Draw draw)
{
    return [draw] { return draw; };
}

/// One policy against one trial: its two extreme runs and, once they are asked for, a sample of others.
class Runs
{
public:
    Runs(const Policy &policy, Trial trial, Seed seed)
        : m_policy(policy), m_trial(std::move(trial)), m_seed(seed),
          m_soonest(playToEnd(policy, m_trial, always(LeastDraw))),
          m_latest(playToEnd(policy, m_trial, always(MostDraw)))
    {
    }

    const Finish &soonest() const { return m_soonest; }
    const Finish &latest() const { return m_latest; }

    /// Whether no draw changes the run.
    bool areAllOne() const
    {
        return m_policy.jitter.kind == Jitter::Kind::None
               || (haveOneCourse() && m_soonest.end == m_latest.end);
    }
    /// Whether every run has the same attempts. Each wait grows with its draw, so the two extremes settle
    /// that.
    bool haveOneCourse() const
    {
        return areBounded() && m_soonest.attempts == m_latest.attempts && m_soonest.stop == m_latest.stop;
    }
    /// Whether no run is quicker or slower than those two.
    bool areBounded() const
    {
        return !m_policy.cutsSmoothJitter()
               && (m_policy.jitter.kind != Jitter::Kind::Smooth || !m_soonest.hadHint);
    }

    /// Whether the mean is halfway between the extremes: so it is if each wait is uniform, with no end cut
    /// off.
    bool areSymmetric() const
    {
        if (!haveOneCourse() || m_policy.jitter.hasMemory())
            return false;
        // Cuts at the two ends could cancel at the middle, but not at a quarter too.
        return std::ranges::all_of(std::array{0.25, 0.5}, [this](double unit) {
            const Duration expected = m_soonest.end + scaled(m_latest.end - m_soonest.end, unit);
            return std::chrono::abs(playToEnd(m_policy, m_trial, always({unit})).end - expected)
                   <= Duration(m_soonest.attempts);
        });
    }

    const std::vector<Finish> &sample()
    {
        constexpr qint64 AttemptsToSpend = 1'000'000;
        if (m_sample.empty() && areAllOne())
            m_sample.push_back(m_soonest);
        if (!m_sample.empty())
            return m_sample;
        const Draws draws = seededDraws(m_seed);
        for (qint64 spent = 0;
             std::ssize(m_sample) < (spent < AttemptsToSpend ? Figures::MostSamples : Figures::FewestSamples);
             spent += m_sample.back().attempts)
            m_sample.push_back(playToEnd(m_policy, m_trial, draws));
        return m_sample;
    }

    template <typename Measure>
    double meanOf(Measure measure)
    {
        double sum = 0;
        for (const Finish &finish : sample())
            sum += measure(finish);
        return sum / static_cast<double>(m_sample.size());
    }

    template <typename Value>
    std::pair<Value, Value> rangeOf(Value Finish::*member)
    {
        std::pair<Value, Value> range = std::minmax(m_soonest.*member, m_latest.*member);
        if (haveOneCourse())
            return range;
        for (const Finish &finish : sample())
            range = {std::min(range.first, finish.*member), std::max(range.second, finish.*member)};
        return range;
    }

private:
    const Policy &m_policy;
    Trial m_trial;
    Seed m_seed;
    Finish m_soonest;
    Finish m_latest;
    std::vector<Finish> m_sample;
};

void addTotals(Figures &figures, Runs runs)
{
    figures.isCut = !runs.soonest().stop || !runs.latest().stop;
    // The fewest and the most come with the extreme draws, whatever lies between.
    figures.attempts = {runs.rangeOf(&Finish::attempts), runs.areBounded()};
    const auto [least, worst] = runs.rangeOf(&Finish::end);
    figures.total = {{least, worst}, runs.haveOneCourse()};
    if (runs.areAllOne() || runs.areSymmetric())
        figures.meanTotal = {(least + worst) / 2};
    else
        figures.meanTotal = {
            fromSeconds(runs.meanOf([](const Finish &finish) { return toSeconds(finish.end); })), false};
}

void addEndurance(Figures &figures, Runs failing, const Policy &policy, double failureRate)
{
    const auto [always, possibly] = failing.rangeOf(&Finish::lastStart);
    const bool isEndless =
        !policy.attempts && !policy.timeLimit() && !failing.soonest().stop && possibly > Duration::zero();
    figures.longestOutage = {isEndless ? TimeRange{Forever, Forever} : TimeRange{always, possibly},
                             failing.haveOneCourse()};
    figures.outlastsHorizon = !failing.soonest().stop;

    // A run that ends can fail, however far below a double's precision the chance is.
    const double best = failureRate > 0 && failing.soonest().stop ? std::nextafter(1.0, 0.0) : 1;
    const auto chanceWith = [&](const Finish &finish) {
        return std::min(best, 1 - std::pow(failureRate, static_cast<double>(finish.attempts)));
    };
    figures.chance = {failing.haveOneCourse() ? chanceWith(failing.soonest()) : failing.meanOf(chanceWith),
                      failing.haveOneCourse()};
}

void addRecovery(Figures &figures, Runs runs, Duration outage)
{
    const auto survives = [](const Finish &finish) { return finish.stop == StopReason::Success ? 1.0 : 0.0; };
    const TimeRange &longest = figures.longestOutage.value;
    const bool isCertain =
        figures.longestOutage.isExact && (outage <= longest.least || outage > longest.most);
    figures.survival = {runs.meanOf(survives), runs.areAllOne() || isCertain};
    if (figures.survival.value == 0) {
        figures.recovery = {std::nullopt, figures.survival.isExact};
    } else if (runs.areAllOne() || runs.areSymmetric()) {
        figures.recovery = {(runs.soonest().end + runs.latest().end) / 2 - outage};
    } else {
        const double late = runs.meanOf(
            [&](const Finish &finish) { return survives(finish) * toSeconds(finish.end - outage); });
        figures.recovery = {fromSeconds(late / figures.survival.value), false};
    }
}

} // namespace

Figures figuresOf(const Policy &policy, const Questions &questions)
{
    const QByteArray &method = questions.trial.method;
    Figures figures;
    addTotals(figures, {policy, questions.trial, questions.seed});
    addEndurance(figures, {policy, {ServerOutage{Forever, questions.outage.failure}, method}, questions.seed},
                 policy, questions.failureRate);
    addRecovery(figures, {policy, {questions.outage, method}, questions.seed}, questions.outage.length);
    return figures;
}

} // namespace redial
