#include "core/history/packed_record.h"

#include "core/history/record_fields.h"
#include "core/retry/policy_text.h"

#include <QCborArray>
#include <QCryptographicHash>

namespace redial {
namespace {

template <typename Value>
concept HasFields = requires(Value value) { stored::fieldsOf(value); };
template <typename Value>
concept IsEnum = std::is_enum_v<Value>;

class RecordPacker
{
public:
    const QByteArrayList &bodies() const { return m_bodies; }

    template <HasFields Value>
    QCborValue packed(Value value)
    {
        return std::apply([&](const auto &...fields) { return QCborArray{this->packed(fields)...}; },
                          stored::fieldsOf(value));
    }

private:
    QCborValue packed(bool value) { return value; }
    QCborValue packed(std::integral auto value) { return static_cast<qint64>(value); }
    QCborValue packed(Duration value) { return qint64{value.count()}; }
    QCborValue packed(const QString &value) { return value; }
    QCborValue packed(const QByteArray &value) { return value; }
    QCborValue packed(const QUrl &value) { return value.toEncoded(); }
    QCborValue packed(const QDateTime &value) { return value.toMSecsSinceEpoch(); }
    QCborValue packed(const Headers &headers)
    {
        return packed(QList<Header>(headers.begin(), headers.end()));
    }
    QCborValue packed(const BodyStore &body) { return placeOf(body.readAll()); }

    QCborValue packed(const RequestBody::Piece &piece)
    {
        if (const auto *file = std::get_if<FileSnapshot>(&piece))
            return packed(*file);
        // A request's body is the very same in every attempt, and is not read again for each.
        const auto &bytes = std::get<QByteArray>(piece);
        if (!m_piecePlaces.contains(bytes.constData()))
            m_piecePlaces.insert(bytes.constData(), placeOf(bytes));
        return m_piecePlaces.value(bytes.constData());
    }

    template <IsEnum Value>
    QCborValue packed(Value value)
    {
        return nameOf(stored::Names<Value>, value);
    }

    template <typename Value>
    QCborValue packed(const std::optional<Value> &value)
    {
        return value ? packed(*value) : QCborValue(nullptr);
    }

    template <typename Value>
    QCborValue packed(const std::shared_ptr<const Value> &value)
    {
        return value ? packed(*value) : QCborValue(nullptr);
    }

    template <typename Value>
    QCborValue packed(const QList<Value> &values)
    {
        QCborArray array;
        for (const Value &value : values)
            array.append(packed(value));
        return array;
    }

    qint64 placeOf(const QByteArray &body)
    {
        const auto known = m_places.constFind(body);
        if (known != m_places.cend())
            return *known;
        m_bodies.append(body);
        return *m_places.insert(body, m_bodies.size() - 1);
    }

    QByteArrayList m_bodies;
    QHash<QByteArray, qint64> m_places;
    QHash<const void *, qint64> m_piecePlaces;
};

class RecordUnpacker
{
public:
    explicit RecordUnpacker(QByteArrayList bodies) : m_bodies(std::move(bodies)) {}

    const std::optional<QString> &problem() const { return m_problem; }

    template <HasFields Value>
    void unpack(const QCborValue &cbor, Value &value)
    {
        const QCborArray array = cbor.toArray();
        qsizetype next = 0;
        const auto unpackNext = [&](auto &field) {
            if (next < array.size())
                this->unpack(array.at(next++), field);
        };
        std::apply([&](auto &...fields) { (unpackNext(fields), ...); }, stored::fieldsOf(value));
    }

private:
    void unpack(const QCborValue &cbor, bool &value) { value = cbor.toBool(); }
    void unpack(const QCborValue &cbor, Duration &value) { value = Duration(cbor.toInteger()); }
    void unpack(const QCborValue &cbor, QString &value) { value = cbor.toString(); }
    void unpack(const QCborValue &cbor, QByteArray &value) { value = cbor.toByteArray(); }
    void unpack(const QCborValue &cbor, QUrl &value) { value = QUrl::fromEncoded(cbor.toByteArray()); }
    void unpack(const QCborValue &cbor, QDateTime &value)
    {
        value = QDateTime::fromMSecsSinceEpoch(cbor.toInteger());
    }

