#include "core/lab/ledger.h"

namespace redial {

const Ledger::Entry *Ledger::find(const QByteArray &key) const
{
    const auto found = m_entries.constFind(key);
    return found == m_entries.cend() ? nullptr : &*found;
}

void Ledger::store(const QByteArray &key, const Entry &entry)
{
    m_entries.insert(key, entry);
    m_byAge.push_back(key);
    m_bytes += key.size() + entry.answer.body.size();
    while (m_entries.size() > MostKeys || (m_bytes > MostBytes && m_entries.size() > 1)) {
        m_bytes -= m_byAge.front().size() + m_entries.take(m_byAge.front()).answer.body.size();
        m_byAge.pop_front();
    }
}

} // namespace redial
