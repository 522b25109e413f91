#include "core/net/content_decoder.h"

#include "core/net/codec.h"

namespace redial {

struct ContentDecoder::Stage {
    QByteArray name;
    std::unique_ptr<Codec> codec;
    QByteArray input;
    /// With no input at all the body is empty, which is whole.
    Codec::State state = Codec::State::AtEnd;
    bool mayHoldOutput = false;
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
    m_input += bytes;
}

Result<QByteArray, Failure> ContentDecoder::next()
{
    return pull(m_stages.size());
}

bool ContentDecoder::isComplete() const
{
    return std::ranges::all_of(m_stages,
                               [](const Stage &stage) { return stage.state == Codec::State::AtEnd; });
}

Result<QByteArray, Failure> ContentDecoder::pull(std::size_t stages)
{
    constexpr qsizetype PieceSize = 128 << 10;
    if (stages == 0)
        return std::exchange(m_input, {});

    Stage &stage = m_stages[stages - 1];
    QByteArray piece(PieceSize, Qt::Uninitialized);
    while (true) {
        if (stage.input.isEmpty() && !stage.mayHoldOutput) {
            Result<QByteArray, Failure> input = pull(stages - 1);
            if (!input || input->isEmpty())
                return input;
            stage.input = *input;
        }
        const Codec::Step step = stage.codec->decode(stage.input, {piece.data(), PieceSize});
        if (step.state == Codec::State::Corrupt) {
            return Failure{FailureKind::Protocol,
                           u"the body is not the %1 that its Content-Encoding says"_s.arg(
                               QLatin1StringView(stage.name))};
        }
        stage.input.remove(0, step.consumed);
        stage.state = step.state;
        stage.mayHoldOutput = step.state == Codec::State::InStream && step.produced > 0;
        if (step.produced > 0)
            return piece.first(step.produced);
    }
}

} // namespace redial
