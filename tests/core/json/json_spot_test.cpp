#include "core/json/json_document.h"
#include "core/json/json_path.h"
#include "core/json/json_spot.h"
#include "tests/support/suite.h"

namespace redial {

class JsonSpotTest : public QObject
{
    Q_OBJECT

private slots:
    void findsWhatIsPointedAt_data()
    {
        QTest::addColumn<QByteArray>("pointed");
        QTest::addColumn<QString>("found");
        QTest::newRow("a name") << R"({"a": 1, "|id": 1.50})"_ba
                                << "$.id id 1.50";
        QTest::newRow("the end of a value") << R"({"a": true|, "b": 2})"_ba
                                            << "$.a a true";
        QTest::newRow("an element") << R"({"a": [{}, [], {"b": [7, "|x"]}]})"_ba
                                    << R"($.a[2].b[1] b "x")";
        QTest::newRow("an opening") << R"([1, |{"a": 2}])"_ba
                                    << "$[1]  ";
        QTest::newRow("a closing") << R"({"a": [1, 2 |], "b": 3})"_ba
                                   << "$.a a ";
        QTest::newRow("an odd name") << "{\"a b\\\"\": |null}"_ba
                                     << "$[\"a b\\\"\"] a b\" null";
        QTest::newRow("braces") << R"({"{{a}}": "|{{b}}"})"_ba
                                << R"($["\u007b\u007ba}}"] {{a}} "\u007b\u007bb}}")";
    }

    void findsWhatIsPointedAt()
    {
        QFETCH(QByteArray, pointed);
        const qsizetype offset = pointed.indexOf('|');
        const JsonSpot spot = jsonSpotAt(pointed.remove(offset, 1), offset).value_or(JsonSpot());
        QTEST(spot.path + u' ' + spot.name + u' ' + spot.literal, "found");
        const JsonDocument document = *JsonDocument::parse(pointed);
        QCOMPARE(JsonPath::parse(spot.path)->select(document.root())->size(), 1U);
    }

    void findsNothingPastAFault() { QVERIFY(!jsonSpotAt(R"({"a": oops, "b": 1})", 15)); }
};

REDIAL_TEST(JsonSpotTest)

} // namespace redial

#include "json_spot_test.moc"
