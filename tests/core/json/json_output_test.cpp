#include "core/base/text.h"
#include "core/json/json_format.h"
#include "core/json/json_writer.h"
#include "tests/support/suite.h"

#include <QBuffer>

namespace redial {

class JsonOutputTest : public QObject
{
    Q_OBJECT

private slots:
    void formattingChangesOnlyWhiteSpace()
    {
        const QByteArray formatted = "{\n"
                                     "  \"z\": 18446744073709551615,\n"
                                     "  \"a\": 2.0,\n"
                                     "  \"a\": [\n"
                                     "    \"\\u0041, \\\"[\",\n"
                                     "    {}\n"
                                     "  ]\n"
                                     "}";
        QCOMPARE(formatJson("{\"z\":18446744073709551615,\"a\":2.0,\"a\":[\"\\u0041, \\\"[\",{ }]}"),
                 formatted);
        QCOMPARE(formatJson(formatted), formatted);
    }

    void formattingRefusesOtherText()
    {
        for (const char *text : {"", "<html>", "[1,", "{} {}"})
            QVERIFY2(!formatJson(text), text);
    }

    void writerKeepsOrderAndEscapes()
    {
        QBuffer output;
        QVERIFY(output.open(QIODevice::WriteOnly));
        JsonWriter writer(output);
        {
            const JsonWriter::Scope object = writer.object();
            writer.field("z", std::numeric_limits<std::uint64_t>::max());
            writer.field("ms", Duration(1500));
            writer.field("none", std::optional<qint64>());
            {
                const JsonWriter::Scope text = writer.longString("long");
                writer.appendToString("a\"");
                writer.appendToString("\n");
            }
            const JsonWriter::Scope array = writer.array("a");
            writer.value(true);
            writer.value(u"é"_s);
        }
        QVERIFY(writer.finish());
        const QByteArray expected =
            "{\"z\":18446744073709551615,\"ms\":1.5,\"none\":null,\"long\":\"a\\\"\\n\",\"a\":[true,\"é\"]}";
        QCOMPARE(output.data(), expected + '\n');
    }
};

REDIAL_TEST(JsonOutputTest)

} // namespace redial

#include "json_output_test.moc"
