#pragma once

#include "core/reports/body_spool.h"
#include "core/reports/request_report.h"
#include "core/reports/tally.h"

#include <QDateTime>

namespace redial {

/// Gathers a batch's results for its reports, with their bodies on disk. Nothing is masked until it is
/// read, because a token in one response is known for a secret only once a later request has sent it.
class BatchReport
{
public:
    /// Whose final bodies are kept. The JSON report needs all.
    enum class Bodies { OfFailures, All };

    struct Heading {
        QString title;
        /// Files are named from here.
        QDir base;
        QString environment;
        QDateTime started;
    };

    BatchReport(Heading heading, Bodies bodies) : m_heading(std::move(heading)), m_bodies(bodies) {}

    /// Once for each place from 0 to the last, in any order.
    void add(qsizetype place, const BatchResult &result);
    /// Secrets besides those of the results.
    void addSecrets(const Secrets &secrets) { m_secrets.add(secrets); }

    const Heading &heading() const { return m_heading; }
    const Tally &tally() const { return m_tally; }
    /// To the end of the last request.
    Duration duration() const { return m_duration; }
    qsizetype size() const { return std::ssize(m_entries); }

    bool hasFailed(qsizetype place) const { return isFailure(m_entries[place].result.state); }
    RequestReport request(qsizetype place) const;
    /// The masked final body. Null if there was none, or it was not kept or could not be.
    std::shared_ptr<const BodyStore> body(qsizetype place) const;

    /// Places from `first` up to `end` whose requests follow one another in one file.
    struct FileRange {
        qsizetype first = 0;
        qsizetype end = 0;
        QString file;
        Tally tally;
        Duration start{};
        Duration duration{};
    };
    QList<FileRange> files() const;

private:
    struct Entry {
        BatchResult result;
        std::optional<BodySpool::Ticket> body;
    };

    Heading m_heading;
    Bodies m_bodies;
    std::deque<Entry> m_entries;
    BodySpool m_spool;
    Secrets m_secrets;
    Tally m_tally;
    Duration m_duration{};
};

// Each gives false if writing failed.
[[nodiscard]] bool writeBatchJson(QIODevice &output, const BatchReport &report);
[[nodiscard]] bool writeBatchJUnit(QIODevice &output, const BatchReport &report);
/// One page with no script, which loads nothing.
[[nodiscard]] bool writeBatchHtml(QIODevice &output, const BatchReport &report);

} // namespace redial
