#pragma once

#include "core/execution/file_guard.h"
#include "core/execution/scope.h"

namespace redial {

/// `farther`, with this folder's environment files laid over it.
FolderEnvironment withEnvironmentFiles(FolderEnvironment farther, const QString &folder,
                                       const QString &chosen, const FileGuard &guard);

/// Why no request of the folder can be sent in the chosen environment. With none chosen, a broken file stops
/// only the requests that look into it.
std::optional<SendProblem> problemWithChoice(const FolderEnvironment &environment, const QString &chosen);

} // namespace redial
