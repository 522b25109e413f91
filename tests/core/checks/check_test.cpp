#include "core/checks/check.h"

#include "core/base/text.h"
#include "core/checks/checked_body.h"
#include "tests/support/suite.h"

namespace redial {

class CheckTest : public QObject
{
    Q_OBJECT

    static constexpr const char *Job =
        R"({"state": "not done", "id": 9007199254740993, "price": 2.0, "code": "7",)"
        R"("error": null, "tags": ["alpha", 1], "steps": [{"n": 1, "ok": true}, {"n": 2, "ok": false}]})";

    static CheckSubject answer(const QByteArray &body, int status = 200)
    {
        const auto store = std::make_shared<BodyStore>();
        if (store->append(body))
            qFatal("Cannot store the body");
        const Headers headers{
            {"Content-Type", "application/json"}, {"Age", "10"}, {"Vary", "a"}, {"Vary", "b"}};
        return {{status, headers, store}, std::chrono::milliseconds(250), 3};
    }

    static Check expect(const QString &text) { return *Check::parse(text, Check::Kind::Expect); }
    static Check until(const QString &text) { return *Check::parse(text, Check::Kind::Until); }

    static CheckResult resultOf(const QString &text, const CheckSubject &subject)
    {
        return evaluateChecks({expect(text)}, subject).results.first();
    }

    static CheckDigest digestOf(int status, const QList<Check> &checks)
    {
        return evaluateChecks(checks, answer(Job, status)).digest;
    }

private slots:
    void judges_data()
    {
        QTest::addColumn<QString>("passing");
        QTest::addColumn<QString>("failing");
        const auto row = [](const char *passing, const char *failing) {
            QTest::newRow(passing) << passing << failing;
        };
        row("status==200", "status!=200");
        row(" STATUS <= 200 ", "Status < 200");
        row("status MATCHES ^2", "status matches ^4");
        row("attempts >= 3", "attempts > 3");
        row("duration < 0.3s", "duration<250ms");
        row("header content-type contains json", "header content-type contains JSON");
        row("header Age>9", "header Content-Type > 9");
        row("header Age == 10", "header Age == 10.0");
        row("header Vary == a, b", "header Vary == a");
        row("header Age exists", "header ETag exists");
        row("header Age != 1", "header ETag != 1");
        row(R"(body contains "code": "7")", R"(body contains "code":"7")");
        row(R"(body matches "\d{16}")", R"(body matches \d{17})");
        row(R"(body matches "\bdone\b")", R"(body matches "\bone\b")");
        row(R"($.state == "not done")", R"($.state == "done")");
        row("$.state == not done", "$.state == Not done");
        row("$.state=='not done'", "$.state!='not done'");
        row("$.state > m", "$.state > 1");
        row("$.id == 9007199254740993", "$.id == 9007199254740992");
        row("$.price == 2", R"($.price == "2")");
        row(R"($.code == "7")", "$.code == 7");
        row("$.error exists", "$.absent exists");
        row("$.error == null", "$.absent == null");
        row("$.error != 1", "$.absent != 1");
        row("$.state contains done", "$.id contains 9");
        row("$.tags contains 1.0", "$.tags contains alp");
        row("$ contains state", "$ contains alpha");
        row("$.id matches 993$", "$.tags matches .*");
        row(R"($.steps[0] == {"ok": true, "n": 1})", R"($.steps[0] == {"n": 1})");
        row("$.steps[?@.n == 1].ok == true", "$.steps[*].ok == true");
        row("$.steps[*].n > 0", "$.steps[*].absent > 0");
        row("$.steps[*].n contains 2", "$.steps[*].n contains 3");
        row("$..n == [1, 2]", "$..n != [1, 2]");
        row("$..absent == []", "$..absent exists");
    }

    void judges()
    {
        QFETCH(QString, passing);
        QFETCH(QString, failing);
        QVERIFY(resultOf(passing, answer(Job)).passed);
        QVERIFY(!resultOf(failing, answer(Job)).passed);
    }

