#include "core/compare/figure_text.h"
#include "core/compare/live_trial.h"
#include "core/retry/critique.h"
#include "core/retry/explain.h"
#include "tests/core/retry/policy_of.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

namespace redial {

class FiguresTest : public QObject
{
    Q_OBJECT

    static Questions questionsOf(const QString &script)
    {
        return {{*FaultScript::parse(script, FaultScript::Use::Plan)}, {std::chrono::seconds(5)}, 0.5};
    }

    static Figures figuresFor(const QString &policy)
    {
        return figuresOf(test::policyOf(policy), questionsOf("503"));
    }

private slots:
    void theMostResilientAreMarkedUnlessAllTie()
    {
        using Cells = QList<QList<qsizetype>>;
        QCOMPARE(bestCells({figuresFor("fixed"), figuresFor("fixed delay=4s")}), (Cells{{}, {4, 6}}));
        QCOMPARE(bestCells({figuresFor("sliding"), figuresFor("fixed"), figuresFor("sliding")}),
                 (Cells{{4, 5, 6}, {}, {4, 5, 6}}));
        QCOMPARE(bestCells({figuresFor("fixed")}), Cells(1));
    }

    void whatHasAFormulaIsExact_data()
    {
        QTest::addColumn<QString>("policy");
        QTest::addColumn<QString>("cells");
        const auto row = [](const char *policy, const char *cells) {
            QTest::newRow(policy) << QString::fromLatin1(policy) << QString::fromLatin1(cells);
        };
        row("none", "1|0 s|0 s|0 s|none|50%|gives up");
        row("fixed", "3|2 s|2 s|2 s|2 s|87.5%|gives up");
        row("fixed delay=4s", "3|8 s|8 s|8 s|8 s|87.5%|3 s");
        row("exponential", "4|7 s|8.5 s|10 s|7 s to 10 s|93.8%|~");
        row("exponential delay=10s jitter=equal", "4|30 s|45 s|60 s|30 s to 60 s|93.8%|2.5 s");
        row("sliding", "6|31 s|31 s|31 s|31 s|98.4%|2 s");
        row("fixed attempts=2000", "2,000|33 min 19 s|33 min 19 s|33 min 19 s|33 min 19 s|> 99.99%|0 s");
        row("fixed attempts=unlimited", "> 10,000|> 2 h 47 min|> 2 h 47 min|> 2 h 47 min|any|100%|0 s");
        row("polly", "1|0 s|0 s|0 s|none|50%|gives up");
    }
    void whatHasAFormulaIsExact()
    {
        QFETCH(QString, policy);
        QFETCH(QString, cells);
        const QString found = figureCells(figuresFor(policy)).join(u'|');
        QCOMPARE(cells.endsWith(u'~') ? found.left(cells.size()) : found, cells);
    }

    void whatIsSampledSaysSoAndIsClose()
    {
        // A wait of 1 s + U(0, 2 s), cut at 2 s, has a mean of 1.75 s.
        const Figures capped = figuresFor("fixed attempts=2 jitter=add:2s max-delay=2s");
        QVERIFY(capped.total.isExact && !capped.meanTotal.isExact);
        QVERIFY(std::abs(toSeconds(capped.meanTotal.value) - 1.75) < 0.02);
        QVERIFY(figureLegend({capped}, 1).startsWith(u"~ sampled"));

        // One wait of U(0, 10 s) outlasts 5 s half the time, and then by 2.5 s.
        const Figures once = figuresFor("fixed attempts=2 delay=10s jitter=full");
        QVERIFY(!once.survival.isExact && std::abs(once.survival.value - 0.5) < 0.03);
        QVERIFY(std::abs(toSeconds(once.recovery.value.value_or(Duration())) - 2.5) < 0.1);

        // And it fits into 5 s half the time, which makes 1 - (1/2 + 1/4) / 2.
        const Figures limited = figuresFor("fixed attempts=2 delay=10s jitter=full for=5s");
        QCOMPARE(limited.attempts.value, (std::pair<qint64, qint64>(1, 2)));
        QVERIFY(!limited.chance.isExact && std::abs(limited.chance.value - 0.625) < 0.01);
    }

