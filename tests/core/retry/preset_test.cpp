#include "core/http/request.h"
#include "core/retry/critique.h"
#include "core/retry/explain.h"
#include "core/retry/presets.h"
#include "tests/core/base/scratch_folder.h"
#include "tests/core/retry/policy_of.h"
#include "tests/support/suite.h"

namespace redial {

class PresetTest : public QObject
{
    Q_OBJECT

    /// Worked out from each client's stated behaviour, where the table has no case.
    static inline const QStringList Derived{
        "curl | GET | 503 retry-after:5, 503 | 5000 1000 2000",
        "curl attempts=6 | GET | 503 | 1000 2000 4000 8000 16000",
        "curl | GET | hang, 200 | 1000",
        "ky | GET | hang, 200 | none",
        "ky | GET | 503 retry-after:epoch+3, 200 | 2000-3000",
        "got | GET | 503 retry-after:0, 200 | 1000-1100",
        "aws-js | GET | 503 retry-after:60, 200 | 5000-5050",
        "aws-js | GET | 503, 429, 200 | 0-50 0-2000",
        "azure-js | GET | 429 x-ms-retry-after-ms:250 retry-after:9, 200 | 250",
        "dotnet attempts=9 | GET | hang | 0-2755 0-5675",
        "stripe-python attempts=7 | GET | 503 | 500 500-1000 1000-2000 2000-4000 2500-5000 2500-5000",
        "requests-adapter | PUT | refused, 200 | 0",
    };

private slots:
    void waitsAsTheRealClientDoes_data()
    {
        QTest::addColumn<QStringList>("cells");
        const QString table =
            QString::fromUtf8(test::bytesOfFile(REDIAL_SOURCE_DIR "/tests/core/retry/client_waits.txt"));
        for (const QString &line : table.split(u'\n', Qt::SkipEmptyParts) + Derived) {
            if (!line.startsWith(u'#'))
                QTest::newRow(qPrintable(line.simplified())) << line.split(u'|');
        }
    }
    void waitsAsTheRealClientDoes()
    {
        QFETCH(QStringList, cells);
        const Plan plan =
            makePlan(test::policyOf(cells[0]), *FaultScript::parse(cells[2], FaultScript::Use::Plan),
                     cells[1].trimmed().toLatin1());
        QStringList waits = cells[3].split(u' ', Qt::SkipEmptyParts);
        waits.removeAll(u"none"_s);
        QCOMPARE(plan.attempts, waits.size() + 1);
        for (qsizetype index = 0; index < waits.size(); ++index) {
            const double least = waits[index].section(u'-', 0, 0).toDouble();
            const double most = waits[index].section(u'-', -1).toDouble();
            QCOMPARE(std::round(toMilliseconds(plan.waits[index].least)),
                     cells[2].contains(u"+3") ? most : least);
            QVERIFY(std::abs(toMilliseconds(plan.waits[index].most) - most) < 1);
        }
    }

    void eachIsDescribedAndPrintsAsItsName()
    {
        QCOMPARE(presets().size(), 18);
        for (const Preset &preset : presets()) {
            QCOMPARE(policyText(test::policyOf(preset.name.toUpper())), preset.name);
            if (preset.name != u"sliding") {
                QVERIFY(!preset.version.isEmpty() && !preset.pitfall.isEmpty() && !preset.omits.isEmpty());
                QVERIFY(preset.source == u"measured" || preset.source == u"read from source");
            }
        }
        QCOMPARE(policyText(test::policyOf("curl retries=5 on=5xx,450-460")),
                 "curl attempts=6 on=450-460,5xx");
    }

    void aStopOrAWaitSaysWhy_data()
    {
        QTest::addColumn<QString>("policy");
        QTest::addColumn<QString>("step");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char *policy, const char *step, const char *reason) {
            QTest::addRow("%s, %s", policy, step)
                << QString::fromLatin1(policy) << QString::fromLatin1(step) << QString::fromLatin1(reason);
        };
        row("urllib3", "503", "the policy retries on 503 only if the server says when");
        row("requests-adapter", "503 retry-after:soon",
            "Retry-After is malformed, and the policy stops at that");
        row("openai-python", "500 x-should-retry:false", "the server's x-should-retry said not to retry");
        row("undici", "429 retry-after:60",
            "the server asked for 60 s (Retry-After), cut to 30 s by max-retry-after");
        row("curl", "429 retry-after:0", "1 s backoff; Retry-After of 0 s ignored");
        row("fixed methods=PUT", "503", "the policy never repeats this method");
    }
    void aStopOrAWaitSaysWhy()
    {
        QFETCH(QString, policy);
        QFETCH(QString, step);
        const Policy parsed = test::policyOf(policy);
        const Outcome outcome = playStep(*FaultScript::parseStep({step}, FaultScript::Use::Plan), parsed,
                                         Outcome::awaitedFor({}, parsed), {})
                                    .outcome;
        QTEST(explain(RetryMachine(parsed).decide({}, outcome, LeastDraw), outcome, parsed), "reason");
    }

    void smoothJitterAddsUpToItsCurve()
    {
        const Policy policy = test::policyOf("dotnet");
        Random random(1);
        for (int run = 0; run < 500; ++run) {
            RetryMachine machine(policy);
            Duration total{};
            for (int wait = 0; wait < 3; ++wait)
                total += machine.decide(total, {503}, random.draw()).wait;
            QVERIFY(toMilliseconds(total) > 5674 && toMilliseconds(total) < 11'407);
        }
    }

    void thoseThatRepeatAPostAreKnown()
    {
        QStringList careful;
        for (const Preset &preset : presets()) {
            const Policy policy = test::policyOf(preset.name);
            if (!repeatsUnsafely(policy, {"POST"}))
                careful.append(preset.name);
            QVERIFY(!repeatsUnsafely(policy, {"PUT"}));
            QVERIFY(!repeatsUnsafely(policy, {"POST", {}, {{"Idempotency-Key", "k"}}}));
        }
        QCOMPARE(careful, QStringList({"sliding", "urllib3", "stripe-python", "got", "ky", "undici"}));
    }
};

REDIAL_TEST(PresetTest)

} // namespace redial

#include "preset_test.moc"
