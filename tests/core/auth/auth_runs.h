#pragma once

#include "core/run/summary.h"
#include "tests/support/raw_server.h"
#include "tests/support/sending.h"

namespace redial::test {

inline AuthSpec authOf(const QString &text)
{
    const Result<AuthSpec> auth = parseAuth(text);
    if (!auth)
        qFatal("%s", qPrintable(auth.error().message));
    return *auth;
}

inline RunRecord runWithAuth(const Request &request, const QString &auth,
                             const QString &policy = QStringLiteral("none"))
{
    return runToEnd(request, policy, {.auth = authOf(auth)});
}

/// The header's value in each request that the server received, empty where there was none.
inline QByteArrayList valuesSeen(const RawServer &server, QByteArrayView name = "Authorization")
{
    QByteArrayList values;
    for (const ReceivedRequest &request : server.requests())
        values.append(request.headers.value(name).value_or(""));
    return values;
}

/// "attempt:401 challenge:200 | attempt:200". A hop with no response has the status 0.
inline QString hopsOf(const RunRecord &record)
{
    QStringList attempts;
    for (const Attempt &attempt : record.attempts()) {
        QStringList hops;
        for (const Hop &hop : attempt.details->hops)
            hops.append(u"%1:%2"_s.arg(nameOf(HopCauseNames, hop.cause))
                            .arg(hop.response ? hop.response->status : 0));
        attempts.append(hops.join(u' '));
    }
    return attempts.join(u" | ");
}

inline QString lastProblemOf(const RunRecord &record)
{
    return problemOf(record.attempts().back());
}

inline RawReply redirectReply(const QString &location, int status = 302)
{
    return RawReply::whole(status, "Location: " + location.toUtf8() + "\r\n");
}

inline RawReply tokenReply(const QByteArray &access, const QByteArray &moreMembers = {})
{
    return RawReply::whole(200, "Content-Type: application/json\r\n",
                           "{\"token_type\":\"Bearer\",\"access_token\":\"" + access + '"' + moreMembers
                               + '}');
}

} // namespace redial::test
