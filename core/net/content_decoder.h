#pragma once

#include "core/http/failure.h"

#include <memory>
#include <vector>

namespace redial {

/// Undoes a body's Content-Encoding in bounded steps. Qt's own decoding takes a cut stream for a whole one,
/// and refuses bodies that merely compress well.
class ContentDecoder
{
public:
    static constexpr QByteArrayView Accepted = "gzip, deflate, br, zstd";

    /// With a coding that it does not know, the body passes as it came.
    explicit ContentDecoder(const QByteArray &contentEncoding = {});
    ~ContentDecoder();
    Q_DISABLE_COPY_MOVE(ContentDecoder)

    bool isDecoding() const { return !m_stages.empty(); }

    void feed(const QByteArray &bytes);
    bool needsInput() const;
    /// One bounded step, which gives the next piece of the body, or nothing yet.
    Result<QByteArray, Failure> next();
    /// The most that undoing any one coding has given, since an inner one may shrink a bomb again.
    qint64 largestLayer() const;
    /// Whether the input so far ends where a stream ends.
    bool isComplete() const;

private:
    struct Stage;

    /// Only with no coding to undo.
    QByteArray m_plain;
    QByteArray m_scratch;
    /// The outermost coding is first.
    std::vector<Stage> m_stages;
};

} // namespace redial
