#pragma once

#include "core/client/client.h"

namespace redial::test {

/// A prepared request. Over HTTPS it trusts the test servers' certificate.
Request prepared(RequestSpec spec);
/// POST, PUT and PATCH get a small body.
Request requestTo(const QString &url, const QString &method = QStringLiteral("GET"),
                  const QList<Field> &headers = {});

Run *startRun(Client &client, const Request &request, const QString &policy, const RunOptions &options = {});
/// Waits for the run to finish, and deletes it. A run that takes far too long is cancelled.
RunRecord awaitRun(Run *run);
RunRecord runToEnd(Client &client, const Request &request, const QString &policy = QStringLiteral("none"),
                   const RunOptions &options = {});
/// On a client of its own.
RunRecord runToEnd(const Request &request, const QString &policy = QStringLiteral("none"),
                   const RunOptions &options = {});

/// Runs the event loop, deferred deletions included, until the condition holds. False if it never does.
[[nodiscard]] bool eventually(const std::function<bool()> &condition);

/// "500,reset,200"
QString outcomesOf(const RunRecord &record);
/// "attempts-exhausted"
QString stopOf(const RunRecord &record);
Hop lastHopOf(const RunRecord &record);
/// Empty unless a whole response came.
QByteArray bodyOf(const RunRecord &record);
/// One line for each field, so that a failed comparison can be read.
QByteArrayList linesOf(const Headers &headers);

} // namespace redial::test
