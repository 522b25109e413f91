#include "core/base/text.h"
#include "core/json/json_document.h"
#include "core/json/json_emitter.h"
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

    void textMayBeCutAnywhere()
    {
        const QByteArray json = "[{\"a\\\\\" : -1.5e+3, \"b\":[ ]},true,null,\"\\ud83d\\ude00 \\\" ]\"]";
        for (qsizetype cut = 0; cut <= json.size(); ++cut) {
            JsonIndenter indenter;
            const QByteArray start = indenter.feed(json.first(cut));
            QCOMPARE(QByteArray(start + indenter.feed(json.sliced(cut))), *formatJson(json));
            QVERIFY2(startsAsJson(json.first(cut)), json.first(cut).constData());
        }
        for (const char *text : {"[info] a", "{}\n{}", "<html>"})
            QVERIFY2(!startsAsJson(text), text);
        QCOMPARE(JsonIndenter().feed("[a  b]]"), "[\n  a b\n]\n]");
    }

    void emitterWritesWhatWasRead()
    {
        const QByteArray deep = QByteArray(100'000, '[') + QByteArray(100'000, ']');
        for (const QByteArray &json :
             {"{\"z\":18446744073709551615,\"\":[2.0,\"\\\"\\né\",null],\"z\":{}}"_ba, "1.0"_ba, deep}) {
            const JsonDocument document = *JsonDocument::parse(json);
            JsonEmitter emitter(document.root());
            QByteArray written;
            for (QByteArray piece = emitter.next(5); !piece.isEmpty(); piece = emitter.next(5))
                written += piece;
            QVERIFY(written == json);
        }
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