    void exactFiguresHoldForAnyDraws()
    {
        Random random(4);
        const auto any = [&random](const QStringList &choices) {
            return choices[static_cast<qsizetype>(random.bits() % choices.size())];
        };
        for (int round = 0; round < 150; ++round) {
            const QString text = any({"fixed", "linear", "exponential"}) + u" attempts=5 jitter="_s
                                 + any({"full", "add:1s", "spread:50%", "smooth", "decorrelated"})
                                 + any({"", " max-delay=3s", " min-delay=700ms", " for=9s"});
            const Policy policy = test::policyOf(text);
            Questions questions = questionsOf("503, 429 retry-after:2, 503");
            if (round % 2 == 0)
                questions.trial.server = questions.outage;
            const Figures figures = figuresOf(policy, questions);
            const Draws draws = seededDraws(round + 100);
            double sum = 0;
            for (int run = 0; run < 2000; ++run) {
                const Finish finish = playToEnd(policy, questions.trial, draws);
                sum += toSeconds(finish.end);
                QVERIFY2(!figures.attempts.isExact
                             || (finish.attempts >= figures.attempts.value.first
                                 && finish.attempts <= figures.attempts.value.second),
                         qPrintable(text));
                QVERIFY2(!figures.total.isExact
                             || (finish.end >= figures.total.value.least
                                 && finish.end <= figures.total.value.most),
                         qPrintable(text));
            }
            QVERIFY2(std::abs(sum / 2000 / toSeconds(figures.meanTotal.value) - 1) < 0.06, qPrintable(text));
        }
    }

    void aCritiqueNamesEachWeakness_data()
    {
        QTest::addColumn<QString>("policy");
        QTest::addColumn<QString>("names");
        const auto row = [](const char *policy, const char *names) {
            QTest::newRow(policy) << QString::fromLatin1(policy) << QString::fromLatin1(names);
        };
        row("none", "");
        row("exponential deadline=1m", "");
        row("exponential", "no-time-limit");
        row("sliding", "no-jitter");
        row("fixed delay=0 for=1s", "no-backoff");
        row("fixed jitter=add:0 for=9s", "no-jitter");
        row("exponential for=1m unsafe=always retry-after=ignore",
            "repeats-unsafe-writes,ignores-retry-after");
        row("exponential for=1m unsafe=always idempotency-key=auto", "");
        row("exponential attempts=9 jitter=full deadline=1ms min-delay=1s", "unreachable-attempts");
        row("exponential attempts=8 for=1h", "jitter-lost-at-cap");
        row("exponential attempts=8 for=1h jitter=spread:20%", "jitter-lost-at-cap");
        row("exponential attempts=8 for=1h jitter=full", "");
    }
    void aCritiqueNamesEachWeakness()
    {
        QFETCH(QString, policy);
        QStringList names;
        for (const Criticism &criticism : critiqueOf(test::policyOf(policy)))
            names.append(criticism.name);
        QTEST(names.join(u','), "names");
    }

    void aRealRunMakesTheDecisionsOfAVirtualOne()
    {
        const QList policies{test::policyOf("exponential attempts=6 delay=5ms jitter=full"),
                             test::policyOf("curl delay=1ms"),
                             test::policyOf("aws-js attempts=6 throttle-delay=9ms")};
        const Trial trial = questionsOf("503, 429 retry-after-ms:20, reset, 200").trial;
        LiveTrial live;
        QVERIFY(!live.start(policies, trial, 7));
        QVERIFY(test::eventually([&live] { return !live.isRunning(); }));
        for (qsizetype place = 0; place < policies.size(); ++place) {
            const Playout virtually = playOut(policies[place], trial, seededDraws(7 + place));
            QVERIFY(std::ranges::equal(live.playouts()[place].attempts, virtually.attempts, {},
                                       &PlayedAttempt::decision, &PlayedAttempt::decision));
        }
    }

    void aRealOutageEnds()
    {
        for (const auto &[failure, label] : {std::pair{ServerOutage::Failure::Refused, "refused"},
                                             {ServerOutage::Failure::Unavailable, "503"}}) {
            LiveTrial live;
            QVERIFY(!live.start({test::policyOf("fixed attempts=500 delay=20ms")},
                                {ServerOutage{std::chrono::milliseconds(400), failure}}, 1));
            QVERIFY(test::eventually([&live] { return !live.isRunning(); }));
            QCOMPARE(outcomeLabel(live.playouts()[0].attempts.front().outcome), QString::fromLatin1(label));
            QCOMPARE(live.playouts()[0].stop, StopReason::Success);
        }
        QVERIFY(LiveTrial().start({Policy()}, questionsOf("refused").trial, 1));
    }
};

REDIAL_TEST(FiguresTest)

} // namespace redial

#include "figures_test.moc"