    void comparesWholeBodies()
    {
        QVERIFY(resultOf("body == pong", answer("pong")).passed);
        QVERIFY(resultOf("body > 41", answer("42\n")).passed);
        QVERIFY(resultOf(R"(body == {"a": 1, "b": 2})", answer(R"({"b":2,"a":1})")).passed);
        QVERIFY(resultOf("body != []", answer("pong")).passed);
        QVERIFY(resultOf(R"(body == "")", answer("")).passed);
        QVERIFY(!resultOf("body exists", answer("")).passed);
    }

    void saysWhatWasFound()
    {
        QCOMPARE(resultOf("status == 200", answer("", 503)).describe(),
                 "expected status == 200, but found 503");
        QCOMPARE(resultOf("$.code == 7", answer(Job)).actual, R"("7")");
        QCOMPARE(resultOf("$..n == 1", answer(Job)).actual, "[1,2]");
        QCOMPARE(resultOf("$.x == 1", answer(Job)).actual, "nothing at that path");
        QCOMPARE(resultOf("$.x == 1", answer("")).actual, "an empty body");
        QCOMPARE(resultOf("$.x == 1", answer("<p>")).actual,
                 "a body that is not JSON (at byte 1: invalid value)");
    }

    void keepsTheServersTextShortAndHarmless()
    {
        const QByteArray noisy = R"(\u001b[2J\n)" + QByteArray(5000, 'x');
        const CheckSubject subject = answer("{\n\"a\": \"" + noisy + "\"}");
        for (const QString &text : {u"body == 1"_s, u"$.a == 1"_s, u"$.* == 1"_s}) {
            const QString actual = resultOf(text, subject).actual;
            QVERIFY2(actual.size() <= 81 && !actual.contains(u'\x1b') && !actual.contains(u'\n'),
                     qPrintable(actual));
        }
    }

    void failsWhenAPatternGivesUp()
    {
        const CheckResult result = resultOf("body matches ^(a+)+$", answer(QByteArray(60, 'a') + '!'));
        QVERIFY(!result.passed);
        QVERIFY2(result.actual.contains(u"backtracking"), qPrintable(result.actual));
    }

    void failsOnABodyOverTheLimit()
    {
        const auto store = std::make_shared<BodyStore>();
        const QByteArray chunk(1 << 20, ' ');
        while (store->size() <= CheckedBody::LargestSize)
            QVERIFY(!store->append(chunk));
        const CheckSubject subject{{200, {}, store}};
        for (const QString &text : {u"body != x"_s, u"$.a exists"_s}) {
            const CheckResult result = resultOf(text, subject);
            QVERIFY(!result.passed);
            QCOMPARE(result.actual, "a body of 257 MiB, over the limit of 256 MiB for checks");
        }
        QVERIFY(resultOf("body exists", subject).passed);
    }

    void expectsAStatusOnlyWhenACheckAsksForIt()
    {
        for (const QString &text :
             {u"status == 404"_s, u"status >= 400"_s, u"status < 500"_s, u"status matches ^4"_s})
            QVERIFY2(digestOf(404, {expect(text)}).statusExpected, qPrintable(text));
        for (const QString &text :
             {u"status != 500"_s, u"status exists"_s, u"status == 200"_s, u"body exists"_s})
            QVERIFY2(!digestOf(404, {expect(text)}).statusExpected, qPrintable(text));
        QVERIFY(!digestOf(404, {}).statusExpected);
        QVERIFY(digestOf(404, {until("status >= 400"), expect("status != 500")}).statusExpected);
        QVERIFY(!digestOf(500, {expect("status >= 400"), expect("status != 500")}).statusExpected);
    }

    void tellsUntilFromExpect()
    {
        const auto flags = [](const QList<Check> &checks) {
            const CheckDigest digest = digestOf(200, checks);
            return QList{digest.anyFailed, digest.untilFailed, digest.statusUntilFailed};
        };
        QCOMPARE(flags({until("status == 200")}), QList({false, false, false}));
        QCOMPARE(flags({expect("status == 201"), until("$.id exists")}), QList({true, false, false}));
        QCOMPARE(flags({until("$.state == done"), until("status == 200")}), QList({true, true, false}));
        QCOMPARE(flags({until("status == 201")}), QList({true, true, true}));
    }
};

REDIAL_TEST(CheckTest)

} // namespace redial

#include "check_test.moc"
