#include "core/auth/cookie_keeper.h"
#include "tests/core/auth/auth_runs.h"
#include "tests/core/base/scratch_folder.h"
#include "tests/support/suite.h"

#include <QSignalSpy>

namespace redial {
namespace {

void setJarCookie(CookieJar &jar, const QString &url, const QByteArray &line)
{
    jar.receive(QUrl(url), {{"Set-Cookie", line}});
}

QByteArray jarCookiesFor(const CookieJar &jar, const QString &url)
{
    QByteArrayList names;
    for (const QNetworkCookie &cookie : jar.cookiesFor(QUrl(url)))
        names.append(cookie.name());
    return names.join(' ');
}

} // namespace

class CookieJarTest : public QObject
{
    Q_OBJECT

    using Reply = test::RawReply;

private slots:
    void runsShareTheCookiesOfEveryHopAndAttempt()
    {
        const test::RawServer server(
            {Reply::whole(503,
                          "Set-Cookie: a=1; Expires=Wed, 21 Oct 2099 07:28:00 GMT\r\nSet-Cookie: b=2\r\n"),
             Reply::whole(302, "Location: /\r\nSet-Cookie: c=3; Secure\r\n"),
             Reply::whole(200, "Set-Cookie: b=; Max-Age=0\r\n")});
        const auto jar = std::make_shared<CookieJar>();
        test::runToEnd(test::requestTo(server.url()), "fixed delay=0", {.cookies = jar});
        test::runToEnd(test::requestTo(server.url()), "none", {.cookies = jar});
        test::runToEnd(test::requestTo(server.url()));
        QCOMPARE(test::valuesSeen(server, "Cookie"),
                 QByteArrayList({"", "a=1; b=2", "a=1; b=2; c=3", "a=1; c=3", ""}));
    }

    void aTypedCookieWinsUntilTheServerSetsIt()
    {
        const test::RawServer server(
            {Reply::whole(302, "Location: /\r\nSet-Cookie: id=new\r\n"), Reply::whole(200)});
        const auto jar = std::make_shared<CookieJar>();
        setJarCookie(*jar, server.url(), "id=old");
        setJarCookie(*jar, server.url(), "kept=1");
        test::runToEnd(test::requestTo(server.url(), "GET", {{"Cookie", "id=typed; own=1"}}), "none",
                       {.cookies = jar});
        QCOMPARE(test::valuesSeen(server, "Cookie"),
                 QByteArrayList({"id=typed; own=1; kept=1", "own=1; kept=1; id=new"}));
    }

    void keepsCookiesToTheirScope()
    {
        CookieJar jar;
        for (const char *line : {"host=1", "wide=1; Domain=example.com; Path=/", "safe=1; Secure",
                                 "foreign=1; Domain=example.org", "suffix=1; Domain=com", "bad=\x01"})
            setJarCookie(jar, "https://api.example.com/v1/login", line);
        QCOMPARE(jarCookiesFor(jar, "https://api.example.com/v1/x"), "host safe wide");
        QCOMPARE(jarCookiesFor(jar, "http://api.example.com/v1"), "host wide");
        QCOMPARE(jarCookiesFor(jar, "https://api.example.com"), "wide");
        QCOMPARE(jarCookiesFor(jar, "https://x.api.example.com/v1/x"), "wide");
        QCOMPARE(jarCookiesFor(jar, "https://api.example.com/v10"), "wide");
        QCOMPARE(jar.all().size(), 3);
    }

