#include "tests/core/cli/program.h"

#include <QJsonDocument>

#include <csignal>

namespace redial::test {

QJsonObject ProgramResult::json() const
{
    return QJsonDocument::fromJson(output).object();
}

QByteArray ProgramResult::column(const QString &array, const QString &field) const
{
    QJsonArray values;
    const QJsonArray rows = json().value(array).toArray();
    for (const auto &row : rows)
        values.append(row.toObject().value(field));
    return QJsonDocument(values).toJson(QJsonDocument::Compact);
}

Program::Program(const QStringList &arguments, const QString &path, const QString &workingFolder)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove("NO_COLOR");
    // Nine hours from UTC, so that a date taken for local time shows.
    environment.insert("TZ", "JST-9");
    m_process.setProcessEnvironment(environment);
    m_process.setReadChannel(QProcess::StandardError);
    m_process.setWorkingDirectory(workingFolder);
    m_process.start(path, arguments);
}

bool Program::waitForProgress(const QString &text)
{
    while (!(m_errors += m_process.readAllStandardError()).contains(text.toUtf8())) {
        if (!m_process.waitForReadyRead(PatienceMs))
            return false;
    }
    return true;
}

void Program::sendSignal(int number)
{
    if (const qint64 id = m_process.processId(); id > 0)
        ::kill(static_cast<pid_t>(id), number);
}

ProgramResult Program::finish(const QByteArray &input)
{
    if (!input.isEmpty())
        m_process.write(input);
    m_process.closeWriteChannel();
    m_process.waitForFinished(PatienceMs);
    const bool exited = m_process.state() == QProcess::NotRunning
                        && m_process.error() != QProcess::FailedToStart
                        && m_process.exitStatus() == QProcess::NormalExit;
    return {exited ? m_process.exitCode() : -1, m_process.readAllStandardOutput(),
            QString::fromUtf8(m_errors + m_process.readAllStandardError())};
}

QList<ReceivedRequest> WitnessServer::requests() const
{
    QList<ReceivedRequest> received;
    for (const Arrival &arrival : arrivals())
        received.append(arrival.request);
    return received;
}

ProgramResult WitnessServer::send(const QStringList &options, const QByteArray &input) const
{
    return Program(QStringList{"send", url()} + options).finish(input);
}

QStringList missingKeys(const QJsonValue &object, QStringList wanted)
{
    wanted.removeIf([&object](const QString &key) { return !object[key].isUndefined(); });
    return wanted;
}

} // namespace redial::test
