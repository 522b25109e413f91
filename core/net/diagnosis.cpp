#include "core/net/diagnosis.h"

#include <QNetworkReply>

namespace redial {
namespace {

bool hasNoHeaders(const QByteArray &opening)
{
    const QByteArray afterStatusLine = opening.mid(opening.indexOf('\n'));
    return afterStatusLine.startsWith("\n\r\n") || afterStatusLine.startsWith("\n\n");
}

/// Qt reports a 4xx or 5xx status as an error too, although the transfer was whole.
bool transferFailed(const QNetworkReply &reply, int status)
{
    const QNetworkReply::NetworkError error = reply.error();
    // An HTTP/2 stream that the server resets has the same code as a 5xx, and differs only in its words.
    const bool echoesServerError =
        error >= QNetworkReply::InternalServerError && reply.errorString().contains(u"server replied");
    const bool echoesStatus =
        echoesServerError || error == QNetworkReply::ProxyAuthenticationRequiredError
        || error == QNetworkReply::ProtocolInvalidOperationError
        || (error >= QNetworkReply::ContentAccessDenied && error <= QNetworkReply::UnknownContentError);
    return error != QNetworkReply::NoError && !(isErrorStatus(status) && echoesStatus);
}

/// Qt goes by the first of several, so part of the body could pass for the whole (RFC 9112, section 6.3).
bool hasDoubtfulLength(const QNetworkReply &reply)
{
    const QByteArray field = reply.rawHeader("Content-Length");
    if (field.isEmpty() || reply.hasRawHeader("Transfer-Encoding"))
        return false;
    const QByteArrayList lengths = field.split(',');
    const auto countOf = [](const QByteArray &length) {
        return parseCount(QString::fromLatin1(length.trimmed()));
    };
    return std::ranges::any_of(lengths, [&](const QByteArray &length) {
        return !countOf(length) || countOf(length) != countOf(lengths.first());
    });
}

} // namespace

std::optional<Failure> Diagnosis::judgeHead(int status) const
{
    if (status < 200) {
        return Failure{
            FailureKind::Protocol,
            u"the server sent the interim response %1, which this version of Qt cannot read past"_s.arg(
                describeStatus(status))};
    }
    if (mayHaveBody(hop.request.method, status) && hasDoubtfulLength(reply)) {
        return Failure{FailureKind::Protocol,
                       u"the server answered %1 with a Content-Length that is not one number"_s.arg(
                           describeStatus(status))};
    }
    // Qt silently drops all headers if it dislikes one, and would then read the body with no framing.
    // Only without TLS can the gate show that there really were none.
    if (hop.http2 || !reply.rawHeaderPairs().isEmpty() || !mayHaveBody(hop.request.method, status))
        return std::nullopt;
    if (!isEncrypted && hasNoHeaders(traffic.opening))
        return std::nullopt;
    return Failure{
        FailureKind::Protocol,
        u"the server answered %1 with headers that this version of Qt cannot read: over 100, too long, malformed or none"_s
            .arg(describeStatus(status))};
}

std::optional<Failure> Diagnosis::judgeEnd(const BodyReceiver &receiver) const
{
    const bool cutByReset = !hop.http2 && receiver.endsWithConnection() && traffic.end == Traffic::End::Reset;
    if (cutByReset || transferFailed(reply, hop.response->status))
        return receiver.truncation(describeEnd());
    if (!isEncrypted && receiver.isChunked() && traffic.chunks.sawBadSize())
        return receiver.truncation("something other than a chunk came");
    // To call it cut would have a wrong password retried.
    if (endedAtChallenge())
        return std::nullopt;
    return receiver.findShortfall();
}

Failure Diagnosis::explainMissingResponse() const
{
    const QString qtMessage = excerpt(reply.errorString(), 200);
    if (isEncrypted) {
        if (traffic.opening.startsWith("HTTP/"))
            return {FailureKind::Tls, "the server answered in plain HTTP; try http:// in the URL"};
        if (hop.request.tls.client && qtMessage.contains(u"private key", Qt::CaseInsensitive))
            return {FailureKind::Tls,
                    "the client certificate does not belong to its key; in a chain, yours comes first"};
        const bool alerted =
            reply.error() == QNetworkReply::UnknownNetworkError && qtMessage.contains(u"SSL");
        if (alerted || reply.error() == QNetworkReply::SslHandshakeFailedError)
            return {FailureKind::Tls, qtMessage};
    } else if (!QByteArrayView("HTTP/").startsWith(traffic.opening.left(5))) {
        return {FailureKind::Protocol, u"the answer is not HTTP; it begins \"%1\""_s.arg(
                                           excerpt(QString::fromLatin1(traffic.opening), 32))};
    }
    if (traffic.end != Traffic::End::StillOpen)
        return {FailureKind::Reset, describeEnd() + u" before it answered"_s};
    // HTTP/2 can end one request and keep the connection.
    if (reply.error() != QNetworkReply::NoError)
        return {FailureKind::Reset, u"the request was dropped: %1"_s.arg(qtMessage)};
    return {FailureKind::Reset, "the connection was lost before an answer came"};
}

QString Diagnosis::describeEnd() const
{
    if (!hop.proxy.isEmpty() && traffic.end != Traffic::End::StillOpen)
        return u"the server, or the proxy %1, ended the connection"_s.arg(hop.proxy);
    switch (traffic.end) {
    case Traffic::End::Reset: return "the server reset the connection";
    case Traffic::End::Closed: return "the server closed the connection";
    case Traffic::End::StillOpen: break;
    }
    return "the response broke off";
}

bool Diagnosis::endedAtChallenge() const
{
    const bool challenged = reply.error() == QNetworkReply::AuthenticationRequiredError
                            || reply.error() == QNetworkReply::ProxyAuthenticationRequiredError;
    return challenged && hop.http2;
}

} // namespace redial
