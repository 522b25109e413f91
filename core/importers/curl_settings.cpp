#include "core/importers/curl_settings.h"

#include "core/retry/policy_text.h"

#include <QRegularExpression>

namespace redial {
namespace {

std::optional<AuthSpec> curlAuth(CurlTransfer &transfer)
{
    const std::optional<QByteArray> user = transfer.value("user");
    const std::optional<QByteArray> aws = transfer.value("aws-sigv4");
    const bool isDigest = transfer.flag("digest");
    transfer.flag("basic");
    if (const std::optional<QByteArray> token = transfer.value("oauth2-bearer")) {
        if (user)
            transfer.note(u"--user was left out, since the bearer token takes its place"_s);
        return AuthSpec{AuthKind::Bearer, {{u"token"_s, wordText(*token, Braces::AreVariables)}}};
    }
    if (!user || hasWholeLogin(transfer))
        return std::nullopt;

    const QString pair = wordText(*user, Braces::AreVariables);
    const QString name = pair.section(u':', 0, 0);
    QString password = pair.section(u':', 1);
    if (!pair.contains(u':')) {
        transfer.note(u"curl would ask for the password; give it as the variable password"_s);
        password = u"{{password}}"_s;
    }
    if (!aws)
        return AuthSpec{isDigest ? AuthKind::Digest : AuthKind::Basic,
                        {{u"user"_s, name}, {u"password"_s, password}}};
    const QStringList scope = wordText(*aws).split(u':');
    return AuthSpec{AuthKind::AwsV4,
                    {{u"access-key"_s, name},
                     {u"secret-key"_s, password},
                     {u"region"_s, scope.value(2)},
                     {u"service"_s, scope.value(3)}}};
}

QString curlProxy(CurlTransfer &transfer)
{
    const QList<CurlOption> proxies = transfer.all({"proxy", "socks5", "socks5-hostname"});
    if (proxies.isEmpty())
        return {};
    QString url = wordText(proxies.last().value);
    if (url.isEmpty())
        return u"none"_s;
    if (!url.contains(u"://") && !url.startsWith(u"{{"))
        url.prepend(proxies.last().name == "proxy" ? u"http://" : u"socks5://");
    static const QRegularExpression usable(uR"(^(http://|socks5h?://|\{\{))"_s);
    if (!url.contains(usable))
        transfer.note(u"the request cannot be sent until its proxy is an http:// or socks5:// one"_s);
    const std::optional<QByteArray> user = url.contains(u"://") ? transfer.value("proxy-user") : std::nullopt;
    if (user) {
        const QByteArray kept = ':' + VariableOpens.toByteArray() + VariableCloses.toByteArray();
        url.insert(url.indexOf(u"://") + 3, wordText(user->toPercentEncoding(kept)) + u'@');
    }
    return url;
}

void readCurlTls(CurlTransfer &transfer, Settings &settings)
{
    if (transfer.flag("insecure"))
        settings.verifyTls = false;
    if (const std::optional<QByteArray> authorities = transfer.value("cacert"))
        settings.authoritiesPath = transfer.file(*authorities);
    if (const std::optional<QByteArray> key = transfer.value("key"))
        settings.keyPath = transfer.file(*key);
    settings.keyPassword = wordText(transfer.value("pass").value_or(""));
    if (const std::optional<QByteArray> certificate = transfer.value("cert")) {
        // Past a drive's letter.
        const qsizetype colon = certificate->indexOf(':', 2);
        settings.certificatePath = transfer.file(colon < 0 ? *certificate : certificate->first(colon));
        if (colon >= 0)
            settings.keyPassword = wordText(certificate->sliced(colon + 1));
    }
}

/// Empty for 0, which is curl's way to say that there is none.
QString curlNumber(CurlTransfer &transfer, const QByteArray &name)
{
    const QString text = wordText(transfer.value(name).value_or("0"));
    const std::optional<double> number = parseDecimal(text);
    if (!number && !text.startsWith(u"{{"))
        transfer.note(u"--%1 is not a number, and was left out"_s.arg(QLatin1StringView(name)));
    if (number)
        return *number > 0 ? decimalText(*number) : QString();
    return text.startsWith(u"{{") ? text : QString();
}

QString curlTriggers(CurlTransfer &transfer)
{
    const bool failsOnStatus = transfer.flag("fail") || transfer.flag("fail-with-body");
    const QString usual = parsePolicy(u"curl"_s)->on.text();
    const bool retriesRefusals = transfer.flag("retry-connrefused");
    if (transfer.flag("retry-all-errors"))
        return Triggers::parse(
                   {u"%1,reset,truncated,refused,dns,tls%2"_s.arg(usual, failsOnStatus ? u",4xx,5xx" : u"")})
            ->text();
    return retriesRefusals ? usual + u",refused"_s : QString();
}

QString curlPolicy(CurlTransfer &transfer)
{
    const QString retries = curlNumber(transfer, "retry");
    const QString delay = curlNumber(transfer, "retry-delay");
    const QString window = curlNumber(transfer, "retry-max-time");
    const QString timeout = curlNumber(transfer, "max-time");
    const QString triggers = curlTriggers(transfer);
    QStringList words;
    if (!retries.isEmpty()) {
        words << u"curl"_s << u"retries="_s + retries;
        if (!delay.isEmpty())
            words << u"delay=%1s factor=1"_s.arg(delay);
        if (!window.isEmpty())
            words << u"for=%1s"_s.arg(window);
        if (!triggers.isEmpty())
            words << u"on="_s + triggers;
    } else if (transfer.value("retry")) {
        words << u"none"_s;
    }
    if (!timeout.isEmpty())
        words << (words.isEmpty() ? u"exponential timeout=%1s"_s : u"timeout=%1s"_s).arg(timeout);

    const QString text = words.join(u' ');
    const Result<Policy> policy = parsePolicy(text.isEmpty() || text.contains(u"{{") ? u"none"_s : text);
    if (!policy)
        transfer.note(u"its retry and timeout options were left out: "_s + policy.error().message);
    return policy ? text : QString();
}

} // namespace

bool hasWholeLogin(CurlTransfer &transfer)
{
    const QByteArray user = transfer.value("user").value_or("");
    const bool isBasic = !transfer.flag("digest") && !transfer.value("aws-sigv4");
    return isBasic && !user.contains(':') && user.startsWith(VariableOpens) && user.endsWith(VariableCloses);
}

Settings curlSettings(CurlTransfer &transfer)
{
    Settings settings{.retry = curlPolicy(transfer), .auth = curlAuth(transfer)};
    if (transfer.flag("location-trusted"))
        transfer.note(u"--location-trusted became --location: credentials do not go to another origin"_s);
    else if (!transfer.flag("location") && !transfer.flag("follow"))
        settings.followRedirects = false;
    transfer.flag("location");
    readCurlTls(transfer, settings);
    settings.proxy = curlProxy(transfer);
    return settings;
}

} // namespace redial
