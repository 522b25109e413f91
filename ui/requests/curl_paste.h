#pragma once

#include "ui/documents/workspace.h"

namespace redial::ui {

/// Makes a request of a pasted curl command, in a step that can be undone. Further commands become requests
/// after it, and credentials go to the workspace's private file. Gives a line for each thing to tell the
/// user.
Result<QStringList> pasteCurl(const QString &script, Workspace &workspace, Document &document,
                              qsizetype request);

} // namespace redial::ui
