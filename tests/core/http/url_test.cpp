#include "core/http/url.h"
#include "tests/core/base/mistakes.h"
#include "tests/support/suite.h"

namespace redial {

class UrlTest : public QObject
{
    Q_OBJECT

private slots:
    void givesWhatIsSent_data()
    {
        for (const char *column : {"typed", "host", "target"})
            QTest::addColumn<QString>(column);
        const auto row = [](const char *typed, const char *host, const char *target) {
            QTest::newRow(typed) << typed << host << target;
        };
        row(" HTTPS://Api.Test ", "api.test", "/");
        row("http://h/?q=red fox", "h", "/?q=red%20fox");
        row("http://h/?q=red%20fox", "h", "/?q=red%20fox");
        row("http://h/?x=100%&y=%20", "h", "/?x=100%25&y=%20");
        row("http://h?a=1+2&b=%2B%26%3D&c", "h", "/?a=1+2&b=%2B%26%3D&c");
        row("http://h/?f[a]=1", "h", "/?f[a]=1");
        row("http://h/?j={\"a\":1}", "h", "/?j=%7B%22a%22:1%7D");
        row("http://h/a%2Fb/é#part", "h", "/a%2Fb/%C3%A9");
        row("http://h/%FF?b=%FF", "h", "/%FF?b=%FF");
        row("http://h/a/./b/../c/", "h", "/a/c/");
        row("http://h/../a", "h", "/a");
        row("http://h/a/b/..", "h", "/a/");
        row("http://h//a//b", "h", "//a//b");
        row("http://h/a//../b", "h", "/a/b");
        row("http://h/a%25b%3F%23/..c", "h", "/a%25b%3F%23/..c");
        row("http://h/a?", "h", "/a?");
        row("http://bücher.test/", "xn--bcher-kva.test", "/");
        row("http://u:p@my_host:81/", "my_host:81", "/");
        row("localhost:8080/?to=http://h", "localhost:8080", "/?to=http://h");
        row("[::1]:8080", "[::1]:8080", "/");
    }
    void givesWhatIsSent()
    {
        QFETCH(QString, typed);
        const Result<QUrl> url = parseUrl(typed);
        QVERIFY2(url, qPrintable(url ? QString() : url.error().message));
        QTEST(QString::fromLatin1(hostField(*url)), "host");
        QTEST(QString::fromLatin1(requestTarget(*url)), "target");
    }

    void mistakesNameTheFix_data()
    {
        test::addMistakeColumns();
        const auto row = test::addMistake;
        row(" ", "is empty; enter one such as https://example.com/path");
        row("«»api.test/path", "needs to start with https:// or http://");
        row("«»localhost.api.test", "needs to start with https:// or http://");
        row("ftp://h/", "has the scheme ftp; use http:// or https://");
        row("http:///path", "has no host; write it as https://example.com/path");
        row("http://h:0/", "has port 0; use a port from 1 to 65535");
        row("http://u:secret@h:99999/", "is not valid: Invalid port or port number out of range");
        row(" http://h/a«\n»b", "has a line break or control character at column 12; remove it");
    }
    void mistakesNameTheFix() { test::compareMistake(parseUrl); }

    void resolvesALocation()
    {
        const auto resolved = [](const QByteArray &location) {
            const Result<QUrl> url = resolveLocation(QUrl("https://h/a/b?q=1"), location);
            return url ? url->toString(QUrl::FullyEncoded) : u"refused"_s;
        };
        QCOMPARE(resolved("c"), "https://h/a/c");
        QCOMPARE(resolved("../c d#part"), "https://h/c%20d");
        QCOMPARE(resolved("/a%2Fb//c?to=https%3A%2F%2Fh"), "https://h/a%2Fb//c?to=https%3A%2F%2Fh");
        QCOMPARE(resolved("?q=2"), "https://h/a/b?q=2");
        QCOMPARE(resolved("//u:p@other"), "https://other/");
        QCOMPARE(resolved("ftp://h/"), "refused");
        QCOMPARE(resolved("http://h:port/"), "refused");
    }

    void anOriginIsSchemeHostAndPort()
    {
        const QUrl url("https://h/a");
        QVERIFY(sameOrigin(url, QUrl("https://H:443/b")));
        for (const QUrl &other : {QUrl("http://h:443/"), QUrl("https://h:444/"), QUrl("https://sub.h/")})
            QVERIFY(!sameOrigin(url, other));
    }
};

REDIAL_TEST(UrlTest)

} // namespace redial

#include "url_test.moc"
