#include "core/lab/scripted_response.h"

#include "core/http/response.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace redial {
namespace {

QByteArray describeExchange(int status, const ReceivedRequest &request, qint64 number)
{
    const QJsonObject received{{"method", QString::fromLatin1(request.method)},
                               {"target", QString::fromLatin1(request.target)},
                               {"body_bytes", request.bodySize},
                               {"number", number}};
    const QJsonObject body{{"status", status}, {"message", reasonPhrase(status)}, {"request", received}};
    return QJsonDocument(body).toJson(QJsonDocument::Compact);
}

} // namespace

ScriptedResponse scriptedResponse(const FaultStep &step, const ReceivedRequest &request, qint64 number)
{
    const QDateTime now = QDateTime::currentDateTimeUtc();
    const QByteArray body = step.body ? *step.body : describeExchange(step.status, request, number);
    Headers headers = step.headersAt(now);
    headers.appendIfAbsent("Date", httpDate(now));
    if (mayHaveBody("GET", step.status)) {
        const bool looksLikeJson = body.startsWith('{') || body.startsWith('[');
        headers.appendIfAbsent("Content-Type",
                               looksLikeJson ? "application/json" : "text/plain; charset=utf-8");
        headers.appendIfAbsent("Content-Length", QByteArray::number(body.size()));
    }
    if (!request.keepAlive)
        headers.appendIfAbsent("Connection", "close");

    QByteArray head =
        "HTTP/1.1 " + QByteArray::number(step.status) + ' ' + reasonPhrase(step.status).toLatin1();
    for (const Header &header : headers)
        head += "\r\n" + header.name + ": " + header.value;
    return {head + "\r\n\r\n", mayHaveBody(request.method, step.status) ? body : QByteArray(),
            request.keepAlive && headers.value("Connection").value_or("").toLower() != "close"};
}

} // namespace redial
