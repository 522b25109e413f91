#include "core/auth/hashing.h"

#include "core/auth/sha512_256.h"
#include "core/base/off_thread.h"
#include "core/base/text.h"

#include <QCryptographicHash>
#include <QFile>
#include <QRandomGenerator>

namespace redial {
namespace {

class AnyHash
{
public:
    explicit AnyHash(HashKind kind)
    {
        if (kind != HashKind::Sha512t256)
            m_qt.emplace(kind == HashKind::Md5 ? QCryptographicHash::Md5 : QCryptographicHash::Sha256);
    }

    void add(QByteArrayView bytes) { m_qt ? m_qt->addData(bytes) : m_own.addData(bytes); }
    QByteArray hex() const { return (m_qt ? m_qt->result() : m_own.result()).toHex(); }

private:
    std::optional<QCryptographicHash> m_qt;
    Sha512t256 m_own;
};

Result<QByteArray> hashOfBody(HashKind kind, const RequestBody &body, const std::atomic_bool &stopped)
{
    constexpr qint64 ChunkSize = 1 << 20;
    AnyHash hash(kind);
    for (const RequestBody::Piece &piece : body.pieces) {
        const auto *snapshot = std::get_if<FileSnapshot>(&piece);
        if (!snapshot) {
            hash.add(std::get<QByteArray>(piece));
            continue;
        }
        // If the file has changed, the transport refuses to send it, so a wrong hash goes nowhere.
        QFile file(snapshot->path);
        const bool opened = file.open(QIODevice::ReadOnly);
        for (qint64 done = 0; opened && done < snapshot->size && !stopped; done += ChunkSize)
            hash.add(file.read(ChunkSize));
        if (file.error() != QFile::NoError)
            return std::unexpected(
                Diagnostic{u"cannot read %1: %2"_s.arg(excerpt(snapshot->path, 200), file.errorString())});
    }
    return hash.hex();
}

bool isQuickToHash(const RequestBody &body)
{
    constexpr qint64 LargestQuickBody = 64 << 10;
    return body.size() <= LargestQuickBody
           && std::ranges::all_of(body.pieces, [](const RequestBody::Piece &piece) {
                  return std::holds_alternative<QByteArray>(piece);
              });
}

} // namespace

QByteArray hexHash(HashKind kind, QByteArrayView bytes)
{
    AnyHash hash(kind);
    hash.add(bytes);
    return hash.hex();
}

QByteArray randomWord()
{
    std::array<quint32, 8> bits{};
    QRandomGenerator::system()->generate(bits.begin(), bits.end());
    return QByteArray(reinterpret_cast<const char *>(bits.data()), sizeof bits)
        .toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
}

void BodyHasher::hash(HashKind kind, const RequestBody &body,
                      const std::function<void(const QByteArray &)> &use)
{
    const std::pair key(kind, body.size());
    if (const auto known = m_known.find(key); known != m_known.end()) {
        use(known->second);
        return;
    }
    m_stopped = std::make_shared<std::atomic_bool>(false);
    const auto job = [kind, body, stopped = m_stopped] { return hashOfBody(kind, body, *stopped); };
    const auto done = [this, key, use, stopped = m_stopped](const Result<QByteArray> &hash) {
        if (*stopped)
            return;
        if (hash)
            use(m_known[key] = *hash);
        else
            emit unreadable(hash.error().message);
    };
    if (isQuickToHash(body)) {
        done(job());
        return;
    }
    emit leftThread();
    runOffThread(this, job, done);
}

void BodyHasher::stop()
{
    if (m_stopped)
        *m_stopped = true;
}

} // namespace redial
