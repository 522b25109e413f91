#pragma once

#include "core/execution/batch.h"
#include "ui/documents/workspace.h"

namespace redial::ui {

/// Reads the requests of a file, or of all under a folder, in the background. Open documents count as they
/// stand.
void collectBatchItems(const Place &place, QObject *context,
                       const std::function<void(const Result<QList<BatchItem>> &)> &done);

/// Finds requests again in files that may have been edited since they ran.
class ItemRefresher
{
public:
    explicit ItemRefresher(const Workspace &workspace) : m_workspace(&workspace) {}

    /// Empty if it is gone.
    std::optional<BatchItem> operator()(const BatchItem &item);

private:
    const Workspace *m_workspace;
    /// Items come file by file, so only the last is remembered, and only for a moment.
    SharedSource m_before;
    SharedSource m_now;
    Clock::time_point m_read;
    RequestIds m_idsBefore;
    RequestIds m_idsNow;
};

} // namespace redial::ui
