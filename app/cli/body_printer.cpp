#include "app/cli/body_printer.h"

#include "app/cli/bodies.h"

namespace redial::cli {

void BodyPrinter::add(qsizetype place, const BatchResult &result)
{
    // A cancelled run has no final body, only an earlier attempt's.
    const bool ended = result.record && result.state != BatchResult::State::Cancelled;
    const Response *response = ended ? result.record->response() : nullptr;
    if (place != m_next) {
        m_early[place] = response ? m_spool.put(*response->body) : BodySpool::Ticket();
        return;
    }
    if (response)
        print(response->body.get());
    while (const auto early = m_early.extract(++m_next))
        print(early.mapped() ? m_spool.get(*early.mapped()).get() : nullptr);
}

void BodyPrinter::print(const BodyStore *body)
{
    m_wroteAll = body && printBody(*body, m_endsLines) && standardOutput().flush() && m_wroteAll;
}

} // namespace redial::cli
