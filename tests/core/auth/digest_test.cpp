#include "core/auth/digest_challenge.h"
#include "core/run/hop_summary.h"
#include "tests/core/auth/auth_runs.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace redial {
namespace {

test::RawReply digestChallengeReply(const QByteArray &parameters)
{
    return test::RawReply::whole(401, "WWW-Authenticate: Digest realm=\"r\", " + parameters + "\r\n");
}

QByteArray digestFieldOf(const QByteArray &header, const QString &name)
{
    return QRegularExpression(u" %1=\"?([^\",]*)"_s.arg(name))
        .match(QString::fromUtf8(header))
        .captured(1)
        .toUtf8();
}

} // namespace

class DigestTest : public QObject
{
    Q_OBJECT

    using Reply = test::RawReply;
    const QString m_auth = "digest user=ann password=pw";

private slots:
    void hashesWithSha512t256()
    {
        const auto hashOf = [](qsizetype size) {
            return hexHash(HashKind::Sha512t256, QByteArray(size, 'a'));
        };
        QCOMPARE(hashOf(0), "c672b8d1ef56ed28ab87c3622c5114069bdd3ad7b8f9737498d0c01ecef0967a");
        QCOMPARE(hashOf(111), "0239e429f98d0ed61ee8e2a7c30afe98c1c3a80ce5dff62a107e9c538f7632ce");
        QCOMPARE(hashOf(112), "9216b5303edb66504570bee90e48ea5beaa5e9fe9f760bbd3e0460559fc005f6");
        QCOMPARE(hashOf(128), "b88f97e274f9c1d49f181c8cbd01a9c74930ad055a46ac4499a1d601f1c80bf2");
        QCOMPARE(hashOf(1000), "40eb4a70d4d69815407a9e272f0101cd67e3d11262a4a0bfc087712749c7fb53");
    }

    // The first two are in RFC 7616, section 3.9.1. The rest are its formulas, worked with Python's hashlib.
    void answersTheRfcExample_data()
    {
        QTest::addColumn<QByteArray>("parameters");
        QTest::addColumn<QByteArray>("response");
        const auto add = [](const QByteArray &parameters, const QByteArray &response) {
            QTest::newRow(parameters.constData()) << parameters << response;
        };
        add("qop=\"auth, auth-int\", algorithm=MD5", "8ca523f5e9506fed4657c9700eebdbec");
        add("qop=\"auth, auth-int\", algorithm=SHA-256",
            "753927fa0e85d155564e2e272a28d1802ca10daf4496794697cf8db5856cb6c1");
        add("QOP = auth,algorithm=\"md5-sess\"", "e783283f46242139c486a698fec7211d");
        add("qop=\"auth-int\"", "48c714c22bf2de91967196b0d055e13e");
        add("stale=false", "7b2cc3b30e75b4777ea31027084363fd");
    }
    void answersTheRfcExample()
    {
        QFETCH(QByteArray, parameters);
        QFETCH(QByteArray, response);
        const Result<DigestChallenge> challenge = DigestChallenge::choose(
            "Negotiate YQ==, Basic realm=\"a, Digest b\", Digest nonce=1, algorithm=SHA-1, Digest "
            "realm=\"http-auth@example.org\", "
            "nonce=\"7ypf/xlj9XXwfDPEoM4URrv/xwf94BcCAzFZH4GiTo0v\", opaque=\"o\\\"\", "
            + parameters);
        QVERIFY(challenge);
        const QByteArray answer = challenge->answer({"Mufasa", "Circle of Life", "GET", "/dir/index.html",
                                                     "f2/wE4q74E6zIJEtWaHKaf5wv/H5QzzpXusqGemxURZJ", 1,
                                                     hexHash(HashKind::Md5, "payload")});
        QCOMPARE(digestFieldOf(answer, "response"), response);
        QVERIFY(answer.endsWith("opaque=\"o\\\"\""));
        QCOMPARE(answer.contains("nc=00000001"), !challenge->qop.isEmpty());
    }

    // Section 3.9.2, with the values of erratum 4897.
    void answersForAUserWhoseNameIsNotAscii()
    {
        const QByteArray offered = "Digest realm=\"api@example.org\", qop=\"auth\", algorithm=SHA-512-256, "
                                   "nonce=\"5TsQWLVdgBdmrQ0XsxbDODV+57QdFR34I9HAbC/RVvkK\", charset=UTF-8";
        const DigestInput input{"Jäsøn Doe", "Secret, or not?", "GET", "/doe.json",
                                "NTg6RKcb9boFIAS3KrFK9BGeh+iDa/sm6jUMp2wds69v"};
        const QByteArray hashed = DigestChallenge::choose(offered + ", userhash=true")->answer(input);
        QCOMPARE(digestFieldOf(hashed, "username"),
                 "793263caabb707a56211940d90411ea4a575adeccb7e360aeb624ed06ece9b0b");
        QCOMPARE(digestFieldOf(hashed, "response"),
                 "3798d4131c277846293534c3edc11bd8a5e4cdcbff78b05db9d95eeb1cec68a5");
        QVERIFY(hashed.endsWith("userhash=true"));
        QVERIFY(DigestChallenge::choose(offered)->answer(input).startsWith(
            "Digest username*=UTF-8''J%C3%A4s%C3%B8n%20Doe,"));
    }

