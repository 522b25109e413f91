#pragma once

#include "core/history/history_entry.h"

namespace redial {

/// A record as bytes.
struct PackedRecord {
    /// CBOR: all but the bodies, which it names by their places.
    QByteArray outline;
    /// Each once, however many attempts have it.
    QByteArrayList bodies;

    qint64 size() const;
    QByteArray digest() const;
};

PackedRecord packRecord(const RunRecord &record, const QList<CutBody> &cuts);
Result<StoredRun> unpackRecord(const PackedRecord &packed, const HistoryEntry &entry);

} // namespace redial
