#pragma once

#include "tests/support/recording_server.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>

namespace redial::test {

/// How a program ended.
struct ProgramResult {
    /// -1 if it crashed, was killed by a signal or did not end.
    int status = -1;
    QByteArray output;
    QString errors;

    /// Empty unless standard output is exactly one JSON object.
    QJsonObject json() const;
    /// The same field of each object in the document's array, as compact JSON.
    QByteArray column(const QString &array, const QString &field) const;
};

/// A real process, which is killed if a test leaves it running.
class Program
{
public:
    static constexpr int PatienceMs = 60'000;

    static inline const QString Redial = QStringLiteral(REDIAL_BIN_DIR "/redial");

    explicit Program(const QStringList &arguments, const QString &path = Redial,
                     const QString &workingFolder = {});

    /// Waits until standard error has shown the text.
    bool waitForProgress(const QString &text);
    /// What standard error has shown by then.
    QString progress() const { return QString::fromUtf8(m_errors); }
    void sendSignal(int number);
    ProgramResult finish(const QByteArray &input = {});

private:
    QProcess m_process;
    QByteArray m_errors;
};

/// A recording server that the program can be run on.
class WitnessServer : public RecordingServer
{
public:
    using RecordingServer::RecordingServer;

    QList<ReceivedRequest> requests() const;
    /// Runs `redial send` on this server to its end.
    ProgramResult send(const QStringList &options, const QByteArray &input = {}) const;
};

/// The keys of `wanted` that the object lacks.
QStringList missingKeys(const QJsonValue &object, QStringList wanted);

} // namespace redial::test
