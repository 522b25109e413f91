#include "core/json/json_path.h"

#include "core/base/random.h"
#include "core/json/i_regexp.h"
#include "core/json/json_document.h"
#include "core/json/json_excerpt.h"
#include "tests/support/suite.h"

namespace redial {

class JsonPathTest : public QObject
{
    Q_OBJECT

    static constexpr const char *Shop =
        R"({"limit": 5, "user-id": "ü😀", "row": [0, 1, 2, 3, 4], "items": [)"
        R"({"id": 9007199254740992, "name": "nut", "price": 2.0, "tags": ["a", "b"]},)"
        R"({"id": 9007199254740993, "name": "bolt", "price": 7, "tags": [], "sale": null}]})";

    static QString selected(const QString &text, const QByteArray &json = Shop)
    {
        const Result<JsonPath> path = JsonPath::parse(text);
        if (!path)
            return path.error().message;
        const Result<JsonDocument> document = JsonDocument::parse(json);
        const Result<std::vector<JsonValue>> values = path->select(document->root());
        return values ? jsonExcerpt(*values) : values.error().message;
    }

private slots:
    void selectsByNameAndIndex()
    {
        QCOMPARE(selected("$.items[-1].name"), R"(["bolt"])");
        QCOMPARE(selected(R"($['user\u002did', "limit"])"), uR"(["ü😀",5])"_s);
        QCOMPARE(selected("$.row[5,-6,'0']"), "[]");
        QCOMPARE(selected("$..price"), "[2.0,7]");
        QCOMPARE(selected("$.items.*.tags[*]"), R"(["a","b"])");
    }

    void slices()
    {
        QCOMPARE(selected("$.row[1:3]"), "[1,2]");
        QCOMPARE(selected("$.row[-2:99]"), "[3,4]");
        QCOMPARE(selected("$.row[::-2]"), "[4,2,0]");
        QCOMPARE(selected("$.row[::0]"), "[]");
    }

    void filters()
    {
        QCOMPARE(selected("$.items[?@.id == 9007199254740993].name"), R"(["bolt"])");
        QCOMPARE(selected("$.items[?@.price < $.limit].name"), R"(["nut"])");
        QCOMPARE(selected("$.items[?!@.sale].name"), R"(["nut"])");
        QCOMPARE(selected("$.items[?@.absent == @.missing].price"), "[2.0,7]");
        QCOMPARE(selected("$.row[?@ == 0 || @ > 1 && !(@ == 3)]"), "[0,2,4]");
    }

    void callsFunctions()
    {
        QCOMPARE(selected("$[?length(@) == 2 && search(@, '.')]"), uR"(["ü😀"])"_s);
        QCOMPARE(selected("$.items[?count(@.tags.*) == 0].price"), "[7]");
        QCOMPARE(selected("$.items[?value(@..sale) == null].price"), "[7]");
        QCOMPARE(selected("$.items[?match(@.name, 'n.t|bol')].price"), "[2.0]");
        QCOMPARE(selected("$.items[?search(@.name, 'n.t|bol')].price"), "[2.0,7]");
    }

    void acceptsOnlyIRegexps()
    {
        for (const char *pattern : {"", "(a|b){1,2}", R"([^a-c\]-]\p{Lu}+)", "[:a:]"})
            QVERIFY2(compileIRegexp(QString::fromUtf8(pattern), MatchExtent::Whole), pattern);
        for (const char *pattern : {R"(\d)", "(?i)a", "a*?", "a)(b", "(a", "[]", "[^]", "a{", R"((a)\1)"})
            QVERIFY2(!compileIRegexp(QString::fromUtf8(pattern), MatchExtent::Whole), pattern);
    }

    void pointsAtMistakes_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("span");
        QTest::addColumn<QString>("fix");
        const auto row = [](const char *text, const char *span, const char *fix) {
            QTest::newRow(text) << text << span << fix;
        };
        row("a.b", "a", "starts with $");
        row("$.user-id.x", "user-id", "brackets");
        row("$.0", "0", "[0]");
        row("$[01]", "01", "plain whole number");
        row("$[0", "", "needs ]");
        row("$['a", "'a", "add '");
        row(R"($['\x'])", R"(\x)", "Unknown escape");
        row("$[?lenght(@) > 1]", "lenght", "did you mean length?");
        row("$[?length(@)]", "length(@)", "compare it");
        row("$[?@.* == 1]", "@.*", "several values");
        row("$[?count(1) == 1]", "1", "needs a path");
        row("$[?match(@)]", "match(@)", "2 arguments");
        row("$[?@.a == done]", "done", "in quotes");
    }

    void pointsAtMistakes()
    {
        QFETCH(QString, text);
        QFETCH(QString, fix);
        const Result<JsonPath> path = JsonPath::parse(text);
        QVERIFY(!path);
        QTEST(text.sliced(path.error().offset, path.error().length), "span");
        QVERIFY2(path.error().message.contains(fix), qPrintable(path.error().message));
    }

    void limitsNesting()
    {
        const auto nested = [](int depth) {
            return u"$%1%2"_s.arg(u"[?@"_s.repeated(depth), QString(depth, u']'));
        };
        QCOMPARE(selected(nested(JsonPath::DeepestNesting)), "[]");
        QVERIFY(selected(nested(JsonPath::DeepestNesting + 1)).contains(u"more than 64 deep"));
        QVERIFY(selected(u"$[?"_s + QString(100'000, u'(')).contains(u"more than 64 deep"));
    }

    void limitsWork()
    {
        const QByteArray deep = QByteArray(100'000, '[') + "7" + QByteArray(100'000, ']');
        QCOMPARE(selected("$..[?@ == 7]", deep), "[7]");
        QCOMPARE(selected("$..*..*", deep), "more than 10,000,000 values");
        QCOMPARE(selected("$..*..name", deep), "more than 200,000,000 steps");
    }

    void keepsSpansInsideAnyText()
    {
        const QStringList pieces =
            u"$ @ . .. [ ] [? ( ) * , : ' \" \\ \\u - 1 a ! == < && || length( match("_s.split(u' ');
        const Result<JsonDocument> document = JsonDocument::parse(Shop);
        Random random(2);
        for (int round = 0; round < 50'000; ++round) {
            QString text = round % 2 == 0 ? u"$"_s : u"$[?"_s;
            for (int i = 0; i < round % 9; ++i)
                text += pieces[static_cast<qsizetype>(random.bits() % pieces.size())];
            const Result<JsonPath> path = JsonPath::parse(text);
            const bool sound =
                path ? path->select(document->root()).has_value()
                     : path.error().offset >= 0 && path.error().offset + path.error().length <= text.size();
            QVERIFY2(sound, qPrintable(text));
        }
    }
};

REDIAL_TEST(JsonPathTest)

} // namespace redial

#include "json_path_test.moc"
