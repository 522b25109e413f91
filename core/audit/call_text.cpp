#include "core/audit/call_text.h"

#include "core/base/replacing.h"
#include "core/checks/capture.h"
#include "core/http/response.h"
#include "core/retry/explain.h"
#include "core/run/masking.h"

#include <QRegularExpression>

namespace redial {
namespace {

bool isCredentialParameter(const QString &encodedName)
{
    const QByteArray name = QByteArray::fromPercentEncoding(encodedName.toUtf8()).toLower();
    return name == "sig" || name == "code" || isCredentialHeader(name)
           || soundsSecret(QString::fromUtf8(name));
}

/// Masks a URL's password, and credentials among the parameters of its path, query and fragment.
QString withParametersMasked(const QByteArray &url)
{
    static const QRegularExpression part(uR"([?&;#]([^=?&;#/]+)=([^&;#]+)|://[^/:@]*:([^/@]+)@)"_s);
    return withValuesReplaced(QString::fromUtf8(url), part, [](const QRegularExpressionMatch &match) {
        const bool isSecret = match.lastCapturedIndex() == 3 || isCredentialParameter(match.captured(1));
        return isSecret ? std::optional(Secrets::Mask.toString()) : std::nullopt;
    });
}

QString causeOf(const LabAttempt &attempt)
{
    switch (attempt.cause) {
    case AnswerCause::RandomFault: return u"at random"_s;
    case AnswerCause::RateLimit: return u"over the rate limit"_s;
    case AnswerCause::KeyInProgress: return u"its key is in progress"_s;
    case AnswerCause::KeyReused: return u"its key was used for another request"_s;
    case AnswerCause::StoredAnswer: return u"the stored answer, with no new effect"_s;
    case AnswerCause::Upstream: return attempt.wasForwarded ? u"forwarded"_s : u"not forwarded"_s;
    case AnswerCause::UpstreamFailed: return u"the upstream failed"_s;
    case AnswerCause::Script: break;
    }
    return {};
}

} // namespace

QString shownTarget(const Call &call)
{
    return withoutControlCodes(secretsIn(call.headers).masked(withParametersMasked(call.target)));
}

Headers shownHeaders(const Call &call)
{
    const Secrets secrets = secretsIn(call.headers);
    Headers shown;
    for (const Header &header : call.headers)
        shown.append(header.name, isCredentialHeader(header.name)
                                      ? maskedCredential(header)
                                      : secrets.masked(withParametersMasked(header.value)).toUtf8());
    return shown;
}

QString titleOf(const Call &call)
{
    return QString::fromLatin1(call.method) + u' ' + excerpt(shownTarget(call), 120);
}

QString labelOf(const LabAttempt &attempt)
{
    const bool isScriptedLoss = failureOf(attempt.action) != FailureKind::None;
    if (!attempt.end)
        return attempt.action == FaultAction::Hang ? wordFor(attempt.action) : u"in flight"_s;
    if (attempt.failure == FailureKind::None)
        return QString::number(attempt.status);
    if (isScriptedLoss && attempt.failure == failureOf(attempt.action))
        return wordFor(attempt.action);
    return attempt.failure == FailureKind::Timeout ? u"left"_s : nameOf(FailureNames, attempt.failure);
}

QString describeAttempt(const LabAttempt &attempt)
{
    QStringList parts{labelOf(attempt), causeOf(attempt)};
    if (attempt.end && attempt.failure == FailureKind::None)
        parts.first() = describeStatus(attempt.status);
    else if (attempt.failure == FailureKind::Timeout)
        parts.first() = u"the client left after %1"_s.arg(
            describeDuration(attempt.end.value_or(attempt.start) - attempt.start));
    if (attempt.hint.isValid())
        parts.append(describeHint(attempt.hint));
    if (attempt.isEffect)
        parts.append(u"an effect"_s);
    parts.removeAll(QString());
    return parts.join(u", ");
}

} // namespace redial
