#include "core/http/auth_keys.h"
#include "tests/core/auth/auth_runs.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace redial {

class AuthSpecTest : public QObject
{
    Q_OBJECT

private slots:
    void readsSettings()
    {
        const AuthSpec expected{AuthKind::Basic, {{"user", "CORP\\ann"}, {"password", "a \"b\"=c\\d"}}};
        QCOMPARE(test::authOf("  BASIC\tUser=CORP\\ann  password=\"a \\\"b\\\"=c\\d\" "), expected);
        QCOMPARE(test::authOf("bearer token={{$dotenv TOKEN}}==").values.value("token"),
                 "{{$dotenv TOKEN}}==");
        QCOMPARE(test::authOf("basic user= password=\"\""), AuthSpec{AuthKind::Basic});
        QCOMPARE(authText(test::authOf("basic password={{$dotenv P}} user=ann")),
                 "basic user=ann password={{$dotenv P}}");
    }

    void namesSlipsWithoutQuotingThem_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        QTest::addColumn<int>("offset");
        QTest::newRow("empty") << ""
                               << "must start with its kind" << 0;
        QTest::newRow("no kind") << "canary"
                                 << "must start with its kind" << 0;
        QTest::newRow("misspelt kind") << "berer token=canary"
                                       << "did you mean bearer" << 0;
        QTest::newRow("bare value") << "bearer canary"
                                    << "key=value" << 7;
        QTest::newRow("bare base64") << "bearer canary=="
                                     << "no such key" << 7;
        QTest::newRow("misspelt key") << "basic pasword=canary"
                                      << "did you mean password" << 6;
        QTest::newRow("twice") << "bearer token=a token=canary"
                               << "set twice" << 15;
        QTest::newRow("open quote") << "bearer token=\"canary"
                                    << "no closing quote" << 7;
        QTest::newRow("none with a setting") << "none token=canary"
                                             << "takes no settings" << 5;
    }
    void namesSlipsWithoutQuotingThem()
    {
        QFETCH(QString, text);
        QFETCH(QString, message);
        QFETCH(int, offset);
        const Result<AuthSpec> auth = parseAuth(text);
        QVERIFY(!auth);
        QVERIFY2(auth.error().message.contains(message), qPrintable(auth.error().message));
        QVERIFY(!auth.error().message.contains("canary"));
        QCOMPARE(auth.error().offset, offset);
    }

    void anyValueSurvivesItsText()
    {
        const QStringList pieces{"a",  " ",  "\"", "\\",    "{{",   "}}",        "{", "=",
                                 "\n", "\r", "\t", "u0041", u"é"_s, u"\u2028"_s, "#"};
        QRandomGenerator random(7);
        for (int round = 0; round < 500; ++round) {
            AuthSpec auth{AuthKindNames[random.bounded(int{AuthKindNames.size()})].value};
            for (const AuthKey &key : authKeys(auth.kind)) {
                for (int count = random.bounded(6); count > 0; --count)
                    auth.values[key.name.toString()] += pieces[random.bounded(pieces.size())];
            }
            const QString text = authText(auth);
            QVERIFY(!text.contains(u'\n') && !text.contains(u'\r'));
            QVERIFY2(test::authOf(text) == auth, qPrintable(text));
        }
    }

    void readsShorthands_data()
    {
        QTest::addColumn<QString>("header");
        QTest::addColumn<QString>("auth");
        const auto add = [](const char *header, const char *auth) {
            QTest::newRow(header) << header << auth;
        };
        add("Basic ann pass", "basic user=ann password=pass");
        add("basic   ann:pa:ss", "basic user=ann password=pa:ss");
        add("Basic ann two words", "basic user=ann password=\"two words\"");
        add("Basic ann pa:ss", "basic user=ann password=pa:ss");
        add("Basic key:", "basic user=key");
        add("Basic {{$dotenv U}} {{p}}", "basic user={{$dotenv U}} password={{p}}");
        add("Digest ann pass", "digest user=ann password=pass");
        add("AWS id key", "aws access-key=id secret-key=key");
        add("AWS id key service:s3 token:t= region:eu-west-1",
            "aws access-key=id secret-key=key session-token=t= region=eu-west-1 service=s3");
        add("Basic dXNlcjpwYXNzd2Q=", "");
        add("Basic {{$dotenv READY}}", "");
        add("Digest username=\"ann\", realm=\"a:b\", nonce=\"1\", response=\"2\"", "");
        add("Digest realm = \"r\"", "");
        add("AWS id:signature=", "");
        add("AWS4-HMAC-SHA256 Credential=a, SignedHeaders=host, Signature=b", "");
        add("Bearer two words", "");
        add("Basic", "");
    }
    void readsShorthands()
    {
        QFETCH(QString, header);
        QFETCH(QString, auth);
        const std::optional<AuthSpec> read = authFromShorthand(header);
        QCOMPARE(read ? authText(*read) : QString(), auth);
    }

    void saysWhatIsUnusable_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto add = [](const char *text, const char *message) {
            QTest::newRow(text) << text << message;
        };
        add("none", "");
        add("basic user=key", "");
        add("basic", "user and password are empty");
        add("basic user=a:b", "user has a colon");
        add("bearer", "token is empty");
        add("bearer token=\"a\\u000ab\"", "token has a line break");
        add("api-key name=\"a b\" value=v", "not a header's name");
        add("api-key name=\"a b\" value=v in=QUERY", "");
        add("api-key name=a value=v in=body", "in must be header or query");
        add("aws access-key=a", "secret-key is empty");
        add("oauth2 token-url=https://a.example client-id=c", "");
        add("oauth2 token-url=a.example client-id=c", "token-url needs to start with https://");
        add("oauth2 token-url=https://u:p@a.example client-id=c", "token-url holds credentials");
        add("oauth2 grant=authorization-code token-url=https://a.example client-id=c", "auth-url is empty");
        add("oauth2 grant=authorization-code auth-url=https://a.example token-url=https://a.example "
            "client-id=c "
            "redirect-url=http://a.example/back",
            "redirect-url must start with http://127.0.0.1");
    }
    void saysWhatIsUnusable()
    {
        QFETCH(QString, text);
        QFETCH(QString, message);
        const QString said = whyUnusable(test::authOf(text)).value_or(Diagnostic()).message;
        QVERIFY2(message.isEmpty() ? said.isEmpty() : said.contains(message), qPrintable(said));
    }

    void knowsWhichValuesAreSecret()
    {
        QCOMPARE(credentialsOf(test::authOf("aws access-key=a secret-key=s session-token=t region=r")),
                 QStringList({"s", "t"}));
        QCOMPARE(credentialsOf(test::authOf("basic user=ann password=p")), QStringList{"p"});
        QCOMPARE(credentialsOf(test::authOf("basic user=key")), QStringList{"key"});
    }
};

REDIAL_TEST(AuthSpecTest)

} // namespace redial

#include "auth_spec_test.moc"
