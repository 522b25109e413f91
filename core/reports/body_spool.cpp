#include "core/reports/body_spool.h"

#include <algorithm>

namespace redial {

std::optional<BodySpool::Ticket> BodySpool::put(const BodyStore &body)
{
    const Ticket ticket{m_store.size(), body.size()};
    const bool stored = body.forEachChunk([this](const QByteArray &chunk) { return !m_store.append(chunk); });
    return stored ? std::optional(ticket) : std::nullopt;
}

std::shared_ptr<const BodyStore> BodySpool::get(const Ticket &ticket) const
{
    auto body = std::make_shared<BodyStore>();
    for (qint64 done = 0; done < ticket.size; done = body->size()) {
        const QByteArray chunk =
            m_store.read(ticket.offset + done, std::min(BodyStore::MostInMemory, ticket.size - done));
        if (chunk.isEmpty() || body->append(chunk))
            return nullptr;
    }
    return body;
}

} // namespace redial
