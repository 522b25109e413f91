#include "core/auth/aws_signature.h"
#include "core/auth/hashing.h"
#include "core/http/body_encoding.h"
#include "tests/core/auth/auth_runs.h"
#include "tests/core/base/scratch_folder.h"
#include "tests/support/suite.h"

namespace redial {
namespace {

QByteArray awsSignatureOf(const Request &request)
{
    return request.headers.value("Authorization").value_or("").right(64);
}

} // namespace

class AwsSignatureTest : public QObject
{
    Q_OBJECT

    using Reply = test::RawReply;
    const QString m_auth = "aws access-key=id secret-key=key session-token=tok region=eu-west-1 service=s3";

private slots:
    // Those with a hyphenated name are in AWS's test suite. The rest were signed by botocore.
    void matchesKnownSignatures_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QByteArray>("signature");
        const auto add = [](const char *name, const char *target, const QByteArray &signature) {
            QTest::newRow(name) << target << signature;
        };
        add("get-vanilla", "/", "5fa00fa31553b73ebf1942676e86291e8372ff2a2260956d9b8aae1d763fbf31");
        add("no path", "", "5fa00fa31553b73ebf1942676e86291e8372ff2a2260956d9b8aae1d763fbf31");
        add("get-relative-relative", "/example1/example2/../..",
            "5fa00fa31553b73ebf1942676e86291e8372ff2a2260956d9b8aae1d763fbf31");
        add("post-vanilla", "/", "5da7c1a2acd57cee7505fc6676e4e544621c30862966e37dddb68e92efbe5d6b");
        add("get-vanilla-query-order-key-case", "/?Param2=value2&Param1=value1",
            "b97d918cfa904a5beff61c982a1b6f458b799221646efd99d3219ec94cdf2500");
        add("get-slashes", "//example//", "9a624bd73a37c9a373b5312afbebe7a714a789de108f0bdfe846570885f57e84");
        add("get-vanilla-utf8-query", "/?\u1234=bar",
            "2cdec8eed098649ff3a119c94853b13c643bcf08f8b0a1d91e12c9027818dd04");
        add("get-header-value-trim", "/", "acc3ed3afb60bb290fc8d2dd0098b9911fcaa05412b367055dee359757a9c736");
        add("encoded twice", "/a b/c:d?x=1+2&a-b=1&a=2&e",
            "572649ade6352353417bf70d3d687ad53775337985e8d510c31f5e02a7744566");
        add("session token", "/", "4ee781568c9def0943d677b124041f3cf4dcfdafc5449faf88b999473f9e212a");
        add("S3", "/a b//c+d", "1358d6fbc6b548b47b5716308a6b74d45013cf8b15ef7e81bb36942ef9febda7");
    }
    void matchesKnownSignatures()
    {
        QFETCH(QString, target);
        QFETCH(QByteArray, signature);
        const QByteArray name = QTest::currentDataTag();
        RequestSpec spec{.method = name.startsWith("post") ? u"POST"_s : u"GET"_s,
                         .url = u"http://example.amazonaws.com"_s + target};
        if (name.contains("header"))
            spec.headers = {
                {"My-Header2", "\"a   b   c\""}, {"My-Header1", " value1"}, {"User-Agent", "unsigned"}};
        const AwsKeys keys{"AKIDEXAMPLE", "wJalrXUtnFEMI/K7MDENG+bPxRfiCYEXAMPLEKEY",
                           name == "session token" ? "session" : ""};
        const Request request = signedForAws(
            test::prepared(spec), keys, {"us-east-1", name == "S3" ? "s3" : "service"},
            hexHash(HashKind::Sha256, ""), QDateTime::fromString("2015-08-30T21:36:00+09:00", Qt::ISODate));
        QCOMPARE(awsSignatureOf(request), signature);
    }

    void matchesTheExampleOfS3()
    {
        const Request request = signedForAws(
            test::requestTo("http://examplebucket.s3.amazonaws.com/test.txt", "GET",
                            {{"Range", "bytes=0-9"}}),
            {"AKIAIOSFODNN7EXAMPLE", "wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY"}, {"us-east-1", "s3"},
            hexHash(HashKind::Sha256, ""), QDateTime::fromString("2013-05-24T00:00:00Z", Qt::ISODate));
        QCOMPARE(request.headers.value("Authorization").value_or(""),
                 "AWS4-HMAC-SHA256 Credential=AKIAIOSFODNN7EXAMPLE/20130524/us-east-1/s3/aws4_request, "
                 "SignedHeaders=host;range;x-amz-content-sha256;x-amz-date, "
                 "Signature=f0e8bdb87c964420e857bd35b5d6ed310bd44f0170aba48dd91039c6036bdb41");
    }

