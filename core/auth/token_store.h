#pragma once

#include <QDateTime>
#include <QHash>
#include <QMutex>
#include <QObject>
#include <QUrl>

#include <functional>

namespace redial {

struct OAuthToken {
    QString access;
    QString refresh;
    /// By the wall clock, which goes on while the computer sleeps. Null: the server did not say.
    QDateTime expires;
};

/// OAuth tokens that runs share, in memory only. Any thread may use it.
class TokenStore : public QObject
{
    Q_OBJECT

public:
    /// Shows the user a sign-in page. It is called on the main thread.
    using BrowserOpener = std::function<void(const QUrl &)>;

    /// What a run that needs a token is to do.
    struct Turn {
        enum class Step {
            Use,
            /// Until fetchEnded(), then ask again.
            Wait,
            /// Then call endFetch(). The token is the outworn one, if there is one.
            Fetch,
        };
        Step step = Step::Fetch;
        OAuthToken token;
    };

    /// Without an opener, the authorization code grant fails and says why.
    explicit TokenStore(BrowserOpener opener = {}) : m_opener(std::move(opener)) {}

    void setBrowserOpener(BrowserOpener opener);
    BrowserOpener browserOpener() const;

    /// Forgets every token, which signs the user out.
    void clear();

    /// `rejected` is an access token that a server has turned down.
    Turn takeTurn(const QString &key, const QString &rejected);
    /// Keeps the token. `refusal` is for a failure that those who wait would only meet again.
    void endFetch(const QString &key, const OAuthToken &token, const QString &refusal = {});

signals:
    void fetchEnded(const QString &key, const QString &refusal);

private:
    struct Entry {
        OAuthToken token;
        bool fetching = false;
    };

    mutable QMutex m_mutex;
    BrowserOpener m_opener;
    QHash<QString, Entry> m_entries;
};

} // namespace redial
