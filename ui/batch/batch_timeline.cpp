#include "ui/batch/batch_timeline.h"

#include "core/retry/explain.h"
#include "ui/results/run_source.h"

namespace redial::ui {

Lane BatchTimeline::lane(qint64 number) const
{
    const int row = rowOf(number);
    const Duration start = m_model.resultAt(row).start;
    return {toSeconds(start), toSeconds(start + m_model.durationAt(row)), m_model.toneAt(row)};
}

QString BatchTimeline::label(qint64 number, Part /*part*/) const
{
    return m_model.textAt(rowOf(number), BatchModel::Result);
}

QString BatchTimeline::tip(qint64 number, Part /*part*/) const
{
    const int row = rowOf(number);
    return u"%1\n%2\n%3"_s.arg(caption(number), m_model.textAt(row, BatchModel::File),
                               m_model.textAt(row, BatchModel::Details));
}

std::vector<Stretch> BatchTimeline::stretches(qint64 number) const
{
    const int row = rowOf(number);
    const RunRecord *record = m_model.recordAt(row);
    if (!record || (record->attemptCount() == 1 && !record->attempts().back().wait()))
        return {};
    const Duration start = m_model.resultAt(row).start;
    std::vector<Stretch> lanes;
    for (const Attempt *attempt : listedAttempts(*record)) {
        const Duration end = attempt->decision ? attempt->end : m_model.durationAt(row);
        lanes.push_back({{toSeconds(start + attempt->start), toSeconds(start + end), toneOf(*attempt)},
                         checkedLabel(attempt->outcome)});
    }
    return lanes;
}

QString BatchTimeline::caption(qint64 number) const
{
    return excerpt(m_model.textAt(rowOf(number), BatchModel::Name));
}

std::optional<TimeMark> BatchTimeline::now() const
{
    if (!m_model.isRunning())
        return std::nullopt;
    return TimeMark{toSeconds(m_model.elapsed()), BatchModel::tr("now")};
}

} // namespace redial::ui
