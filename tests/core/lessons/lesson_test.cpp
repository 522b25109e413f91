#include "core/compare/live_trial.h"
#include "core/lessons/lesson.h"
#include "tests/core/base/scratch_folder.h"
#include "tests/core/retry/policy_of.h"
#include "tests/support/suite.h"

#include <QSignalSpy>

namespace redial {

class LessonTest : public QObject
{
    Q_OBJECT

    static QByteArray textOf(int number)
    {
        return test::bytesOfFile(lessonFilesIn(BuiltInLessons.toString()).at(number - 1));
    }

    static Lesson lessonOf(const QByteArray &text)
    {
        const Result<Lesson, SetupProblem> lesson = Lesson::parse(text);
        if (!lesson)
            qFatal("%s", qPrintable(describeProblem(lesson.error())));
        return *lesson;
    }

    static QList<Measures> play(const Lesson &lesson, const QStringList &texts)
    {
        QList<Policy> policies;
        for (const QString &text : texts)
            policies.append(test::policyOf(text));
        QList<Measures> measures;
        if (const auto *solo = std::get_if<Lesson::Solo>(&lesson.stage)) {
            LiveTrial live;
            if (solo->isReal
                && (live.start(policies, solo->trial, 1)
                    || !QSignalSpy(&live, &LiveTrial::finished).wait(30'000)))
                qFatal("the lesson did not run");
            for (const Policy &policy : std::as_const(policies))
                measures.append(measuresOf(policy, solo->isReal
                                                       ? live.playouts()[measures.size()]
                                                       : playOut(policy, solo->trial, seededDraws(1))));
            return measures;
        }
        Simulation simulation = std::get<Simulation>(lesson.stage);
        simulation.policies = policies;
        SimulationControl control;
        for (const SimulationResult &result : simulate(simulation, Traces::Omitted, control))
            measures.append(measuresOf(policies[result.policy], result));
        return measures;
    }

private slots:
    void theFiguresInTheTextAreWhatARunGives_data()
    {
        QTest::addColumn<int>("number");
        QTest::addColumn<QString>("run");
        QTest::addColumn<QString>("measure");
        QTest::addColumn<QString>("words");
        const auto figure = [](int number, const QString &run, const QString &measure, const QString &words) {
            QTest::addRow("%d: %s", number, qPrintable(words)) << number << run << measure << words;
        };
        const QString flaky = "scenario = flaky\nclients = 500000\npolicy-a = fixed attempts=";
        const QString down = "scenario = outage\noutage = 1h\npolicy-a = fixed attempts=4";
        figure(1, flaky + "1", "success", "succeeds in # of calls");
        figure(1, flaky + "4", "success", "lift that to #,");
        figure(1, down, "success", "leave success at #,");
        figure(1, down, "amplification", "send # times");
        figure(2, {}, "attempts", "A makes its # attempts");
        figure(2, {}, "time", "attempts in #,");
        figure(2, {}, "b.attempts", "60 s is # attempts");
        figure(2, {}, "c.attempts", "it makes # attempts");
        figure(2, {}, "c.time", "the last at #.");
        figure(3, {}, "attempts", "these # attempts");
        figure(3, {}, "connections", "over # connections");
        figure(4, {}, "amplification", "send # requests each");
        figure(4, {}, "success", "only # get through");
        figure(4,
               "scenario = rate-limit\nclients = 300\nspread = 0\nwindow = 1s\npolicy-a = fixed attempts=8 "
               "delay=50ms",
               "amplification", "sees # requests a client");
        figure(5, {}, "effects", "has # effects");
        figure(6, {}, "success", "no jitter, # of these");
        figure(6, "scenario = outage\npolicy-a = exponential attempts=10 jitter=full", "success",
               "changed, # succeed");
        figure(7, "scenario = layers\npolicy-a = fixed attempts=3", "amplification", "sends # requests");
        figure(7, {}, "recovery", "answer = #, while");
        figure(8, {}, "attempts", "A stops after # attempt of");
        figure(8, {}, "b.effects", "with # effects");
    }

    void theFiguresInTheTextAreWhatARunGives()
    {
        QFETCH(int, number);
        QFETCH(QString, run);
        QFETCH(QString, measure);
        QFETCH(QString, words);
        const QByteArray text = textOf(number);
        const Lesson lesson =
            lessonOf(run.isEmpty() ? text
                                   : text.left(text.indexOf("[run]")) + "[run]\n" + run.toUtf8()
                                         + "\n[knobs]\n[challenge]\ntask = x\ngoals = time >= 0");
        const qsizetype policy = takePolicyPrefix(measure);
        words.replace(
            u'#', describeMeasure(*valueOf(MeasureNames, measure), play(lesson, lesson.policies)[policy]));
        QVERIFY2(QString::fromUtf8(text).simplified().contains(words, Qt::CaseInsensitive),
                 qPrintable(words));
    }

    void eachStartsUnsolvedAndItsKnobsCanSolveIt()
    {
        QCOMPARE(lessonFilesIn(BuiltInLessons.toString()).size(), 8);
        for (int number = 1; number <= 8; ++number) {
            const Lesson lesson = lessonOf(textOf(number));
            QVERIFY2(!lesson.isSolvedBy(play(lesson, lesson.policies)), qPrintable(lesson.title));
            QVERIFY2(lesson.isSolvedBy(play(lesson, lesson.solution)), qPrintable(lesson.title));
            QStringList turned = lesson.policies;
            for (const Lesson::Knob &knob : lesson.knobs) {
                const QString &solution = lesson.solution[knob.policy];
                for (const QString &value : knob.values) {
                    if (test::policyOf(withPolicyKey(solution, knob.key, value)) == test::policyOf(solution))
                        turned[knob.policy] = withPolicyKey(turned[knob.policy], knob.key, value);
                }
            }
            for (qsizetype place = 0; place < turned.size(); ++place)
                QCOMPARE(policyText(test::policyOf(turned[place])),
                         policyText(test::policyOf(lesson.solution[place])));
        }
    }

    void aGoalIsMetAtExactlyItsValue()
    {
        for (int tenths = 1; tenths < 1000; ++tenths) {
            const Goal goal = *Goal::parse(u"success = "_s + decimalText(tenths / 10.0) + u'%');
            QVERIFY(goal.isMetBy({{Measure::Success, tenths / 1000.0}})
                    && !goal.isMetBy({{Measure::Success, tenths / 1000.1}}));
        }
    }

    void aFileReadsAsItIsSaved()
    {
        const Lesson clean = lessonOf(textOf(1));
        const Lesson saved =
            lessonOf("\xEF\xBB\xBF" + textOf(1).replace("\n", " \r\n").replace("[run]", "\r\n[RUN]"));
        QCOMPARE(clean.paragraphs.size(), 3);
        QCOMPARE(saved.paragraphs + saved.choices + saved.policies,
                 clean.paragraphs + clean.choices + clean.policies);
    }

    void aTeachersMistakeIsNamed()
    {
        for (const auto &[from, to, message] : QList<std::tuple<QByteArray, QByteArray, QString>>{
                 {"answer = 500", "answer = 404", "Line 6: answer must be one of the choices"},
                 {"because =", "becuase =", "did you mean because?"},
                 {"A timeout", QByteArray("a |").repeated(20), "at most 20 values"},
                 {"[knobs]", "[knob]", "has the sections"},
                 {"\n---", "\n[more]\n---", "has the sections"},
                 {"\nattempts = 1", "\nb.attempts = 1", "no policy of that letter"},
                 {"\nattempts = 1", "\nattempts = 0", "at least 1"},
                 {"success = 100%", "success is 100%", "is not a goal"},
                 {"success = 100%", "recovery <= 1s", "does not give"},
                 {"500, 500, 200", "500, 50", "Line 10: "},
                 {"\n---", "", "under a line of ---"}}) {
            const Result<Lesson, SetupProblem> lesson = Lesson::parse(textOf(1).replace(from, to));
            QVERIFY2(!lesson && describeProblem(lesson.error()).contains(message), to.constData());
        }
    }
};

REDIAL_TEST(LessonTest)

} // namespace redial

#include "lesson_test.moc"
