#include "core/http/headers.h"
#include "tests/support/suite.h"

namespace redial {

class HeadersTest : public QObject
{
    Q_OBJECT

private slots:
    void namesMatchInAnyCase()
    {
        Headers headers{{"X-A", "1"}, {"B", ""}, {"x-a", "2"}};
        QCOMPARE(headers.value("X-a"), "1, 2");
        QCOMPARE(headers.value("b"), "");
        QCOMPARE(headers.value("C"), std::nullopt);
        headers.appendIfAbsent("b", "new");
        headers.remove("X-A");
        QCOMPARE(headers, (Headers{{"B", ""}}));
    }

    void aCodeIsACredentialOnlyIfItLooksLikeAToken()
    {
        QVERIFY(isCredentialField("code", "4/0AbCdEf-0123456789_ghijk=="));
        for (const char *plain : {"GB", "404", "INSUFFICIENT_FUNDS_ERROR", "print(1 + 2) # a long program"})
            QVERIFY2(!isCredentialField("code", QString::fromUtf8(plain)), plain);
    }

    void joiningKeepsTheOrder()
    {
        const Headers headers{{"X-A", "1"}, {"Cookie", "a=1"}, {"x-a", "2"}, {"cookie", "b=2"}};
        QCOMPARE(headers.joined(), (Headers{{"X-A", "1, 2"}, {"Cookie", "a=1; b=2"}}));
    }
};

REDIAL_TEST(HeadersTest)

} // namespace redial

#include "headers_test.moc"
