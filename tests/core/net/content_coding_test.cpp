#include "core/net/content_decoder.h"
#include "tests/support/raw_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

#define ZLIB_CONST
#include <brotli/encode.h>
#include <zlib.h>
#include <zstd.h>

namespace redial {

class ContentCodingTest : public QObject
{
    Q_OBJECT

    static constexpr int GzipWindow = MAX_WBITS + 16;

    static QByteArray deflated(const QByteArray &plain, int windowBits)
    {
        z_stream stream{};
        deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, windowBits, 8, Z_DEFAULT_STRATEGY);
        QByteArray packed(plain.size() + 1024, Qt::Uninitialized);
        stream.next_in = reinterpret_cast<const Bytef *>(plain.constData());
        stream.avail_in = static_cast<uInt>(plain.size());
        stream.next_out = reinterpret_cast<Bytef *>(packed.data());
        stream.avail_out = static_cast<uInt>(packed.size());
        deflate(&stream, Z_FINISH);
        deflateEnd(&stream);
        return packed.chopped(stream.avail_out);
    }

    static QByteArray brotli(const QByteArray &plain)
    {
        QByteArray packed(plain.size() + 1024, Qt::Uninitialized);
        std::size_t size = packed.size();
        BrotliEncoderCompress(1, BROTLI_DEFAULT_WINDOW, BROTLI_MODE_GENERIC, plain.size(),
                              reinterpret_cast<const std::uint8_t *>(plain.constData()), &size,
                              reinterpret_cast<std::uint8_t *>(packed.data()));
        return packed.first(static_cast<qsizetype>(size));
    }

    static QByteArray zstd(const QByteArray &plain)
    {
        QByteArray packed(plain.size() + 1024, Qt::Uninitialized);
        const std::size_t size =
            ZSTD_compress(packed.data(), packed.size(), plain.constData(), plain.size(), 1);
        return packed.first(static_cast<qsizetype>(size));
    }

    static QByteArray sample() { return R"({"id":1,"ok":true},)"_ba.repeated(20'000); }

    static void addCodings()
    {
        QTest::addColumn<QByteArray>("coding");
        QTest::addColumn<QByteArray>("packed");
        const QByteArray plain = sample();
        QTest::newRow("gzip") << "GZip"_ba << deflated(plain, GzipWindow);
        QTest::newRow("two gzip members")
            << "gzip"_ba << deflated(plain.first(9), GzipWindow) + deflated(plain.sliced(9), GzipWindow);
        QTest::newRow("deflate") << "deflate"_ba << deflated(plain, MAX_WBITS);
        QTest::newRow("bare deflate") << "deflate"_ba << deflated(plain, -MAX_WBITS);
        QTest::newRow("br") << "br"_ba << brotli(plain);
        QTest::newRow("zstd") << "zstd"_ba << zstd(plain);
        QTest::newRow("gzip, then br") << "gzip, br"_ba << brotli(deflated(plain, GzipWindow));
    }

    static RunRecord fetch(const QByteArray &coding, const QByteArray &body)
    {
        test::RawServer server({test::RawReply::whole(200, "Content-Encoding: " + coding + "\r\n", body)});
        return test::runToEnd(test::requestTo(server.url()));
    }

private slots:
    void decodesAWholeBody_data() { addCodings(); }

    void decodesAWholeBody()
    {
        QFETCH(QByteArray, coding);
        QFETCH(QByteArray, packed);
        QCOMPARE(test::bodyOf(fetch(coding, packed)), sample());
    }

    void cutStreamIsNoSuccess_data() { addCodings(); }

    void cutStreamIsNoSuccess()
    {
        QFETCH(QByteArray, coding);
        QFETCH(QByteArray, packed);
        QCOMPARE(test::outcomesOf(fetch(coding, packed.chopped(2))), u"truncated"_s);
    }

    void decodesByteByByte_data() { addCodings(); }

    void decodesByteByByte()
    {
        QFETCH(QByteArray, coding);
        QFETCH(QByteArray, packed);
        ContentDecoder decoder(coding);
        QByteArray plain;
        for (const char byte : std::as_const(packed)) {
            decoder.feed(QByteArray(1, byte));
            while (!decoder.needsInput())
                plain += *decoder.next();
        }
        QCOMPARE(plain, sample());
        QVERIFY(decoder.isComplete());
    }

    void wrongCodingIsAFailure()
    {
        QCOMPARE(test::outcomesOf(fetch("gzip", "plain text")), u"protocol"_s);
        QCOMPARE(test::outcomesOf(fetch("zstd", "plain text")), u"protocol"_s);
    }

    void unknownCodingPassesAsItCame() { QCOMPARE(test::bodyOf(fetch("rot13", "uryyb")), "uryyb"); }

    void emptyBodyIsWhole() { QVERIFY(fetch("gzip", "").succeeded()); }

    void layersThatHoldNothingAreUndoneInSmallSteps()
    {
        const QByteArray hollow = deflated({}, GzipWindow).repeated(100'000);
        ContentDecoder decoder("gzip, gzip");
        decoder.feed(deflated(hollow, GzipWindow));
        QCOMPARE(*decoder.next(), "");
        QVERIFY(!decoder.needsInput() && decoder.largestLayer() < hollow.size() / 10);
        while (!decoder.needsInput())
            QCOMPARE(*decoder.next(), "");
        QVERIFY(decoder.isComplete());
        QCOMPARE(decoder.largestLayer(), hollow.size());
    }

    void bodyThatCompressesWellIsAccepted()
    {
        const QByteArray plain = sample().repeated(50);
        QCOMPARE(plain.size(), 19'000'000);
        QCOMPARE(test::bodyOf(fetch("gzip", deflated(plain, GzipWindow))), plain);
    }
};

REDIAL_TEST(ContentCodingTest)

} // namespace redial

#include "content_coding_test.moc"
