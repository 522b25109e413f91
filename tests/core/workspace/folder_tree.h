#pragma once

#include "tests/core/base/scratch_folder.h"

#include <QDir>

namespace redial::test {

/// A scratch folder whose files may be in folders of their own.
class FolderTree : public ScratchFolder
{
public:
    QString put(const QString &name, const QByteArray &content = {}) const
    {
        QDir().mkpath(QFileInfo(filePath(name)).path());
        return add(name, content);
    }

    void link(const QString &name, const QString &target) const
    {
        QDir().mkpath(QFileInfo(filePath(name)).path());
        if (!QFile::link(target, filePath(name)))
            qFatal("cannot link %s", qPrintable(name));
    }

    QByteArray bytesOf(const QString &name) const { return bytesOfFile(filePath(name)); }
};

} // namespace redial::test
