#pragma once

#include "core/base/duration.h"
#include "core/lab/answer.h"

#include <QHash>

#include <deque>

namespace redial {

/// The effects that were had under an Idempotency-Key, each with its answer.
class Ledger
{
public:
    /// Past either, the oldest keys are forgotten.
    static constexpr qsizetype MostKeys = 100'000;
    static constexpr qsizetype MostBytes = 64 << 20;

    struct Entry {
        /// The request's fingerprint.
        size_t payload = 0;
        /// Until then it is in progress.
        Duration doneAt{};
        Answer answer;
    };

    /// Null if the key has had no effect.
    const Entry *find(const QByteArray &key) const;
    void store(const QByteArray &key, const Entry &entry);

private:
    QHash<QByteArray, Entry> m_entries;
    std::deque<QByteArray> m_byAge;
    qsizetype m_bytes = 0;
};

} // namespace redial
