#pragma once

#include <QtGlobal>

namespace redial::native {

/// Acknowledges what the socket has received now, where the system would wait for a reply to carry it.
void acknowledgeNow(qintptr socket);

} // namespace redial::native