    void unpack(const QCborValue &cbor, Headers &headers)
    {
        QList<Header> fields;
        unpack(cbor, fields);
        for (const Header &field : fields)
            headers.append(field.name, field.value);
    }

    void unpack(const QCborValue &cbor, RequestBody::Piece &piece)
    {
        if (cbor.isArray())
            unpack(cbor, piece.emplace<FileSnapshot>());
        else
            piece = m_bodies.value(cbor.toInteger());
    }

    void unpack(const QCborValue &cbor, std::shared_ptr<const BodyStore> &body)
    {
        std::shared_ptr<BodyStore> &store = m_stores[cbor.toInteger()];
        if (!store) {
            store = std::make_shared<BodyStore>();
            if (const std::optional<QString> problem = store->append(m_bodies.value(cbor.toInteger())))
                m_problem = problem;
        }
        body = store;
    }

    void unpack(const QCborValue &cbor, std::shared_ptr<const AttemptDetails> &details)
    {
        AttemptDetails value;
        unpack(cbor, value);
        if (!value.hops.isEmpty())
            details = std::make_shared<AttemptDetails>(std::move(value));
    }

    template <std::integral Value>
    void unpack(const QCborValue &cbor, Value &value)
    {
        value = static_cast<Value>(cbor.toInteger());
    }

    template <IsEnum Value>
    void unpack(const QCborValue &cbor, Value &value)
    {
        value = valueOf(stored::Names<Value>, cbor.toString()).value_or(value);
    }

    template <typename Value>
    void unpack(const QCborValue &cbor, std::optional<Value> &value)
    {
        if (!cbor.isNull())
            unpack(cbor, value.emplace());
    }

    template <typename Value>
    void unpack(const QCborValue &cbor, QList<Value> &values)
    {
        for (const QCborArray array = cbor.toArray(); const QCborValue item : array)
            unpack(item, values.emplace_back());
    }

    QByteArrayList m_bodies;
    QHash<qint64, std::shared_ptr<BodyStore>> m_stores;
    std::optional<QString> m_problem;
};

} // namespace

qint64 PackedRecord::size() const
{
    qint64 size = outline.size();
    for (const QByteArray &body : bodies)
        size += body.size();
    return size;
}

QByteArray PackedRecord::digest() const
{
    QCryptographicHash hash(QCryptographicHash::Sha1);
    hash.addData(outline);
    for (const QByteArray &body : bodies)
        hash.addData(body);
    return hash.result();
}

PackedRecord packRecord(const RunRecord &record, const QList<CutBody> &cuts)
{
    RecordPacker packer;
    const QCborValue outline = packer.packed(
        stored::Outline{policyText(record.policy()), record.seed(), record.stop(), record.totalTime(),
                        QList<Attempt>(record.attempts().begin(), record.attempts().end()), cuts});
    return {outline.toCbor(), packer.bodies()};
}

Result<StoredRun> unpackRecord(const PackedRecord &packed, const HistoryEntry &entry)
{
    stored::Outline outline;
    RecordUnpacker unpacker(packed.bodies);
    unpacker.unpack(QCborValue::fromCbor(packed.outline), outline);
    const Result<Policy> policy = parsePolicy(outline.policy);
    if (const std::optional<QString> problem = policy ? unpacker.problem() : policy.error().message)
        return std::unexpected(Diagnostic{u"This run cannot be opened: %1"_s.arg(*problem)});

    auto record = std::make_shared<RunRecord>(*policy, outline.seed);
    record->setBegan(entry.when);
    for (const Attempt &attempt : std::as_const(outline.attempts))
        record->update(attempt);
    record->finish(outline.stop.value_or(StopReason::Cancelled), outline.totalTime);
    return StoredRun{entry, record, outline.cuts};
}

} // namespace redial
