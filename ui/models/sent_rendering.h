#pragma once

#include "core/base/secrets.h"
#include "core/http/transport.h"

namespace redial::ui {

/// An attempt's requests as they went out, each with what became of it, in UTF-8. `hidden` is masked in
/// their bodies, of which only the start is read; the rest is shown as it is given.
QByteArray renderSent(const QList<Hop> &hops, const Secrets &hidden);

} // namespace redial::ui