    void readsTheScopeFromTheHost()
    {
        const auto scopeOf = [](const QString &host) {
            const AwsScope scope = awsScopeOf(host);
            return QByteArray(scope.region + ' ' + scope.service);
        };
        QCOMPARE(scopeOf("sqs.eu-west-1.amazonaws.com"), "eu-west-1 sqs");
        QCOMPARE(scopeOf("a1.execute-api.us-gov-east-1.amazonaws.com"), "us-gov-east-1 execute-api");
        QCOMPARE(scopeOf("my.bucket.s3.dualstack.cn-north-1.amazonaws.com.cn"), "cn-north-1 s3");
        QCOMPARE(scopeOf("bucket.s3-us-west-2.amazonaws.com"), "us-west-2 s3");
        QCOMPARE(scopeOf("search-x.ap-south-1.es.amazonaws.com"), "ap-south-1 es");
        QCOMPARE(scopeOf("a1.lambda-url.eu-west-2.on.aws"), "eu-west-2 lambda");
        QCOMPARE(scopeOf("iam.amazonaws.com"), "us-east-1 iam");
        QCOMPARE(scopeOf("example.com"), " ");
    }

    void signsEachAttemptAfreshOverAFile()
    {
        const test::ScratchFolder folder;
        const QByteArray content(3'000'000, 'x');
        const test::RawServer server({Reply::whole(503), Reply::whole(200)});
        Request request = test::requestTo(server.url("/a b?z=1"), "PUT");
        request.body = {{"head"_ba, *snapshotFile(folder.add("object", content))}};
        QVERIFY(test::runWithAuth(request, m_auth, "fixed delay=1.1s").succeeded());

        const QByteArray hash = hexHash(HashKind::Sha256, QByteArray("head" + content));
        QCOMPARE(test::valuesSeen(server, AwsBodyHashHeader), QByteArrayList({hash, hash}));
        QCOMPARE(test::valuesSeen(server, "X-Amz-Security-Token"), QByteArrayList({"tok", "tok"}));
        const QByteArrayList stamps = test::valuesSeen(server, "X-Amz-Date");
        QVERIFY(stamps[0] < stamps[1]);
        const QDateTime second = QDateTime::fromString(QString::fromLatin1(stamps[1]), u"yyyyMMdd'T'HHmmsst");
        QCOMPARE(
            test::valuesSeen(server)[1].right(64),
            awsSignatureOf(signedForAws(request, {"id", "key", "tok"}, {"eu-west-1", "s3"}, hash, second)));
    }

    void leavesATypedBodyHash()
    {
        const test::RawServer server({Reply::whole(200)});
        test::runWithAuth(
            test::requestTo(server.url(), "PUT", {{"x-amz-content-sha256", "UNSIGNED-PAYLOAD"}}), m_auth);
        QCOMPARE(test::valuesSeen(server, AwsBodyHashHeader), QByteArrayList{"UNSIGNED-PAYLOAD"});
    }

    void hashingAHugeFileHoldsUpNoOtherRunAndCanBeCancelled()
    {
        const test::ScratchFolder folder;
        const QString path = folder.add("sparse", {});
        QVERIFY(QFile::resize(path, qint64{32} << 30));
        const test::RawServer server({Reply::whole(200)});
        Request request = test::requestTo(server.url(), "PUT");
        request.body = {{*snapshotFile(path)}};

        Client client;
        Run *hashing = test::startRun(client, request, "none", {.auth = test::authOf(m_auth)});
        QVERIFY(test::runToEnd(client, test::requestTo(server.url())).succeeded());
        QCOMPARE(describeProgress(hashing->record(), {}), "Attempt 1 of 1 is hashing the body");
        hashing->cancel();
        QCOMPARE(test::stopOf(test::awaitRun(hashing)), "cancelled");
        QCOMPARE(server.requests().size(), 1);
    }

    void saysWhatItLacks()
    {
        const test::RawServer server({Reply::whole(200)});
        Request request = test::requestTo(server.url(), "PUT");
        QVERIFY(test::lastProblemOf(test::runWithAuth(request, "aws access-key=a secret-key=s service=s3"))
                    .contains("AWS region"));
        const test::ScratchFolder folder;
        request.body = {{FileSnapshot{folder.filePath("gone"), 5}}};
        QCOMPARE(test::outcomesOf(test::runWithAuth(request, m_auth)), "file");
        QCOMPARE(server.acceptedCount(), 0);
    }
};

REDIAL_TEST(AwsSignatureTest)

} // namespace redial

#include "aws_signature_test.moc"
