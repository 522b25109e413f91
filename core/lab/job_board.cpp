#include "core/lab/job_board.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace redial {
namespace {

constexpr QByteArrayView JobPath = "/jobs/job-";

} // namespace

void JobBoard::start(Duration now, Duration takes, Answer &answer)
{
    if (std::ssize(m_jobs) == MostJobs) {
        m_jobs.pop_front();
        ++m_firstNumber;
    }
    const QByteArray path = JobPath.toByteArray() + QByteArray::number(m_firstNumber + std::ssize(m_jobs));
    m_jobs.push_back({now, takes});
    answer.headers.appendIfAbsent("Location", path);
    describe(path, now, answer);
}

bool JobBoard::owns(QByteArrayView path) const
{
    return !m_jobs.empty() && path.startsWith(JobPath);
}

void JobBoard::describe(QByteArrayView path, Duration now, Answer &answer) const
{
    const qint64 number = path.sliced(JobPath.size()).toLongLong();
    if (number < m_firstNumber || number - m_firstNumber >= std::ssize(m_jobs)) {
        answer = Answer::because(404, QStringLiteral("There is no such job"));
        return;
    }
    const Job &job = m_jobs[number - m_firstNumber];
    const Duration age = std::max(now - job.start, Duration::zero());
    const bool isDone = age >= job.takes;
    const QString url = QString::fromLatin1(path);
    answer.body =
        QJsonDocument(QJsonObject{{"id", url.section(u'/', -1)},
                                  {"url", url},
                                  {"state", QString::fromLatin1(isDone ? "done" : "running")},
                                  {"percent", isDone ? 100 : static_cast<int>(100 * age / job.takes)}})
            .toJson(QJsonDocument::Compact);
}

} // namespace redial
