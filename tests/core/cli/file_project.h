#pragma once

#include "tests/core/base/scratch_folder.h"
#include "tests/core/cli/program.h"

#include <QDir>

namespace redial::test {

/// A folder of request files, a server for them, and the program run from inside the folder.
class FileProject
{
public:
    explicit FileProject(const QString &script = QStringLiteral("200")) : server(script) {}

    QString path() const { return m_folder.path(); }

    /// HOST in the content stands for the server's origin.
    void write(const QString &name, QByteArray content) const
    {
        QDir().mkpath(QFileInfo(m_folder.filePath(name)).path());
        m_folder.add(name, content.replace("HOST", server.url({}).toUtf8()));
    }
    QByteArray read(const QString &name) const { return bytesOfFile(m_folder.filePath(name)); }

    ProgramResult run(const QStringList &arguments) const { return start("run", arguments); }
    ProgramResult list(const QStringList &arguments) const { return start("list", arguments); }

    WitnessServer server;

private:
    ProgramResult start(const QString &command, const QStringList &arguments) const
    {
        return Program(QStringList{command} + arguments, Program::Redial, path()).finish();
    }

    ScratchFolder m_folder;
};

} // namespace redial::test
