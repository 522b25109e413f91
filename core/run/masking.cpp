#include "core/run/masking.h"

#include <QHash>

#include <ranges>
#include <variant>

namespace redial {
namespace {

using BytesToKeep = std::function<qint64(const BodyToMask &)>;

/// What these checks find is a figure of Redial's own, even where a secret has the same digits.
bool findsOwnFigure(const CheckResult &result)
{
    const QStringView check = QStringView(result.check).trimmed();
    const auto isSubject = [check](QStringView subject) {
        return check.startsWith(subject, Qt::CaseInsensitive);
    };
    return isSubject(u"status") || isSubject(u"attempts") || isSubject(u"duration");
}

Secrets::Ending endingOf(bool isWhole)
{
    return isWhole ? Secrets::Ending::Whole : Secrets::Ending::CutShort;
}

class RecordMasker
{
public:
    RecordMasker(const Secrets &secrets, const BytesToKeep &bytesToKeep)
        : m_secrets(secrets), m_bytesToKeep(bytesToKeep)
    {
    }

    void mask(Attempt &attempt)
    {
        if (!attempt.details)
            return;
        m_attempt = attempt.number;
        auto details = std::make_shared<AttemptDetails>(*attempt.details);
        std::for_each(details->hops.rbegin(), details->hops.rend(),
                      [&](Hop &hop) { mask(hop, attempt.decision.has_value()); });
        for (CheckResult &result : details->checks) {
            if (!findsOwnFigure(result))
                result.actual = m_secrets.masked(result.actual);
            result.check = m_secrets.masked(result.check);
            result.captured.reset();
        }
        details->authNote = m_secrets.masked(details->authNote);
        details->credentials.clear();
        attempt.details = std::move(details);
    }

private:
    void mask(Hop &hop, bool isOver)
    {
        if (hop.response) {
            hop.response->headers = masked(hop.response->headers);
            hop.response->body = masked(hop.response->body, isOver && !hop.failure);
        }
        if (hop.failure)
            hop.failure->message = m_secrets.masked(hop.failure->message);
        hop.request = masked(hop.request);
        hop.peer = m_secrets.masked(hop.peer);
        hop.proxy = m_secrets.masked(hop.proxy);
    }

    /// Built afresh, which leaves the proxies and the client's key behind.
    Request masked(const Request &request)
    {
        Request copy{.method = m_secrets.masked(request.method),
                     .url = maskedUrl(request.url, m_secrets),
                     .tls = {.verify = request.tls.verify},
                     .followRedirects = request.followRedirects};
        copy.headers = masked(request.headers, copy.url.host().isEmpty());
        for (const RequestBody::Piece &piece : request.body.pieces)
            copy.body.pieces.append(
                std::visit([this](const auto &part) { return maskedPiece(part); }, piece));
        return copy;
    }

    Headers masked(const Headers &headers, bool hidesHost = false) const
    {
        Headers copy;
        for (const Header &header : headers) {
            QByteArray value = header.is("Content-Length") ? header.value : m_secrets.masked(header.value);
            if (isCredentialHeader(header.name) || (hidesHost && header.is("Host")))
                value = maskedCredential({header.name, value});
            copy.append(m_secrets.masked(header.name), value);
        }
        return copy;
    }

    RequestBody::Piece maskedPiece(const FileSnapshot &file) const
    {
        return FileSnapshot{m_secrets.masked(file.path), file.size, file.modified};
    }

    RequestBody::Piece maskedPiece(const QByteArray &bytes)
    {
        const std::pair identity(static_cast<const void *>(bytes.constData()), bytes.size());
        if (!m_pieces.contains(identity)) {
            const qint64 kept = m_bytesToKeep({m_attempt, false, bytes.size()});
            m_pieces.insert(identity, m_secrets.masked(bytes.left(kept), endingOf(kept >= bytes.size())));
        }
        return m_pieces.value(identity);
    }

    std::shared_ptr<const BodyStore> masked(const std::shared_ptr<const BodyStore> &body, bool isWhole) const
    {
        const qint64 size = body->size();
        const qint64 kept = std::min(size, m_bytesToKeep({m_attempt, true, size}));
        if (m_secrets.isEmpty() && kept == size)
            return body;
        auto copy = std::make_shared<BodyStore>();
        if (kept == 0)
            return copy;

        // If the disk fails, the copy is short, and still holds no secret.
        SecretFilter filter(m_secrets);
        qint64 left = kept;
        bool stored = true;
        body->forEachChunk([&](const QByteArray &chunk) {
            const qint64 count = std::min<qint64>(left, chunk.size());
            stored = !copy->append(filter.feed(QByteArrayView(chunk).first(count)));
            left -= count;
            return stored && left > 0;
        });
        if (stored)
            std::ignore = copy->append(filter.finish(endingOf(isWhole && kept - left == size)));
        return copy;
    }

    const Secrets &m_secrets;
    const BytesToKeep &m_bytesToKeep;
    qint64 m_attempt = 0;
    /// Every attempt sends the same bytes, which are masked and held once.
    QHash<std::pair<const void *, qsizetype>, QByteArray> m_pieces;
};

} // namespace

QUrl maskedUrl(const QUrl &url, const Secrets &secrets)
{
    const QByteArray text = url.toEncoded(QUrl::RemoveUserInfo);
    const QList<Secrets::Span> spans = secrets.spansIn(text);
    if (spans.isEmpty())
        return url.adjusted(QUrl::RemoveUserInfo);

    const qsizetype originEnd =
        url.toEncoded(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment)
            .size();
    const QByteArray stars = "****";
    QByteArray result;
    qsizetype copied = 0;
    for (const Secrets::Span span : spans) {
        // The slash that ends the origin stays, or the mask would be read as part of the host.
        const qsizetype begin = span.begin < originEnd ? 0 : std::max(span.begin, originEnd + 1);
        if (begin >= copied)
            result += text.mid(copied, begin - copied) + stars;
        copied = std::max(span.end, originEnd);
    }
    result += text.mid(copied);
    // A relative URL is valid whatever its path holds once a slash ends the first segment.
    if (spans.first().begin < originEnd && result != stars && !result.startsWith(stars + '/'))
        result.insert(stars.size(), '/');
    return QUrl::fromEncoded(result);
}

RunRecord maskedRecord(const RunRecord &record, const Secrets &secrets, MaskedBodies bodies)
{
    return maskedRecord(record, secrets, [bodies](const BodyToMask &body) {
        return bodies == MaskedBodies::Keep ? body.size : 0;
    });
}

RunRecord maskedRecord(const RunRecord &record, const Secrets &secrets, const BytesToKeep &bytesToKeep)
{
    Secrets all = secrets;
    all.add(secretsIn(record));
    RecordMasker masker(all, bytesToKeep);
    std::vector<Attempt> attempts(record.attempts().begin(), record.attempts().end());
    for (Attempt &attempt : attempts | std::views::reverse)
        masker.mask(attempt);

    RunRecord copy(record.policy(), record.seed());
    copy.setBegan(record.began());
    for (const Attempt &attempt : attempts)
        copy.update(attempt);
    if (const std::optional<StopReason> stop = record.stop())
        copy.finish(*stop, record.totalTime());
    return copy;
}

} // namespace redial
