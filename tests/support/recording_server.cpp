#include "tests/support/recording_server.h"

namespace redial::test {

RecordingServer::RecordingServer(const QString &script)
{
    QObject::connect(&m_server, &FaultServer::received,
                     [this](const ReceivedRequest &request, qint64 connection) {
                         const QMutexLocker lock(&m_mutex);
                         m_arrivals.append({request, connection, Clock::now()});
                     });
    const Result<QUrl> url = m_server.listen();
    if (!url)
        qFatal("%s", qPrintable(url.error().message));
    m_url = *url;
    play(script);
}

void RecordingServer::play(const QString &script)
{
    const Result<FaultScript> parsed = FaultScript::parse(script, FaultScript::Use::Server);
    if (!parsed)
        qFatal("%s", qPrintable(parsed.error().message));
    m_server.play(*parsed);
}

QList<RecordingServer::Arrival> RecordingServer::arrivals() const
{
    const QMutexLocker lock(&m_mutex);
    return m_arrivals;
}

QByteArray RecordingServer::requestLines() const
{
    QByteArrayList lines;
    for (const Arrival &arrival : arrivals())
        lines.append(arrival.request.method + ' ' + arrival.request.target);
    return lines.join(", ");
}

Duration RecordingServer::gapBefore(qsizetype index) const
{
    const QList<Arrival> all = arrivals();
    return std::chrono::duration_cast<Duration>(all.value(index).time - all.value(index - 1).time);
}

} // namespace redial::test
