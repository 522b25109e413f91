#include "core/net/content_decoder.h"

#include "core/net/codec.h"

#include <functional>
#include <ranges>

namespace redial {

struct ContentDecoder::Stage {
    QByteArray name;
    std::unique_ptr<Codec> codec;
    QByteArray input;
    /// With no input at all the body is empty, which is whole.
    Codec::State state = Codec::State::AtEnd;
    bool mayHoldOutput = false;
    qint64 produced = 0;

    bool hasWork() const { return !input.isEmpty() || mayHoldOutput; }
};

ContentDecoder::ContentDecoder(const QByteArray &contentEncoding)
{
    constexpr std::size_t MostStages = 4;
    for (const QByteArray &item : contentEncoding.toLower().split(',')) {
        const QByteArray name = item.trimmed();
        if (name.isEmpty() || name == "identity")
            continue;
        std::unique_ptr<Codec> codec = Codec::create(name);
        if (!codec || m_stages.size() == MostStages) {
            m_stages.clear();
            return;
        }
        m_stages.insert(m_stages.begin(), Stage{name, std::move(codec)});
    }
}

ContentDecoder::~ContentDecoder() = default;

void ContentDecoder::feed(const QByteArray &bytes)
{
    (isDecoding() ? m_stages.front().input : m_plain) += bytes;
}

bool ContentDecoder::needsInput() const
{
    return m_plain.isEmpty() && std::ranges::none_of(m_stages, &Stage::hasWork);
}

qint64 ContentDecoder::largestLayer() const
{
    return isDecoding() ? std::ranges::max_element(m_stages, {}, &Stage::produced)->produced : 0;
}

bool ContentDecoder::isComplete() const
{
    return std::ranges::all_of(m_stages,
                               [](const Stage &stage) { return stage.state == Codec::State::AtEnd; });
}

Result<QByteArray, Failure> ContentDecoder::next()
{
    constexpr qsizetype PieceSize = 128 << 10;
    // The innermost goes first, so that no stage holds more than one piece.
    const auto stage = std::ranges::find_if(m_stages | std::views::reverse, &Stage::hasWork);
    if (stage == m_stages.rend())
        return std::exchange(m_plain, {});

    m_scratch.resize(PieceSize);
    const Codec::Step step = stage->codec->decode(stage->input, {m_scratch.data(), PieceSize});
    if (step.state == Codec::State::Corrupt) {
        return std::unexpected(Failure{
            FailureKind::Protocol,
            u"the body is not the %1 that its Content-Encoding says"_s.arg(QLatin1StringView(stage->name))});
    }
    stage->input.remove(0, step.consumed);
    stage->state = step.state;
    stage->mayHoldOutput = step.state == Codec::State::InStream && step.produced > 0;
    stage->produced += step.produced;
    if (stage == m_stages.rbegin())
        return m_scratch.first(step.produced);
    std::prev(stage)->input = m_scratch.first(step.produced);
    return QByteArray();
}

} // namespace redial
