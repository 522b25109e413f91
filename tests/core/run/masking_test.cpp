#include "core/run/guard_set.h"
#include "core/run/masking.h"
#include "core/run/report.h"
#include "tests/support/raw_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

#include <QBuffer>

namespace redial {
namespace {

Secrets onlySecret(const QString &value)
{
    Secrets secrets;
    secrets.add(value);
    return secrets;
}

QByteArray everythingIn(const RunRecord &record)
{
    QBuffer text;
    text.open(QIODevice::WriteOnly);
    if (!writeJsonReport(text, record))
        qFatal("cannot write the report");
    for (const Attempt &attempt : record.attempts()) {
        text.write(attempt.details->credentials.join(u' ').toUtf8());
        for (const Hop &hop : attempt.details->hops) {
            text.write(hop.request.url.toEncoded() + test::linesOf(hop.request.headers).join('\n')
                       + hop.request.connectionSecrets.join(u' ').toUtf8());
            for (const RequestBody::Piece &piece : hop.request.body.pieces)
                text.write(std::get<QByteArray>(piece));
            text.write(test::linesOf(hop.response->headers).join('\n') + hop.response->body->readAll());
        }
    }
    return text.data();
}

} // namespace

class MaskingTest : public QObject
{
    Q_OBJECT

private slots:
    void knowsCredentialsByName()
    {
        for (const char *name : {"authorization", "Proxy-Authorization", "Cookie", "Set-Cookie", "X-API-Key",
                                 "apikey", "Ocp-Apim-Subscription-Key", "X-Amz-Security-Token",
                                 "PRIVATE-TOKEN", "X-Auth", "X-Client-Secret", "X-Session-Id"})
            QVERIFY2(isCredentialHeader(name), name);
        for (const char *name :
             {"Idempotency-Key", "X-Idempotency-Key", "Content-Type", "WWW-Authenticate", "Author",
              "Access-Control-Allow-Credentials", "x-ratelimit-remaining-tokens", "Keep-Alive"})
            QVERIFY2(!isCredentialHeader(name), name);
    }

    void findsWhatIsInsideHeaders()
    {
        const Secrets secrets =
            secretsIn({{"Authorization", "Basic " + QByteArray("ann:pass-word").toBase64()},
                       {"Proxy-Authorization", "Basic " + QByteArray("sk_live_1:").toBase64()},
                       {"X-Token", "Custom tok-12345"},
                       {"Cookie", "lang=en; sid=\"0123456789\""},
                       {"Set-Cookie", "next=abcdefghij; Domain=example.com"}});
        QCOMPARE(secrets.masked(u"ann pass-word sk_live_1 tok-12345 en 0123456789 abcdefghij example.com"_s),
                 u"ann •••• •••• •••• en •••• •••• example.com"_s);
    }

    void keepsTheShapeOfACredential()
    {
        QCOMPARE(maskedCredential({"Authorization", "Bearer x"}), "Bearer ••••");
        QCOMPARE(maskedCredential({"X-Api-Key", "two words"}), "••••");
        QCOMPARE(maskedCredential({"Cookie", "a=1; b=2; c"}), "a=••••; b=••••;••••");
        QCOMPARE(maskedCredential({"Set-Cookie", "a=1; Path=/"}), "a=••••; Path=/");
    }

    void aMaskedUrlStaysValid()
    {
        const auto masked = [](const QString &value) {
            return maskedUrl(QUrl("https://ann:pw@api.example.com:8443/v1/a:b?key=k%203y"), onlySecret(value))
                .toEncoded();
        };
        QCOMPARE(masked("k 3y"), "https://api.example.com:8443/v1/a:b?key=****");
        QCOMPARE(masked("/v1/a:b"), "https://api.example.com:8443/****?key=k%203y");
        QCOMPARE(masked("api.example.com"), "****/v1/a:b?key=k%203y");
        QCOMPARE(masked("8443/v1/"), "****/a:b?key=k%203y");
    }

