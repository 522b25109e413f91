#pragma once

#include "core/execution/session.h"

namespace redial {

/// Why something cannot be had, before it is known which part of which request asked for it.
struct Refusal {
    QString message;
    SendProblem::Need need = SendProblem::Need::Nothing;
};

/// An absolute path with its links resolved, or nothing if they cannot be. Unlike Qt's canonical path it has
/// an answer for a missing file, so a refusal tells nothing of what exists.
QString realPathOf(const QString &path);

/// Decides which files the requests of a workspace may read.
class FileGuard
{
public:
    explicit FileGuard(const SessionOptions &options);

    /// Where a path that is written in `file` leads, with its links resolved.
    Result<QString, Refusal> admit(const QString &path, const QString &file) const;

private:
    QString m_root;
    QStringList m_realRoots;
    bool m_admitsAll;
};

} // namespace redial