    void showsTheChallengeAndTheAnswer_data()
    {
        QTest::addColumn<test::Scheme>("scheme");
        QTest::newRow("http") << test::Scheme::Http;
        QTest::newRow("https") << test::Scheme::Https;
    }
    void showsTheChallengeAndTheAnswer()
    {
        QFETCH(test::Scheme, scheme);
        const QByteArray offered = "nonce=\"n\", qop=\"auth-int\", algorithm=SHA-256";
        const test::RawServer server(
            {digestChallengeReply(offered + "\r\nSet-Cookie: node=4"), Reply::whole(201)}, scheme);
        const RunRecord record = test::runWithAuth(test::requestTo(server.url("/a?b=c"), "POST"), m_auth);
        QVERIFY(record.succeeded());
        QCOMPARE(test::hopsOf(record), "attempt:401 challenge:201");
        QCOMPARE(server.requests().size(), 2);
        QCOMPARE(server.requests()[1].body, "payload");
        QCOMPARE(test::valuesSeen(server, "Cookie"), QByteArrayList({"", "node=4"}));
        const QByteArray sent = test::valuesSeen(server)[1];
        QCOMPARE(sent, DigestChallenge::choose("Digest realm=r, " + offered)
                           ->answer({"ann", "pw", "POST", "/a?b=c", digestFieldOf(sent, "cnonce"), 1,
                                     hexHash(HashKind::Sha256, "payload")}));

        QCOMPARE(detourLabel(*record.find(1)), u"401 → 201"_s);
        QCOMPARE(describeHops(*record.find(1)).last(),
                 u"Again, to answer the Digest challenge: POST %1 → 201"_s.arg(server.url("/a")));
        QCOMPARE(summarize(record).detail, "The answer came after 1 Digest challenge");
    }

    void countsUsesOfANonceAndRenewsAStaleOne()
    {
        const test::RawServer server({digestChallengeReply("nonce=a, qop=auth"), Reply::whole(503),
                                      digestChallengeReply("nonce=b, qop=auth, stale=TRUE"),
                                      Reply::whole(200)});
        const RunRecord record =
            test::runWithAuth(test::requestTo(server.url()), m_auth, "fixed attempts=2 delay=0");
        QCOMPARE(test::hopsOf(record), "attempt:401 challenge:503 | attempt:401 stale-nonce:200");
        QByteArrayList uses;
        for (const QByteArray &value : test::valuesSeen(server))
            uses.append(digestFieldOf(value, "nonce") + digestFieldOf(value, "nc"));
        QCOMPARE(uses, QByteArrayList({"", "a00000001", "a00000002", "b00000001"}));
    }

    void saysWhyItGivesUp_data()
    {
        QTest::addColumn<QByteArray>("header");
        QTest::addColumn<int>("requests");
        QTest::addColumn<QString>("problem");
        const auto add = [](const QByteArray &offered, int requests, const char *problem) {
            QTest::newRow(problem) << QByteArray("WWW-Authenticate: " + offered + "\r\n") << requests
                                   << problem;
        };
        add("Digest realm=r, nonce=1", 2, "the server rejected the user or password");
        add("Digest realm=r, nonce=1, stale=true", 3, "the server called its new nonce stale too");
        add("Basic realm=r", 1, "the server asks for Basic, not Digest");
        add("Digest realm=r", 1, "the server's Digest challenge is malformed");
        add("Digest nonce=1, algorithm=SHA-1", 1,
            "the server asks for Digest with SHA-1, which Redial does not know");
        add("", 1, "the server sent no Digest challenge to answer");
    }
    void saysWhyItGivesUp()
    {
        QFETCH(QByteArray, header);
        QFETCH(int, requests);
        QFETCH(QString, problem);
        const test::RawServer server({Reply::whole(401, header)});
        const RunRecord record = test::runWithAuth(test::requestTo(server.url()), m_auth);
        QCOMPARE(test::outcomesOf(record), "401");
        QCOMPARE(test::lastProblemOf(record), problem);
        QCOMPARE(server.requests().size(), requests);
        QCOMPARE(record.find(1)->details->hops.size(), requests);
    }

    void leavesAnotherOriginsChallengeUnanswered()
    {
        const test::RawServer other({digestChallengeReply("nonce=b")});
        const test::RawServer server({digestChallengeReply("nonce=a"), test::redirectReply(other.url())});
        const RunRecord record = test::runWithAuth(test::requestTo(server.url()), m_auth);
        QCOMPARE(test::hopsOf(record), "attempt:401 challenge:302 redirect:401");
        QCOMPARE(test::valuesSeen(other), QByteArrayList{""});
    }
};

REDIAL_TEST(DigestTest)

} // namespace redial

#include "digest_test.moc"
