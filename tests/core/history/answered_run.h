#pragma once

#include "tests/support/raw_server.h"
#include "tests/support/sending.h"

namespace redial::test {

/// A finished run against a server that gives these replies in turn.
inline std::shared_ptr<const RunRecord> answeredRun(const QList<RawReply> &replies = {RawReply::whole(200)},
                                                    const QString &target = QStringLiteral("/"))
{
    const RawServer server(replies);
    return std::make_shared<RunRecord>(
        runToEnd(requestTo(server.url(target)), u"fixed delay=0 attempts=%1"_s.arg(replies.size())));
}

} // namespace redial::test
