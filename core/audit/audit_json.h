#pragma once

#include "core/audit/audit.h"

class QIODevice;

namespace redial {

/// With the findings of every rule but those allowed. False if a write failed.
bool writeAuditJson(QIODevice &output, const Audit &audit, const QList<AuditRule> &allowed = {});

} // namespace redial
