#include "tests/core/history/answered_run.h"
#include "tests/support/suite.h"
#include "ui/history/comparison.h"
#include "ui/history/line_diff.h"

namespace redial {
namespace {

using ui::ComparisonRow;

/// The rows from a heading on, each with a sign for its kind.
QString comparedFrom(const QString &heading, const test::RawReply &before, const test::RawReply &after)
{
    QStringList lines;
    for (const ComparisonRow &row : ui::compareResponses({.record = test::answeredRun({before})},
                                                         {.record = test::answeredRun({after})}))
        lines.append(u"#=-+~"_s.at(static_cast<int>(row.kind)) + row.text.trimmed());
    return lines.mid(lines.indexOf(u'#' + heading) + 1).join(u'|');
}

QString comparedBodies(const QByteArray &before, const QByteArray &after)
{
    return comparedFrom("Body", test::RawReply::whole(200, {}, before),
                        test::RawReply::whole(200, {}, after));
}

ui::Lines randomLines(Random &random, qsizetype count, std::uint64_t kinds)
{
    ui::Lines lines(count);
    for (QByteArrayView &line : lines)
        line = QByteArrayView("abcdefgh").sliced(static_cast<qsizetype>(random.bits() % kinds), 1);
    return lines;
}

bool areReallyShared(const QList<ui::SharedLine> &shared, const ui::Lines &before, const ui::Lines &after)
{
    ui::SharedLine last{-1, -1};
    return std::ranges::all_of(shared, [&](ui::SharedLine line) {
        const ui::SharedLine previous = std::exchange(last, line);
        return line.before > previous.before && line.after > previous.after
               && before[line.before] == after[line.after];
    });
}

/// By the textbook's table.
qsizetype mostSharedLines(const ui::Lines &before, const ui::Lines &after)
{
    QList<qsizetype> row(after.size() + 1);
    for (const QByteArrayView line : before) {
        const QList<qsizetype> above = row;
        for (qsizetype i = 0; i < after.size(); ++i)
            row[i + 1] = line == after[i] ? above[i] + 1 : std::max(row[i], above[i + 1]);
    }
    return row.last();
}

} // namespace

class ComparisonTest : public QObject
{
    Q_OBJECT

private slots:
    void aDiffIsAsShortAsCanBe()
    {
        Random random(3);
        for (int round = 0; round < 500; ++round) {
            const ui::Lines before = randomLines(random, round % 23, 1 + round % 5);
            const ui::Lines after = randomLines(random, round % 17, 1 + round % 7);
            const QList<ui::SharedLine> shared = ui::sharedLines(before, after);
            QVERIFY(areReallyShared(shared, before, after));
            QCOMPARE(shared.size(), mostSharedLines(before, after));
        }
    }

    void aDiffThatRunsOutOfEffortIsStillRight()
    {
        Random random(4);
        const ui::Lines before = randomLines(random, 30'000, 8);
        const ui::Lines after = randomLines(random, 29'000, 8);
        for (const qint64 effort : {0, 1000, 5'000'000}) {
            const QList<ui::SharedLine> shared = ui::sharedLines(before, after, effort);
            QVERIFY(!shared.isEmpty());
            QVERIFY(areReallyShared(shared, before, after));
        }
    }

    void comparesStatusAndHeadersInAnyOrder()
    {
        QCOMPARE(comparedFrom("Status", test::RawReply::whole(404, "B: 1\r\nA: 1\r\n"),
                              test::RawReply::whole(200, "a: 1\r\nB: 2\r\n")),
                 "-404 Not Found|+200 OK|#Headers|=a: 1|-b: 1|+b: 2|=content-length: 2|#Body|~The bodies are "
                 "the same.");
        QCOMPARE(comparedFrom("Status", {{}, test::RawReply::Then::Reset}, test::RawReply::whole(200)),
                 "-reset|+200 OK|#Headers|+content-length: 2|#Body|+ok");
    }

    void formatsJsonAndFoldsWhatIsUnchanged()
    {
        QCOMPARE(comparedBodies("[1,2,3,4,5,6,7,8,9,10,11,12]", "[1, 2, 3, 4, 5, 0, 7, 8, 9, 10, 11, 12]"),
                 "~3 unchanged lines|=3,|=4,|=5,|-6,|+0,|=7,|=8,|=9,|~4 unchanged lines");
        QCOMPARE(comparedBodies("{\"a\":1}", "{ \"a\": 1 }\n"),
                 "~The bodies differ only in their layout or charset.");
    }

    void showsDifferencesThatAreHardToSee()
    {
        QCOMPARE(comparedBodies("a\r\nb", "a\nb\n"), u"-a␍|+a|=b|+"_s);
        QCOMPARE(comparedBodies(QByteArray("\0a", 2), "abc"),
                 "~The bodies differ, and are not both text: 2 bytes and 3 bytes.");
        const QByteArray row(ui::LongestComparisonRow, 'x');
        QCOMPARE(comparedBodies({}, row + "y"), QString::fromLatin1("+" + row + "|+y"));
    }

    void saysWhereItStops()
    {
        QVERIFY(comparedBodies({}, QByteArray("x\n").repeated(ui::MostComparisonRows))
                    .endsWith("|+x|~The comparison stops here, at 100,000 rows."));
    }
};

REDIAL_TEST(ComparisonTest)

} // namespace redial

#include "comparison_test.moc"
