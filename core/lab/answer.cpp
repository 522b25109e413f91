#include "core/lab/answer.h"

#include "core/base/text.h"
#include "core/http/http_date.h"
#include "core/http/response.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QStringBuilder>

namespace redial {
namespace {

QByteArray compactJson(const QJsonObject &object)
{
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

/// Formatting a date takes longer than all the rest of an answer.
const QByteArray &currentDate()
{
    thread_local std::pair<qint64, QByteArray> formatted;
    if (const qint64 now = QDateTime::currentSecsSinceEpoch(); now != formatted.first)
        formatted = {now, httpDate(QDateTime::fromSecsSinceEpoch(now))};
    return formatted.second;
}

} // namespace

Answer Answer::because(int status, const QString &reason)
{
    return {status, {}, compactJson({{"status", status}, {"message", reason}})};
}

QByteArray describeExchange(int status, const ReceivedRequest &request, qint64 number)
{
    // Nearly every answer has this body, and a document would halve the server's speed. What is left of a
    // target once it is encoded needs no escape, and its own escapes stay as they came.
    return R"({"message":")" % reasonPhrase(status).toLatin1() % R"(","request":{"body_bytes":)"
           % QByteArray::number(request.bodySize) % R"(,"method":")" % request.method % R"(","number":)"
           % QByteArray::number(number) % R"(,"target":")"
           % request.target.toPercentEncoding("!#$&'()*+,/:;<=>?@[]^`{|}").replace("%25", "%")
           % R"("},"status":)" % QByteArray::number(status) % '}';
}

QByteArray echoOf(const ReceivedRequest &request)
{
    QJsonObject headers;
    for (const Header &header : request.headers.joined())
        headers.insert(QString::fromLatin1(header.name).toLower(), QString::fromUtf8(header.value));
    const bool isText = request.body.isValidUtf8();
    return compactJson({{"method", QString::fromLatin1(request.method)},
                        {"target", QString::fromUtf8(request.target)},
                        {"headers", headers},
                        {"body", QString::fromUtf8(isText ? request.body : request.body.toBase64())},
                        {"body_encoding", isText ? u"utf-8"_s : u"base64"_s},
                        {"body_bytes", request.bodySize}});
}

void completeHeaders(Answer &answer)
{
    answer.headers.appendIfAbsent("Date"_ba, currentDate());
    if (!mayHaveBody("GET", answer.status))
        return;
    const bool looksLikeJson = answer.body.startsWith('{') || answer.body.startsWith('[');
    answer.headers.appendIfAbsent("Content-Type"_ba,
                                  looksLikeJson ? "application/json"_ba : "text/plain; charset=utf-8"_ba);
    answer.headers.appendIfAbsent("Content-Length"_ba, QByteArray::number(answer.body.size()));
}

QByteArray headOf(const Answer &answer)
{
    QByteArray head;
    head.reserve(512);
    head += "HTTP/1.1 " % QByteArray::number(answer.status) % ' ' % reasonPhrase(answer.status).toLatin1()
            % "\r\n";
    for (const Header &header : answer.headers)
        head += header.name % ": " % header.value % "\r\n";
    head += "\r\n";
    return head;
}

} // namespace redial
