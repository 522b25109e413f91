#include "core/json/json_document.h"

#include "core/json/json_compare.h"
#include "core/json/json_excerpt.h"
#include "tests/support/suite.h"

namespace redial {

class JsonDocumentTest : public QObject
{
    Q_OBJECT

    static QString reread(const QByteArray &text)
    {
        const Result<JsonDocument> document = JsonDocument::parse(text);
        return document ? jsonExcerpt(document->root()) : document.error().message;
    }

    static bool equal(const QByteArray &a, const QByteArray &b)
    {
        return std::is_eq(compareJson(JsonDocument::parse(a)->root(), JsonDocument::parse(b)->root()));
    }

private slots:
    void keepsNumberTextOrderAndDuplicates()
    {
        const QByteArray text = R"({"z":18446744073709551617,"a":2.0,"z":[-0,1E+2,true,null,{},"\\"]})";
        QCOMPARE(reread(text), QString::fromUtf8(text));
    }

    void readsScalarsAndByteOrderMarks()
    {
        QCOMPARE(reread(" 1.50\n"), "1.50");
        QCOMPARE(reread("\xEF\xBB\xBF[ 1 ]"), "[1]");
    }

    void decodesEscapes()
    {
        const Result<JsonDocument> document = JsonDocument::parse(R"("a\u0000\ud83d\ude00")");
        QCOMPARE(fromUtf8(document->root().text()), QStringView(u"a\0😀", 4));
    }

    void findsTheLastOfDuplicateKeys()
    {
        const Result<JsonDocument> document = JsonDocument::parse(R"({"a":1,"a":2,"b":{"a":3}})");
        QCOMPARE(jsonExcerpt(*document->root().member("a")), "2");
        QCOMPARE(document->root().childCount(), 3U);
        QVERIFY(!document->root().member("c"));
    }

    void refusesWhatIsNotJson()
    {
        for (const char *text : {"", " ", "[1,]", R"({"a":1,})", R"({"a"})", "[1}", "01", "1.", "NaN", "1 2",
                                 "1,", "[],", "'a'", "\"a\nb\"", "[", "<html>"})
            QVERIFY2(!JsonDocument::parse(text), text);
        QVERIFY(!JsonDocument::parse(QByteArray("1\0x", 3)));
        QCOMPARE(JsonDocument::parse("[1, x]").error().offset, 4);
    }

    void comparesByMeaning()
    {
        QVERIFY(equal("{\"a\":[1,{\"b\":2.0}],\"c\":\"\\u0041\"}", R"({"c":"A","a":[1e0,{"b":2}]})"));
        QVERIFY(equal(R"({"a":1,"a":2})", R"({"a":2})"));
        QVERIFY(!equal("[1,2]", "[2,1]"));
        QVERIFY(!equal("[[]]", "[{}]"));
        QVERIFY(!equal(R"({"a":1})", R"({"b":1})"));
        QVERIFY(!equal("1", R"("1")"));
    }

    void survivesDeepNesting()
    {
        const auto nested = [](char core) {
            return QByteArray(500'000, '[') + core + QByteArray(500'000, ']');
        };
        QVERIFY(equal(nested('1'), nested('1')));
        QVERIFY(!equal(nested('1'), nested('2')));
        QCOMPARE(reread(nested('1')), QString(80, u'[') + u'…');
    }
};

REDIAL_TEST(JsonDocumentTest)

} // namespace redial

#include "json_document_test.moc"
