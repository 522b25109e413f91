#pragma once

#include "core/execution/batch.h"
#include "core/reports/body_spool.h"

#include <map>

namespace redial::cli {

/// Writes final bodies to standard output in the order of their requests, whatever order they finish in.
class BodyPrinter
{
public:
    /// With `endsLines`, a body that has no line end gets one, to part it from the next.
    explicit BodyPrinter(bool endsLines) : m_endsLines(endsLines) {}

    /// Once for each place.
    void add(qsizetype place, const BatchResult &result);
    bool wroteAll() const { return m_wroteAll; }

private:
    void print(const BodyStore *body);

    bool m_endsLines;
    bool m_wroteAll = true;
    qsizetype m_next = 0;
    BodySpool m_spool;
    /// Those that finished ahead of their turn.
    std::map<qsizetype, std::optional<BodySpool::Ticket>> m_early;
};

} // namespace redial::cli
