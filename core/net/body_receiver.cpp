#include "core/net/body_receiver.h"

#include "core/base/duration.h"

namespace redial {
namespace {

QByteArray codingToUndo(int status, const Headers &headers)
{
    // A range of a compressed stream cannot be decoded on its own.
    return status == 206 ? QByteArray() : headers.value("Content-Encoding").value_or("");
}

} // namespace

BodyReceiver::BodyReceiver(QByteArrayView method, int status, const Headers &headers)
    : m_decoder(codingToUndo(status, headers))
{
    if (!mayHaveBody(method, status))
        return;
    m_chunked = headers.value("Transfer-Encoding").value_or("").toLower().contains("chunked");
    if (m_chunked)
        return;
    const QString length = QString::fromLatin1(headers.value("Content-Length").value_or(""));
    m_announced = parseCount(length.section(u',', 0, 0).trimmed());
    m_endsWithConnection = !m_announced;
}

void BodyReceiver::feed(const QByteArray &bytes)
{
    m_received += bytes.size();
    m_decoder.feed(bytes);
}

Result<BodyReceiver::Progress, Failure> BodyReceiver::work()
{
    const qint64 limit = m_decoder.isDecoding() ? LargestDecodedBody : LargestBody;
    const Clock::time_point start = Clock::now();
    while (since(start) < std::chrono::milliseconds(2)) {
        const Result<QByteArray, Failure> piece = m_decoder.next();
        if (!piece)
            return std::unexpected(piece.error());
        if (std::max({m_store->size() + piece->size(), m_decoder.largestLayer(), m_announced.value_or(0)})
            > limit)
            return std::unexpected(Failure{FailureKind::TooLarge,
                                           u"the body is over the limit of %1"_s.arg(describeSize(limit))});

        if (const std::optional<QString> problem = m_store->append(*piece))
            return std::unexpected(Failure{FailureKind::File, *problem});
        if (m_decoder.needsInput())
            return Progress::CaughtUp;
    }
    return Progress::MoreToDo;
}

std::optional<Failure> BodyReceiver::findShortfall() const
{
    if (m_announced && m_received < *m_announced)
        return truncation("the response ended");
    if (!m_decoder.isComplete())
        return truncation("the compressed body broke off");
    return std::nullopt;
}

Failure BodyReceiver::truncation(const QString &cause) const
{
    const QString amount = m_announced && m_received < *m_announced
                               ? u"%1 of %2"_s.arg(groupedNumber(m_received), counted(*m_announced, u"byte"))
                               : counted(m_received, u"byte");
    return {FailureKind::Truncated, u"%1 after %2"_s.arg(cause, amount)};
}

} // namespace redial
