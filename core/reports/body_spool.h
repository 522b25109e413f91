#pragma once

#include "core/http/body_store.h"

namespace redial {

/// Keeps any number of bodies for later in one private temporary file, and so in little memory.
class BodySpool
{
public:
    struct Ticket {
        qint64 offset = 0;
        qint64 size = 0;
    };

    /// Empty if the body could not be stored.
    std::optional<Ticket> put(const BodyStore &body);
    /// Null if it could not be read back.
    std::shared_ptr<const BodyStore> get(const Ticket &ticket) const;

private:
    BodyStore m_store;
};

} // namespace redial
