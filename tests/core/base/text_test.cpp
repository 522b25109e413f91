#include "core/base/text.h"
#include "tests/support/suite.h"

#include <limits>

namespace redial {
namespace {

QString wordsWithOffsets(const QList<Word> &words)
{
    QStringList pieces;
    for (const Word &word : words)
        pieces.append(u"%1@%2"_s.arg(word.text, QString::number(word.offset)));
    return pieces.join(u'|');
}

} // namespace

class TextTest : public QObject
{
    Q_OBJECT

private slots:
    void splittingRespectsQuotesAndKeepsOffsets()
    {
        QCOMPARE(wordsWithOffsets(splitWords({u" a\tb:\"c \\\" d\"  e"})), "a@1|b:\"c \\\" d\"@3|e@15");
        QCOMPARE(wordsWithOffsets(splitItems({u"a, \"b,c\",,d ", 10})), "a@10|\"b,c\"@13|@19|d@20");
        QCOMPARE(wordsWithOffsets(splitWords({u"\"open \\"})), "\"open \\@0");
    }

    void suggestsOnlyALikelyName()
    {
        const QStringList names{"attempts", "delay", "on"};
        QCOMPARE(suggestion(u"ATEMPTS", names), "did you mean attempts?");
        QCOMPARE(suggestion(u"dealy", names), "did you mean delay?");
        QCOMPARE(suggestion(u"att", names), "did you mean attempts?");
        QCOMPARE(suggestion(u"x", names), "use attempts, delay or on");
        QCOMPARE(suggestion(u"x", {"dev"}), "use dev");
        QCOMPARE(suggestion(u"rerty", {"cert", "Retry"}), "did you mean Retry?");
    }

    void numbersArePlainDigits()
    {
        QCOMPARE(parseDecimal(u"1.50"), 1.5);
        QCOMPARE(parseDecimal(u"2."), 2.0);
        for (const QStringView text : {u"", u".", u"-1", u"+1", u"1e3", u"inf", u"1,000", u" 1"}) {
            QVERIFY(!parseDecimal(text));
            QVERIFY(!parseCount(text));
        }
        QCOMPARE(parseCount(u"99999999999999999999"), std::numeric_limits<qint64>::max());
        QCOMPARE(decimalText(1e-7), "0.0000001");
    }

    void countsAndSizesReadAsEnglish()
    {
        QCOMPARE(counted(1, u"attempt"), "1 attempt");
        QCOMPARE(counted(12345, u"attempt"), "12,345 attempts");
        QCOMPARE(describeSize(1), "1 byte");
        QCOMPARE(describeSize(1024), "1 KiB");
        QCOMPARE(describeSize(3 << 19), "1.5 MiB");
    }

    void controlCodesBecomeVisible()
    {
        QCOMPARE(withoutControlCodes(u"a\x1b[2J\tb\r\nc\rd\u009b"_s), u"a␛[2J\tb\r\nc␍d\ufffd"_s);
        QCOMPARE(excerpt(u"one\r\ntwo", 6), u"one␍␊t…"_s);
    }

    void anExcerptKeepsCharactersWhole() { QCOMPARE(excerpt(u"a\U0001F600", 2), u"a…"_s); }
};

REDIAL_TEST(TextTest)

} // namespace redial

#include "text_test.moc"
