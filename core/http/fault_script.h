#pragma once

#include "core/base/duration.h"
#include "core/base/text.h"
#include "core/http/failure.h"
#include "core/http/headers.h"
#include "core/http/http_date.h"

#include <variant>

namespace redial {

enum class FaultAction { Respond, Reset, Close, Hang, Truncate, Trickle, DropReply, Refuse };

/// What the client meets.
FailureKind failureOf(FaultAction action);
/// The script's word for any but Respond.
QString wordFor(FaultAction action);

/// What a scripted server does with one request.
struct FaultStep {
    /// `date+3` and its kin, which become a date when the step is played.
    struct RelativeDate {
        DateForm form;
        qint64 seconds;
    };
    struct ScriptedHeader {
        QByteArray name;
        std::variant<QByteArray, RelativeDate> value;
    };

    FaultAction action = FaultAction::Respond;
    int status = 200;
    QList<ScriptedHeader> headers;
    std::optional<QByteArray> body;
    Duration delay{};
    qint64 repeats = 1;
    /// The body is the request, as JSON.
    bool echoes = false;
    /// It starts a job that takes this long.
    std::optional<Duration> job;

    Headers headersAt(const QDateTime &now) const;
    /// Whether the server does what was asked, even if the client never hears so.
    bool takesEffect() const;
};

/// How long `trickle` takes over its body.
inline constexpr Duration TrickleTime = std::chrono::seconds(5);

/// Steps for successive requests, of which the last repeats: `503*2, 429 retry-after:2, reset, 200`.
class FaultScript
{
public:
    /// A listening server cannot refuse a connection, so `refused` is only for plans.
    enum class Use { Server, Plan };

    /// Always answers 200.
    FaultScript() = default;
    static Result<FaultScript> parse(const QString &text, Use use);

    static Result<FaultStep> parseStep(Word text, Use use);
    /// The words that can stand in place of a status.
    static QStringList actionWords(Use use);

    /// The step for a request, counted from 0.
    const FaultStep &stepFor(qint64 request) const { return m_steps[placeOf(request)]; }
    /// Whether it has a step that is only for plans.
    bool refuses() const { return std::ranges::contains(m_steps, FaultAction::Refuse, &FaultStep::action); }
    /// The first step from that one on that answers with a success, or else a plain 200.
    FaultStep successFrom(qint64 request) const;

private:
    qsizetype placeOf(qint64 request) const;

    QList<FaultStep> m_steps{FaultStep{}};
    /// For each step, the number of requests up to its end.
    QList<qint64> m_ends{1};
};

} // namespace redial
