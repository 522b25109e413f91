#pragma once

#include "core/http/transport.h"

namespace redial::ui {

enum class Secrets { Masked, Revealed };

/// An attempt's requests as they went out, each with what became of it, in UTF-8.
QByteArray renderSent(const QList<Hop> &hops, Secrets secrets);

} // namespace redial::ui
