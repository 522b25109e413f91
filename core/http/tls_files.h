#pragma once

#include "core/http/request_spec.h"

namespace redial {

/// Reads the authorities and the client certificate that the spec names, for a request to `url`. The files
/// are read each time, but decoded only when they have changed.
Result<TlsOptions> readTlsFiles(const RequestSpec &spec, const QUrl &url);

} // namespace redial
