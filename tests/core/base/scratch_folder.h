#pragma once

#include <QFile>
#include <QTemporaryDir>

namespace redial::test {

/// Empty if the file cannot be read.
inline QByteArray bytesOfFile(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

class ScratchFolder : public QTemporaryDir
{
public:
    /// Gives the new file's path.
    QString add(const QString &name, const QByteArray &content) const
    {
        QFile file(filePath(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
            qFatal("cannot write %s", qPrintable(file.fileName()));
        return file.fileName();
    }
};

} // namespace redial::test
