#pragma once

#include "core/execution/batch.h"
#include "ui/shell/workbench.h"

namespace redial::ui {

void addToHistory(History &history, const Workspace &workspace, const BatchItem &item,
                  const QString &environment, std::shared_ptr<const RunRecord> record,
                  const Secrets &secrets);

/// Opens the entry's request, and sends it only if that would do what was done then: same text, same
/// environment.
void sendAgain(Workbench &workbench, const HistoryEntry &entry);

} // namespace redial::ui
