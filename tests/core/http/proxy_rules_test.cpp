#include "core/http/proxy_rules.h"
#include "core/http/request_spec.h"
#include "tests/support/suite.h"

namespace redial {

class ProxyRulesTest : public QObject
{
    Q_OBJECT

    /// The proxy's address, "direct", or the problem.
    static QString routeOf(const RequestSpec &spec)
    {
        const Result<Request, RequestProblem> request = prepareRequest(spec);
        if (!request)
            return request.error().diagnostic.message;
        const std::optional<Proxy> proxy =
            request->proxies ? *request->proxies->choose(request->url) : std::nullopt;
        return proxy ? proxy->address() : "direct";
    }

private slots:
    void cleanup() { test::forgetProxyVariables(); }

    void readsASetting_data()
    {
        QTest::addColumn<QString>("setting");
        QTest::addColumn<QString>("route");
        const auto row = [](const char *setting, const char *route) {
            QTest::newRow(setting) << setting << route;
        };
        row("p", "http://p:1080");
        row(" HTTP://P:3128/ ", "http://p:3128");
        row("ann@p:1", "http://p:1");
        row("socks5h://ann:1/2#3@4@[::1]:9", "socks5h://[::1]:9");
        row("None", "direct");
        row("https://ann:canary@p", "The proxy has the scheme https; use http://, socks5:// or socks5h://");
        for (const char *bad : {"http://ann:canary", "http://ann:canary@", "p:0", "p:70000", "a b"})
            row(bad, "The proxy has no valid host and port; write it as http://proxy.example:3128");
    }

    void readsASetting()
    {
        QFETCH(QString, setting);
        QFETCH(QString, route);
        qputenv("http_proxy", "other");
        qputenv("no_proxy", "*");
        QCOMPARE(routeOf({.url = "http://localhost/", .proxy = setting}), route);
    }

    void readsTheEnvironment_data()
    {
        QTest::addColumn<QByteArray>("variables");
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("route");
        const auto row = [](const char *variables, const char *url, const char *route) {
            QTest::addRow("%s %s", variables, url) << QByteArray(variables) << url << route;
        };
        row("http_proxy=p:1", "http://h", "http://p:1");
        row("http_proxy=p:1", "https://h", "direct");
        row("HTTP_PROXY=p:1", "http://h", "direct");
        row("HTTPS_PROXY=p:1;all_proxy=p:2", "https://h", "http://p:1");
        row("HTTPS_PROXY=p:1;https_proxy=p:2", "https://h", "http://p:2");
        row("http_proxy=;ALL_PROXY=socks5://p", "http://h", "socks5://p:1080");
        row("all_proxy=p:1;NO_PROXY=*", "http://h", "direct");
        row("all_proxy=p:1;no_proxy=x, .Example.com", "http://example.com", "direct");
        row("all_proxy=p:1;no_proxy=example.com", "http://a.b.example.com.:81", "direct");
        row("all_proxy=p:1;no_proxy=example.com,.", "http://notexample.com", "http://p:1");
        row("all_proxy=p:1;no_proxy=192.0.2.0/24", "http://192.0.2.9", "direct");
        row("all_proxy=p:1;no_proxy=192.0.2.0/29,2.9,x/y", "http://192.0.2.9", "http://p:1");
        row("all_proxy=p:1;no_proxy=2001:db8:0::1", "http://[2001:db8::1]", "direct");
        row("all_proxy=p:1", "http://localhost", "direct");
        row("all_proxy=p:1", "http://[::1]", "direct");
        row("all_proxy=localhost:1", "http://127.0.0.1", "http://localhost:1");
        row("https_proxy=ftp://p", "http://h", "direct");
        row("https_proxy=ftp://p", "https://h",
            "The proxy in https_proxy has the scheme ftp; use http://, socks5:// or socks5h://");
    }

    void readsTheEnvironment()
    {
        QFETCH(QByteArray, variables);
        QFETCH(QString, url);
        QFETCH(QString, route);
        for (const QByteArray &variable : variables.split(';'))
            qputenv(variable.split('=').first().constData(), variable.split('=').last());
        QCOMPARE(routeOf({.url = url}), route);
    }

    void listsCredentialsForMasking()
    {
        const Request request =
            *prepareRequest({.url = "http://h", .keyPassword = "key", .proxy = "u:p%40%x@p"});
        QCOMPARE(request.connectionSecrets, QStringList({"p@%x", "dTpwQCV4", "key"}));
    }
};

REDIAL_TEST(ProxyRulesTest)

} // namespace redial

#include "proxy_rules_test.moc"