    void isBounded()
    {
        CookieJar jar;
        setJarCookie(jar, "http://quiet.example/", "mine=1");
        setJarCookie(jar, "http://quiet.example/", "long=" + QByteArray(CookieJar::LongestLine, 'x'));
        for (int number = 0; number <= CookieJar::MostForDomain; ++number)
            setJarCookie(jar, "http://noisy.example/", 'c' + QByteArray::number(number) + "=1");
        QCOMPARE(jarCookiesFor(jar, "http://quiet.example/"), "mine");
        QCOMPARE(jarCookiesFor(jar, "http://noisy.example/").left(6), "c1 c2 ");

        Headers many;
        for (int number = 0; number < 100; ++number)
            many.append("Set-Cookie", 'c' + QByteArray::number(number) + "=1");
        for (int host = 0; host < 30; ++host)
            jar.receive(QUrl(u"http://h%1.example/"_s.arg(host)), many);
        QCOMPARE(jar.all().size(), CookieJar::MostCookies);
        QCOMPARE(jarCookiesFor(jar, "http://quiet.example/"), "");
    }

    void survivesARestartInAFileOfItsOwner()
    {
        const test::ScratchFolder folder;
        const QString path = folder.filePath("cookies.json");
        CookieJar jar;
        QCOMPARE(jar.load(path), std::nullopt);
        const QSignalSpy changes(&jar, &CookieJar::changed);
        setJarCookie(jar, "https://a.example.com/x/y", "host=\"caf\xc3\xa9 \xff\"; HttpOnly");
        setJarCookie(jar, "https://a.example.com/",
                     "wide=1; Domain=example.com; Secure; Expires=Wed, 21 Oct 2099 07:28:00 GMT");
        jar.receive(QUrl("https://a.example.com/"), {{"Date", "today"}});
        QCOMPARE(changes.size(), 2);
        QCOMPARE(jar.save(path), std::nullopt);
        QVERIFY(!QFile::permissions(path).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));

        CookieJar next;
        QCOMPARE(next.load(path), std::nullopt);
        QCOMPARE(next.all(), jar.all());
        QVERIFY(next.all().first().isHttpOnly());
        QCOMPARE(jarCookiesFor(next, "https://b.a.example.com/x/y"), "wide");
        QVERIFY(jar.save(folder.filePath("missing/cookies.json")).value_or("").startsWith("cannot write"));
    }

    void aKeeperSavesChangesAndTellsOfTrouble()
    {
        const test::ScratchFolder folder;
        const QString path = folder.filePath("new/cookies.json");
        const auto jar = std::make_shared<CookieJar>();
        {
            const CookieKeeper keeper(jar, path);
            setJarCookie(*jar, "http://a.example/", "soon=1");
            QVERIFY(test::eventually([&path] { return QFile::exists(path); }));
            setJarCookie(*jar, "http://a.example/", "last=1");
        }
        const auto next = std::make_shared<CookieJar>();
        const CookieKeeper keeper(next, path);
        QCOMPARE(jarCookiesFor(*next, "http://a.example/"), "soon last");

        const CookieKeeper blocked(jar, path + u"/below-a-file"_s);
        QSignalSpy failures(&blocked, &CookieKeeper::failed);
        jar->clear();
        QVERIFY(test::eventually([&failures] { return !failures.isEmpty(); }));
        QVERIFY(failures[0][0].toString().startsWith("The cookies were not saved: cannot write"));
    }

    void setsAsideFilesOfNoUse()
    {
        const test::ScratchFolder folder;
        const QList<QByteArray> contents{"{\"version\": 1, \"cook", "{\"version\": 1, \"cookies\": [7]}",
                                         "{\"version\": 2}"};
        CookieJar jar;
        QStringList messages;
        for (const QByteArray &content : contents)
            messages.append(jar.load(folder.add("c", content)).value_or(""));
        QVERIFY(messages[0].contains("is damaged") && messages[0].contains(folder.filePath("c.damaged")));
        QVERIFY(messages[2].contains("newer version"));
        QVERIFY(!QFile::exists(folder.filePath("c")));
        QCOMPARE(test::bytesOfFile(folder.filePath("c.damaged")), contents[0]);
        QCOMPARE(test::bytesOfFile(folder.filePath("c.damaged-2")), contents[1]);
        QCOMPARE(test::bytesOfFile(folder.filePath("c.damaged-3")), contents[2]);
    }
};

REDIAL_TEST(CookieJarTest)

} // namespace redial

#include "cookie_jar_test.moc"
