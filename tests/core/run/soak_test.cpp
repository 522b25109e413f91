#include "tests/core/run/soak.h"
#include "tests/support/process_facts.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

namespace redial {

class SoakTest : public QObject
{
    Q_OBJECT

private slots:
    /// `./dev soak` runs it at length.
    void theTimelineIsTheTruthAndNothingGrows()
    {
        constexpr int Round = 500;
        const int rounds = std::max(qEnvironmentVariableIntValue("REDIAL_SOAK_RUNS"), 4 * Round) / Round;
        const auto memory = [] { return test::memoryOf(QCoreApplication::applicationPid(), "VmRSS"); };
        const qsizetype files = test::countOwn("fd");
        const qsizetype threads = test::countOwn("task");
        test::Soak soak(20'270'104);
        double settled = 0;
        for (int round = 0; round < rounds; ++round) {
            QCOMPARE(soak.run(Round), "");
            // A pool of 32 connections, each with its thread, and with both its ends in this process.
            QVERIFY(test::eventually([&] { return test::countOwn("fd") <= files + 32 * 8 + 16; }));
            QVERIFY(test::eventually([&] { return test::countOwn("task") <= threads + 32 + 8; }));
            settled = round <= rounds / 4 ? memory() : settled;
        }
        qInfo("%d runs, %lld cancelled; %lld requests shown as sent, %lld received; %.0f MB after a quarter, "
              "%.0f MB at the end",
              rounds * Round, soak.cancelled, soak.sent, soak.received, settled, memory());
        QVERIFY(soak.cancelled > 0 && soak.received > 0);
        QVERIFY(!test::MemoryIsMeaningful || memory() < settled + 30);
    }
};

REDIAL_TEST(SoakTest)

} // namespace redial

#include "soak_test.moc"
