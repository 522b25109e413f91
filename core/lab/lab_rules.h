#pragma once

#include "core/base/random.h"
#include "core/http/fault_script.h"
#include "core/http/request.h"

namespace redial {

struct RateLimit {
    enum class Kind { TokenBucket, FixedWindow };

    Kind kind = Kind::TokenBucket;
    qint64 quota = 1;
    Duration period = std::chrono::seconds(1);
    /// What a bucket holds.
    qint64 burst = 1;
};

struct RandomFault {
    /// From 0 to 1.
    double chance = 0;
    FaultStep step;
};

/// What the lab does with the requests that match.
struct LabRoute {
    /// Empty: any.
    QByteArray method;
    /// The pieces of the path between its wildcards.
    QByteArrayList path{"", ""};

    FaultScript script;
    QList<RandomFault> randomFaults;
    Duration leastLatency{};
    Duration mostLatency{};
    std::optional<RateLimit> limit;

    bool matches(QByteArrayView requestMethod, QByteArrayView requestPath) const;
};

/// A time in which the lab's port is closed.
struct Outage {
    /// From the start of the lab.
    Duration after{};
    Duration length{};
    /// From the start of one to that of the next.
    std::optional<Duration> every;
};

/// The real server behind the lab.
struct Upstream {
    /// Its path goes before each request's.
    QUrl url;
    TlsOptions tls;
    std::shared_ptr<const ProxyRules> proxies;
    /// Of a Detour, whose requests already have the upstream's Host. Empty: the lab serves anyone.
    QByteArray pass;
};

struct LabRules {
    static constexpr quint16 UsualPort = 8089;

    /// The first that matches is used. The last matches everything.
    QList<LabRoute> routes{LabRoute{}};
    /// Null: the lab answers by itself.
    std::shared_ptr<const Upstream> upstream;
    std::optional<Outage> outage;
    std::optional<Seed> seed;
    quint16 port = UsualPort;
    /// The audit takes a call with more for one that would never end.
    qint64 mostAttempts = 20;
    /// All requests take their steps from one playing of the script, where otherwise each call has its own.
    bool playsOnce = false;
};

} // namespace redial
