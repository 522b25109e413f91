#include "core/http/response.h"

#include "core/base/names.h"

namespace redial {

bool mayHaveBody(QByteArrayView method, int status)
{
    return method != "HEAD" && status >= 200 && status != 204 && status != 304;
}

QString reasonPhrase(int status)
{
    static constexpr auto Phrases = std::to_array<Named<int>>({
        {101, u"Switching Protocols"},
        {102, u"Processing"},
        {103, u"Early Hints"},
        {200, u"OK"},
        {201, u"Created"},
        {202, u"Accepted"},
        {204, u"No Content"},
        {206, u"Partial Content"},
        {207, u"Multi-Status"},
        {301, u"Moved Permanently"},
        {302, u"Found"},
        {303, u"See Other"},
        {304, u"Not Modified"},
        {307, u"Temporary Redirect"},
        {308, u"Permanent Redirect"},
        {400, u"Bad Request"},
        {401, u"Unauthorized"},
        {402, u"Payment Required"},
        {403, u"Forbidden"},
        {404, u"Not Found"},
        {405, u"Method Not Allowed"},
        {406, u"Not Acceptable"},
        {407, u"Proxy Authentication Required"},
        {408, u"Request Timeout"},
        {409, u"Conflict"},
        {410, u"Gone"},
        {411, u"Length Required"},
        {412, u"Precondition Failed"},
        {413, u"Content Too Large"},
        {414, u"URI Too Long"},
        {415, u"Unsupported Media Type"},
        {416, u"Range Not Satisfiable"},
        {422, u"Unprocessable Content"},
        {423, u"Locked"},
        {425, u"Too Early"},
        {428, u"Precondition Required"},
        {429, u"Too Many Requests"},
        {431, u"Request Header Fields Too Large"},
        {500, u"Internal Server Error"},
        {501, u"Not Implemented"},
        {502, u"Bad Gateway"},
        {503, u"Service Unavailable"},
        {504, u"Gateway Timeout"},
        {505, u"HTTP Version Not Supported"},
        {507, u"Insufficient Storage"},
    });
    return nameOf(Phrases, status);
}

QString describeStatus(int status)
{
    return u"%1 %2"_s.arg(QString::number(status), reasonPhrase(status)).trimmed();
}

} // namespace redial
