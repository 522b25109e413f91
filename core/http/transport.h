#pragma once

#include "core/base/duration.h"
#include "core/http/failure.h"
#include "core/http/request.h"
#include "core/http/response.h"

#include <QObject>

namespace redial {

/// Where a hop's time went. The phases follow one another and add up to the whole.
struct Phases {
    Duration setup{}; ///< Inside Redial, and waiting for a free connection.
    Duration dns{};
    Duration connect{};
    Duration tls{};
    Duration waiting{}; ///< From the request's first byte to the response's headers.
    Duration download{};
};

/// Why a request of an attempt was made.
enum class HopCause : std::uint8_t {
    Attempt,
    Redirect,
    // The user's request again, after a 401.
    Challenge,
    StaleNonce,
    NewToken,
    // A request to an OAuth token endpoint.
    TokenMissing,
    TokenExpired,
    TokenRejected,
};

inline constexpr auto HopCauseNames = std::to_array<Named<HopCause>>({
    {HopCause::Attempt, u"attempt"},
    {HopCause::Redirect, u"redirect"},
    {HopCause::Challenge, u"challenge"},
    {HopCause::StaleNonce, u"stale-nonce"},
    {HopCause::NewToken, u"new-token"},
    {HopCause::TokenMissing, u"token-missing"},
    {HopCause::TokenExpired, u"token-expired"},
    {HopCause::TokenRejected, u"token-rejected"},
});

/// One request and what came of it. An attempt has one hop, and more for redirects and authentication.
struct Hop {
    /// With the headers as they went out.
    Request request;
    /// There may be both: a response that was cut short.
    std::optional<Response> response;
    std::optional<Failure> failure;

    /// From the start of its run. Only a run sets it.
    Duration start{};
    Phases phases;
    /// False only if the server cannot have seen any of the request.
    bool sent = false;
    bool reusedConnection = false;
    bool http2 = false;
    QString peer;
    /// Such as "http://proxy.example:3128", with no credentials. Empty if the hop went directly.
    QString proxy;
    HopCause cause = HopCause::Attempt;

    bool asksForToken() const { return cause >= HopCause::TokenMissing; }
    QString protocol() const { return http2 ? u"HTTP/2"_s : u"HTTP/1.1"_s; }
};

/// One hop in flight. Destroying it drops its connection.
class Exchange : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    /// As far as it has got.
    virtual const Hop &hop() const = 0;

    /// Sends the request once, or not at all. finished() follows exactly once, perhaps before this returns.
    virtual void start() = 0;
    /// Finishes at once, with this failure.
    virtual void abort(const Failure &failure) = 0;

signals:
    /// It has stopped queueing for a connection.
    void dispatched();
    void responseStarted(const redial::Hop &hop);
    void finished(const redial::Hop &hop);
};

class Transport
{
public:
    Transport() = default;
    virtual ~Transport() = default;
    Q_DISABLE_COPY_MOVE(Transport)

    /// Does slow one-time work for URLs like this one, so that no attempt is charged for it.
    virtual void warmUp(const QUrl &url) = 0;
    /// The exchange is a child of `parent`, and must not outlive the transport.
    virtual Exchange *createExchange(const Request &request, QObject *parent) = 0;
};

} // namespace redial
