#include "core/auth/token_store.h"

namespace redial {

void TokenStore::setBrowserOpener(BrowserOpener opener)
{
    const QMutexLocker lock(&m_mutex);
    m_opener = std::move(opener);
}

TokenStore::BrowserOpener TokenStore::browserOpener() const
{
    const QMutexLocker lock(&m_mutex);
    return m_opener;
}

void TokenStore::clear()
{
    const QMutexLocker lock(&m_mutex);
    for (Entry &entry : m_entries)
        entry.token = {};
}

TokenStore::Turn TokenStore::takeTurn(const QString &key, const QString &rejected)
{
    const QMutexLocker lock(&m_mutex);
    Entry &entry = m_entries[key];
    if (entry.fetching)
        return {Turn::Step::Wait};
    const OAuthToken &token = entry.token;
    const bool expired = token.expires.isValid() && token.expires <= QDateTime::currentDateTimeUtc();
    entry.fetching = token.access.isEmpty() || token.access == rejected || expired;
    return {entry.fetching ? Turn::Step::Fetch : Turn::Step::Use, token};
}

void TokenStore::endFetch(const QString &key, const OAuthToken &token, const QString &refusal)
{
    {
        const QMutexLocker lock(&m_mutex);
        m_entries.insert(key, {token});
    }
    emit fetchEnded(key, refusal);
}

} // namespace redial
