#pragma once

#include "app/cli/status_line.h"
#include "core/reports/request_report.h"
#include "core/reports/tally.h"

#include <QPointer>

namespace redial::cli {

/// Tells of a run of files on standard error. Each line names its request, since files may run side by side.
class BatchProgress : public QObject
{
    Q_OBJECT

public:
    /// `expected` is the number of requests, as far as it is known.
    explicit BatchProgress(qsizetype expected);

    void follow(const Batch &batch, qsizetype place, const Run &run);
    void printEnding(const BatchResult &result);
    void printSummary(Duration elapsed);
    /// Call before anything else is written to the terminal.
    void makeWay() { m_status.erase(); }

    const Tally &tally() const { return m_tally; }

private:
    QString headOf(const BatchResult &result);
    QString status() const;

    qsizetype m_expected;
    QDir m_base = QDir::current();
    QHash<QString, QString> m_shownPaths;
    Tally m_tally;
    /// The first few, which the summary repeats.
    QStringList m_failures;
    QPointer<const Run> m_latest;
    StatusLine m_status;
};

} // namespace redial::cli
