#include "core/auth/token_answer.h"

#include "core/base/secrets.h"
#include "core/base/text.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace redial {
namespace {

constexpr qint64 LargestTokenAnswer = 256 << 10;

/// A little early, so that a token does not expire on its way.
QDateTime tokenExpiry(const QJsonValue &lifetime, const QDateTime &now)
{
    constexpr double LongestMargin = 30;
    constexpr double LongestLife = 1e9;
    // Some servers send the number as a string, and some send 0 for a token that lasts.
    const double seconds = std::min(lifetime.toVariant().toDouble(), LongestLife);
    return seconds > 0 ? now.addMSecs(qRound64(1000 * (seconds - std::min(seconds / 10, LongestMargin))))
                       : QDateTime();
}

QString whyNoToken(const Response &response, const QJsonObject &json, const QStringList &known)
{
    const QString answered = u"answered %1"_s.arg(describeStatus(response.status));
    if (const QString error = json[u"error"].toString(); !error.isEmpty())
        return u"%1 (%2)"_s.arg(answered,
                                describeOAuthError(error, json[u"error_description"].toString(), known));
    if (isErrorStatus(response.status))
        return answered;
    if (response.status >= 300)
        return answered + u"; a token request follows no redirect, so correct token-url"_s;
    if (response.body->size() > LargestTokenAnswer)
        return u"%1 with a body over the limit of %2"_s.arg(answered, describeSize(LargestTokenAnswer));
    if (json.isEmpty())
        return answered + u" with no JSON object; check token-url"_s;
    return u"%1 with no usable access_token; it sent %2"_s.arg(answered, excerpt(json.keys().join(u", ")));
}

} // namespace

TokenAnswer readTokenAnswer(const Response &response, const QStringList &known, const QDateTime &now)
{
    const QByteArray body = response.body->read(0, LargestTokenAnswer);
    const QJsonObject json = QJsonDocument::fromJson(body).object();
    TokenAnswer answer;
    for (auto member = json.begin(); member != json.end(); ++member) {
        if (member.key().endsWith(u"token", Qt::CaseInsensitive) || member.key().endsWith(u"secret"))
            answer.credentials.append(member->toString());
    }

    const QString access = json[u"access_token"].toString();
    const bool granted = response.status < 300;
    if (granted && !access.isEmpty() && firstControl(access) < 0) {
        answer.token = {access, json[u"refresh_token"].toString(), tokenExpiry(json[u"expires_in"], now)};
        return answer;
    }
    // A token may be anywhere in an answer that could not be understood.
    if (granted && !json.contains(u"error"))
        answer.credentials.append(QString::fromUtf8(body));
    answer.problem = whyNoToken(response, json, known);
    return answer;
}

QString describeOAuthError(const QString &error, const QString &description, const QStringList &known)
{
    Secrets secrets;
    for (const QString &value : known)
        secrets.add(value);
    return excerpt(secrets.masked(description.isEmpty() ? error : u"%1: %2"_s.arg(error, description)), 300);
}

} // namespace redial
