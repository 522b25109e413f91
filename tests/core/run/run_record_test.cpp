#include "core/run/run_record.h"
#include "tests/support/suite.h"

namespace redial {

class RunRecordTest : public QObject
{
    Q_OBJECT

    static RunRecord recordOf(qint64 attempts, qsizetype bodySize)
    {
        const auto body = std::make_shared<BodyStore>();
        if (const std::optional<QString> problem = body->append(QByteArray(bodySize, 'x')))
            qFatal("%s", qPrintable(*problem));
        const auto details = std::make_shared<const AttemptDetails>(
            AttemptDetails{{Hop{.response = Response{503, {}, body}}}});

        RunRecord record({}, 0);
        for (qint64 number = 1; number <= attempts; ++number) {
            record.update({.number = number});
            record.update({.number = number, .decision = Decision(), .details = details});
        }
        return record;
    }

    static qsizetype detailedCount(const RunRecord &record)
    {
        return std::ranges::count_if(record.attempts(),
                                     [](const Attempt &attempt) { return attempt.details != nullptr; });
    }

private slots:
    void startsEmpty()
    {
        const RunRecord record = recordOf(0, 0);
        QCOMPARE(record.attemptCount(), 0);
        QVERIFY(!record.find(0));
        QVERIFY(!record.find(1));
        QVERIFY(!record.response());
    }

    void listsOnlyTheLatestAttempts()
    {
        const RunRecord record = recordOf(RunRecord::MostAttempts + 5, 1);

        QCOMPARE(record.attemptCount(), RunRecord::MostAttempts + 5);
        QCOMPARE(record.omittedCount(), 5);
        QVERIFY(!record.find(5));
        QCOMPARE(record.find(6)->number, 6);
        QCOMPARE(detailedCount(record), RunRecord::MostDetailed);
        QVERIFY(record.response());
    }

    void letsGoOfLargeBodiesOldestFirst()
    {
        const RunRecord record = recordOf(20, RunRecord::MostDetailBytes / 8);

        QCOMPARE(detailedCount(record), 9);
        QVERIFY(!record.find(11)->hop());
        QVERIFY(record.find(12)->hop());
    }
};

REDIAL_TEST(RunRecordTest)

} // namespace redial

#include "run_record_test.moc"
