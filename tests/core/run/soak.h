#pragma once

#include "core/client/client.h"
#include "tests/support/raw_server.h"

namespace redial::test {

/// Random policies against random faults, with random cancels, over HTTP and HTTPS. One client makes them
/// all.
class Soak : public QObject
{
public:
    explicit Soak(Seed seed);

    /// Gives the first promise that was broken, or nothing.
    QString run(int runs);

    qint64 received = 0;
    qint64 sent = 0;
    qint64 cancelled = 0;

private:
    enum class Step { Ok, Unavailable, Hinted, Throttled, Broken, Missing, Reset, Close, Truncate, Hang };

    struct Trial {
        QString method;
        QString policy;
        QList<Step> script;
        QList<Step> played;
        QSet<QByteArray> keys;
        /// The attempts that the timeline shows as sent, and those of them that the client did not cut short.
        qint64 sent = 0;
        qint64 surelyArrived = 0;
    };

    qsizetype below(qsizetype count) { return static_cast<qsizetype>(m_random.bits() % count); }
    QString oneOf(const QStringList &choices) { return choices[below(choices.size())]; }
    void start(qint64 id);
    RawReply answer(const ReceivedRequest &request);
    static QString judge(const Trial &trial);

    Random m_random;
    RawServer m_plain{{}};
    RawServer m_secure{{}, Scheme::Https};
    QHash<qint64, Trial> m_trials;
    qint64 m_nextId = 0;
    int m_unstarted = 0;
    int m_running = 0;

    Client m_client;
};

} // namespace redial::test
