#pragma once

#include <QByteArrayView>

#include <memory>
#include <span>

namespace redial {

/// One streaming decompressor.
class Codec
{
public:
    enum class State { InStream, AtEnd, Corrupt };
    struct Step {
        qsizetype consumed = 0;
        qsizetype produced = 0;
        State state = State::InStream;
    };

    /// For a content coding's name in lower case. Null if there is none for it.
    static std::unique_ptr<Codec> create(QByteArrayView name);

    Codec() = default;
    virtual ~Codec() = default;
    Q_DISABLE_COPY_MOVE(Codec)

    /// Input after the end of a stream starts another.
    virtual Step decode(QByteArrayView input, std::span<char> output) = 0;
};

} // namespace redial
