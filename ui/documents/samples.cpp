#include "ui/documents/samples.h"

#include "core/base/files.h"
#include "core/httpfile/editing.h"

#include <QDirIterator>
#include <QResource>

namespace redial::ui {

QList<Scenario> scenarios()
{
    const HttpFile file = HttpFile::parse(QResource(u":/scenarios.http"_s).uncompressedData());
    QList<Scenario> result;
    for (qsizetype index = 0; index < file.requests.size(); ++index)
        result.append({file.requests[index].title, requestText(file, index)});
    return result;
}

QList<Scenario> sampleSetups()
{
    QList<Scenario> result;
    for (const QFileInfo &file : QDir(u":/workspace/labs"_s).entryInfoList(QDir::Files, QDir::Name)) {
        const QByteArray text = QResource(file.filePath()).uncompressedData();
        result.append({QString::fromUtf8(text.left(text.indexOf('\n')).mid(2)), text});
    }
    return result;
}

std::optional<QString> unpackExample(const QString &folder)
{
    const QDir example(u":/workspace"_s);
    QDirIterator files(example.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
    while (files.hasNext()) {
        const QFileInfo target(QDir(folder), example.relativeFilePath(files.next()));
        if (target.exists())
            continue;
        QDir().mkpath(target.path());
        if (std::optional<QString> problem = writeFile(
                target.filePath(), QResource(files.filePath()).uncompressedData(), FileAccess::OwnerOnly))
            return problem;
    }
    return std::nullopt;
}

} // namespace redial::ui