    void noPartOfARunHoldsASecret()
    {
        const QByteArray echo = "canary-var canary-bearer canary-cookie canary-proxy";
        const test::RawServer server(
            {test::RawReply::whole(307, "Location: /next?v=canary%2Dvar\r\nSet-Cookie: s=canary-cookie\r\n",
                                   echo),
             test::RawReply::whole(503, "X-Echo: " + echo + "\r\n", "{\"access_token\": \"canary-oauth\"}"),
             test::RawReply::whole(200, {}, QByteArray(72, '.') + echo + " canary-oauth")});
        Request request =
            test::requestTo(server.url("/canary-var"), "PUT", {{"Authorization", "Bearer canary-bearer"}});
        request.body.pieces = {QByteArray("v=canary-var")};
        request.connectionSecrets.append("canary-proxy");
        const RunOptions options{.checks = {*Check::parse("body contains canary-var", Check::Kind::Expect)}};
        const RunRecord record = test::runToEnd(request, "fixed delay=0", options);
        QCOMPARE(test::outcomesOf(record), "503,200");

        const RunRecord masked = maskedRecord(record, onlySecret("canary-var"));
        QVERIFY2(!everythingIn(masked).contains("cana"), everythingIn(masked).constData());
        QCOMPARE(test::outcomesOf(masked), "503,200");
        QCOMPARE(masked.totalTime(), record.totalTime());
        QCOMPARE(test::lastHopOf(masked).request.headers.value("Authorization"), "Bearer ••••");
        QCOMPARE(everythingIn(maskedRecord(masked, {})), everythingIn(masked));
        QVERIFY(test::bodyOf(record).contains(echo));
        QCOMPARE(test::bodyOf(maskedRecord(record, {}, MaskedBodies::Drop)), "");
    }

    void aPasswordThatABodyHasWrittenOutIsASecret()
    {
        QCOMPARE(secretsInBody("user=ann&Password=p%40ss+w&passage=12").masked(u"ann p@ss w 12"_s),
                 "ann •••• 12");
        const QByteArray json = R"({"newPassword": "hunter2", "passage": "open"})";
        const test::RawServer server({test::RawReply::whole(200, {}, {})});
        Request request = test::requestTo(server.url(), "POST");
        request.body.pieces = {json};
        const RunRecord masked = maskedRecord(test::runToEnd(request, "none"), {});
        QCOMPARE(std::get<QByteArray>(masked.attempts().back().hop()->request.body.pieces.first()),
                 QByteArray(json).replace("hunter2", "••••"));
    }

    void aCapturedTokenIsASecret()
    {
        const test::RawServer server({test::RawReply::whole(200, {}, "abc-123456 order-7890")});
        RunRecord record = test::runToEnd(test::requestTo(server.url()));
        Attempt attempt = record.attempts().back();
        auto details = std::make_shared<AttemptDetails>(*attempt.details);
        for (const CapturedValue &value :
             {CapturedValue{"otp", "abc-123456"}, CapturedValue{"id", "order-7890"}})
            details->checks.append({.captured = std::make_shared<CapturedValue>(value)});
        attempt.details = details;
        record.update(attempt);
        const RunRecord masked = maskedRecord(record, {});
        QCOMPARE(test::bodyOf(masked), "•••• order-7890");
        QVERIFY(!masked.attempts().back().details->checks.first().captured);
    }

    void aRunThatTheBreakerHeldBackKnowsItsCredentials()
    {
        const test::RawServer server({test::RawReply::whole(503)});
        const Request request = test::requestTo(server.url("/hunter2"));
        const RunOptions options{.auth = *parseAuth("bearer token=hunter2"),
                                 .guards = std::make_shared<GuardSet>()};
        Client client;
        test::runToEnd(client, request, "none breaker=1", options);
        const RunRecord record = test::runToEnd(client, request, "none breaker=1", options);
        QCOMPARE(test::outcomesOf(record), "circuit-open");
        QCOMPARE(test::lastHopOf(maskedRecord(record, {})).request.url.path(), "/****");
    }

    void leavesRedialsOwnFigures()
    {
        const test::RawServer server({test::RawReply::whole(200, {}, QByteArray(200, 'x'))});
        const RunOptions options{.checks = {*Check::parse("status < 300", Check::Kind::Expect)}};
        const RunRecord masked =
            maskedRecord(test::runToEnd(test::requestTo(server.url()), "none", options), onlySecret("200"));
        QCOMPARE(masked.attempts().back().details->checks.first().actual, "200");
        QCOMPARE(masked.response()->headers.value("Content-Length"), "200");
    }

    void catchesASecretAcrossChunksAndAtACut()
    {
        constexpr qsizetype Chunk = 3 << 16;
        const QByteArray filler(Chunk - 4, '.');
        const test::RawServer server({test::RawReply::whole(200, {}, filler + "canary-77" + filler)});
        const RunRecord record = test::runToEnd(test::requestTo(server.url()));
        const Secrets secrets = onlySecret("canary-77");
        QCOMPARE(test::bodyOf(maskedRecord(record, secrets)), filler + "••••" + filler);
        const auto cutInside = [](const BodyToMask & /*body*/) { return qint64{Chunk + 3}; };
        QCOMPARE(test::bodyOf(maskedRecord(record, secrets, cutInside)), filler + "••••");
    }
};

REDIAL_TEST(MaskingTest)

} // namespace redial

#include "masking_test.moc"
