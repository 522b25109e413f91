#pragma once

#include "core/http/transport.h"
#include "core/net/body_receiver.h"
#include "core/net/tunnel.h"

class QNetworkReply;

namespace redial {

/// Says what came of a hop. It goes by the gate's record where it can, because Qt's error codes blame the
/// proxy and differ between versions.
struct Diagnosis {
    const Hop &hop;
    const QNetworkReply &reply;
    Traffic traffic;
    bool isEncrypted = false;

    /// Why the status and headers cannot be used.
    std::optional<Failure> judgeHead(int status) const;
    /// Why the body of a finished reply is not whole.
    std::optional<Failure> judgeEnd(const BodyReceiver &receiver) const;
    Failure explainMissingResponse() const;

    QString describeEnd() const;
    /// Over HTTP/2, Qt ends a Basic or Digest challenge at its headers and never reads the body.
    bool endedAtChallenge() const;
};

} // namespace redial
