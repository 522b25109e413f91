#include "core/http/proxy_rules.h"

#include "core/base/text.h"
#include "core/http/url.h"
#include "core/peers/hosts.h"

#include <array>
#include <atomic>

namespace redial {
namespace {

std::atomic_bool &directFlagOf(quint16 port)
{
    static std::array<std::atomic_bool, 1 << 16> flags;
    return flags.at(port);
}

struct ProxyVariable {
    const char *name = nullptr;
    QString value;
};

ProxyVariable firstSetOf(std::initializer_list<const char *> names)
{
    for (const char *name : names) {
        if (const QString value = qEnvironmentVariable(name).trimmed(); !value.isEmpty())
            return {name, value};
    }
    return {};
}

ProxyRules::Choice readProxyChoice(const QString &text, const QString &subject)
{
    if (text.isEmpty())
        return std::optional<Proxy>();
    const Result<Proxy> proxy = Proxy::parse(text);
    if (!proxy)
        return std::unexpected(Diagnostic{subject + u' ' + proxy.error().message});
    return std::optional(*proxy);
}

std::shared_ptr<const ProxyRules> proxyRulesOfEnvironment()
{
    // HTTP_PROXY is left out, since a web server sets it from a request's Proxy header for the programs it
    // runs.
    const ProxyVariable http = firstSetOf({"http_proxy", "all_proxy", "ALL_PROXY"});
    const ProxyVariable https = firstSetOf({"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"});
    if (!http.name && !https.name)
        return nullptr;
    const auto read = [](const ProxyVariable &variable) {
        return readProxyChoice(variable.value, u"The proxy in "_s + QLatin1StringView(variable.name));
    };
    QString exceptions = firstSetOf({"no_proxy", "NO_PROXY"}).value.toLower();
    return std::make_shared<ProxyRules>(
        ProxyRules{read(http), read(https),
                   exceptions.replace(u',', u' ').simplified().split(u' ', Qt::SkipEmptyParts), true});
}

} // namespace

std::shared_ptr<const ProxyRules> ProxyRules::from(const QString &setting)
{
    const QString text = setting.trimmed();
    if (text.isEmpty())
        return proxyRulesOfEnvironment();
    if (sameWord(text, u"none"))
        return nullptr;
    const Choice choice = readProxyChoice(text, u"The proxy"_s);
    return std::make_shared<ProxyRules>(ProxyRules{choice, choice});
}

ProxyRules::Choice ProxyRules::choose(const QUrl &url) const
{
    const Choice &choice = isSecure(url) ? forHttps : forHttp;
    if (!fromEnvironment)
        return choice;
    const QString host = url.host(QUrl::FullyEncoded);
    // A proxy on another machine would ask its own loopback, which is never what was meant.
    const bool proxyIsHere = choice && *choice && isThisMachine((*choice)->host);
    const bool staysHere = isThisMachine(host) && (!proxyIsHere || directFlagOf(portOf(url)));
    return staysHere || isAmongHosts(host, exceptions) ? std::optional<Proxy>() : choice;
}

QStringList ProxyRules::secrets() const
{
    QStringList found;
    for (const Choice *choice : {&forHttp, &forHttps}) {
        if (!*choice || !**choice || !(**choice)->hasCredentials())
            continue;
        // A user name with no password is a token.
        const Proxy &proxy = ***choice;
        found.append(QString::fromUtf8(proxy.password.isEmpty() ? proxy.user : proxy.password));
        found.append(QString::fromLatin1(proxy.basicCredentials()).section(u' ', 1));
    }
    found.removeDuplicates();
    return found;
}

DirectPort::DirectPort(quint16 port) : m_port(port)
{
    directFlagOf(m_port) = true;
}

DirectPort::~DirectPort()
{
    directFlagOf(m_port) = false;
}

} // namespace redial
