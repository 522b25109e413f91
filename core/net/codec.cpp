#include "core/net/codec.h"

#define ZLIB_CONST
#include <brotli/decode.h>
#include <zlib.h>
#include <zstd.h>

namespace redial {
namespace {

class ZlibCodec : public Codec
{
public:
    enum class Framing { Gzip, Deflate };

    explicit ZlibCodec(Framing framing) : m_framing(framing) { inflateInit(&m_stream); }
    ~ZlibCodec() override { inflateEnd(&m_stream); }
    Q_DISABLE_COPY_MOVE(ZlibCodec)

    Step decode(QByteArrayView input, std::span<char> output) override
    {
        if (m_betweenStreams)
            inflateReset2(&m_stream, windowBits(input.front()));
        input = input.first(std::min<qsizetype>(input.size(), 1 << 30));
        m_stream.next_in = reinterpret_cast<const Bytef *>(input.data());
        m_stream.avail_in = static_cast<uInt>(input.size());
        m_stream.next_out = reinterpret_cast<Bytef *>(output.data());
        m_stream.avail_out = static_cast<uInt>(output.size());

        const int result = inflate(&m_stream, Z_NO_FLUSH);
        m_betweenStreams = result == Z_STREAM_END;
        const State ongoing = result == Z_OK || result == Z_BUF_ERROR ? State::InStream : State::Corrupt;
        return {input.size() - m_stream.avail_in, std::ssize(output) - m_stream.avail_out,
                m_betweenStreams ? State::AtEnd : ongoing};
    }

private:
    int windowBits(char firstByte) const
    {
        constexpr int GzipWrapper = 16;
        if (m_framing == Framing::Gzip)
            return MAX_WBITS + GzipWrapper;
        // RFC 9110 notes that some servers send deflate without its zlib wrapper.
        return (firstByte & 0x0f) == Z_DEFLATED ? MAX_WBITS : -MAX_WBITS;
    }

    Framing m_framing;
    z_stream m_stream{};
    bool m_betweenStreams = true;
};

class BrotliCodec : public Codec
{
public:
    Step decode(QByteArrayView input, std::span<char> output) override
    {
        if (BrotliDecoderIsFinished(m_state.get()) != 0)
            return {.state = State::Corrupt};
        std::size_t inputLeft = input.size();
        std::size_t outputLeft = output.size();
        const auto *in = reinterpret_cast<const std::uint8_t *>(input.data());
        auto *out = reinterpret_cast<std::uint8_t *>(output.data());

        const auto result =
            BrotliDecoderDecompressStream(m_state.get(), &inputLeft, &in, &outputLeft, &out, nullptr);
        const State ongoing = result == BROTLI_DECODER_RESULT_ERROR ? State::Corrupt : State::InStream;
        return {input.size() - static_cast<qsizetype>(inputLeft),
                static_cast<qsizetype>(output.size() - outputLeft),
                result == BROTLI_DECODER_RESULT_SUCCESS ? State::AtEnd : ongoing};
    }

private:
    std::unique_ptr<BrotliDecoderState, decltype(&BrotliDecoderDestroyInstance)> m_state{
        BrotliDecoderCreateInstance(nullptr, nullptr, nullptr), BrotliDecoderDestroyInstance};
};

class ZstdCodec : public Codec
{
public:
    Step decode(QByteArrayView input, std::span<char> output) override
    {
        ZSTD_inBuffer in{input.data(), static_cast<std::size_t>(input.size()), 0};
        ZSTD_outBuffer out{output.data(), output.size(), 0};
        const std::size_t result = ZSTD_decompressStream(m_context.get(), &out, &in);
        const State ongoing = ZSTD_isError(result) != 0 ? State::Corrupt : State::InStream;
        return {static_cast<qsizetype>(in.pos), static_cast<qsizetype>(out.pos),
                result == 0 ? State::AtEnd : ongoing};
    }

private:
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> m_context{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

} // namespace

std::unique_ptr<Codec> Codec::create(QByteArrayView name)
{
    if (name == "gzip" || name == "x-gzip")
        return std::make_unique<ZlibCodec>(ZlibCodec::Framing::Gzip);
    if (name == "deflate")
        return std::make_unique<ZlibCodec>(ZlibCodec::Framing::Deflate);
    if (name == "br")
        return std::make_unique<BrotliCodec>();
    if (name == "zstd")
        return std::make_unique<ZstdCodec>();
    return nullptr;
}

} // namespace redial
