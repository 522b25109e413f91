#include "tests/support/bare_client.h"
#include "tests/support/running_lab.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

namespace redial {

class LedgerTest : public QObject
{
    Q_OBJECT

    static constexpr auto Key = "Idempotency-Key: k1\r\n";

private slots:
    void countsEffects_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QByteArray>("start");
        QTest::addColumn<QByteArray>("key");
        QTest::addColumn<QByteArray>("statuses");
        QTest::addColumn<qint64>("effects");
        const auto row = [](const char *name, const QString &script, const QByteArray &start,
                            const QByteArray &key, const QByteArray &statuses, qint64 effects) {
            QTest::newRow(name) << script << start << key << statuses << effects;
        };
        row("no key", "drop-reply, 201", "POST /", "", "lost,201", 2);
        row("a key", "drop-reply, 201", "POST /", Key, "lost,201", 1);
        row("an empty key", "drop-reply, 201", "POST /", "Idempotency-Key: \"\"\r\n", "lost,201", 2);
        row("a read", "drop-reply, 200", "GET /", "", "lost,200", 0);
        row("faults are no effects", "500, reset, close, 429, 201", "POST /", Key, "500,lost,lost,429,201",
            1);
        row("faults go on after an effect", "drop-reply, 503, drop-reply, 201", "POST /", Key,
            "lost,503,lost,201", 1);
        row("a later call", "201", "DELETE /", Key, "201,201,201", 1);
        row("sent elsewhere", "307 location:/b", "POST /", "", "307", 0);
        row("see other", "303 location:/b", "POST /", "", "303", 1);
    }
    void countsEffects()
    {
        QFETCH(QString, script);
        QFETCH(QByteArray, start);
        QFETCH(QByteArray, key);
        QFETCH(QByteArray, statuses);
        test::RunningLab lab(u"script = "_s + script);
        QCOMPARE(lab.statuses(static_cast<int>(statuses.count(',')) + 1, start, key, "x"), statuses);
        QTEST(lab.audit().totals().effects, "effects");
    }

    void theStoredAnswerIsTheOneThatWasLost()
    {
        const test::RunningLab lab("script = drop-reply body:first x-id:1, 201 body:second");
        QCOMPARE(lab.ask("POST /", "Idempotency-Key: \"k1\"\r\n"), "");
        const QByteArray again = lab.ask("POST /", "idempotency-key: k1\r\n");
        QVERIFY2(again.startsWith("HTTP/1.1 200") && again.contains("x-id: 1\r\n") && again.endsWith("first"),
                 again.constData());
        QVERIFY(again.contains("Idempotent-Replayed: true"));
    }

    void aKeyInProgressIsAConflict()
    {
        test::RunningLab lab("script = 201 delay:1h");
        auto first = std::make_unique<test::BareClient>(lab.port(), test::requestBytes("POST /", Key));
        QTRY_COMPARE(lab.calls(), "in flight");
        QCOMPARE(lab.statuses(1, "POST /", Key), "409");
        // The work goes on when its client has gone.
        first.reset();
        QTRY_COMPARE(lab.calls(), "left,409");
        QCOMPARE(lab.statuses(1, "POST /", Key), "409");
        QCOMPARE(lab.audit().totals().effects, 1);
    }

    void aKeyServesOnePayload()
    {
        const test::RunningLab lab("script = 500, 201");
        const QByteArray large(RequestReader::MostBodyKept + 10, 'x');
        QCOMPARE(lab.statuses(1, "POST /", Key, "unused"), "500");
        QCOMPARE(lab.statuses(2, "POST /", Key, large + 'a'), "500,201");
        QCOMPARE(lab.statuses(1, "POST /", Key, large + 'b'), "422");
        QCOMPARE(lab.statuses(1, "POST /other", Key, large + 'a'), "422");
    }

    void oldKeysAreForgotten()
    {
        Ledger ledger;
        for (qsizetype number = 0; number <= Ledger::MostKeys; ++number)
            ledger.store(QByteArray::number(number), {});
        QVERIFY(!ledger.find("0"));
        QVERIFY(ledger.find("1"));
        ledger.store("large", {.answer = {.body = QByteArray(Ledger::MostBytes, 'x')}});
        QVERIFY(!ledger.find("1"));
    }
};

REDIAL_TEST(LedgerTest)

} // namespace redial

#include "ledger_test.moc"
