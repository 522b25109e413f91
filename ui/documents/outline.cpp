#include "ui/documents/outline.h"

#include <QFileInfo>
#include <QHash>

namespace redial::ui {
namespace {

/// The URL without its scheme, user, password and query.
QStringView placeOf(QStringView url)
{
    url = url.left(url.indexOf(u'?'));
    if (const qsizetype scheme = url.indexOf(u"://"); scheme >= 0)
        url = url.sliced(scheme + 3);
    return url.sliced(url.left(url.indexOf(u'/')).lastIndexOf(u'@') + 1);
}

} // namespace

RequestOutline outlineOf(const FileRequest &request)
{
    RequestOutline outline{.method = request.method,
                           .label = request.title.isEmpty() ? request.name : request.title,
                           .place = placeOf(request.url).left(200).toString(),
                           .isBroken = request.problem.has_value()};
    // Most requests of a file share their host, so the path tells them apart.
    if (const QString path = outline.place.mid(outline.place.indexOf(u'/')); outline.label.isEmpty())
        outline.label = path.size() > 1 ? path : outline.place;
    if (outline.label.isEmpty())
        outline.label = QObject::tr("New request");
    return outline;
}

QList<RequestOutline> outlineOf(const SourceFile &file)
{
    QList<RequestOutline> requests;
    if (isSetupFile(file.path))
        return requests;
    requests.reserve(file.content.requests.size());
    for (const FileRequest &request : file.content.requests)
        requests.append(outlineOf(request));
    return requests;
}

Result<QList<FileOutline>> scanWorkspace(const QString &root, const QList<FileOutline> &known)
{
    const Result<QStringList> paths = findRequestFiles(root, Setups::Listed);
    if (!paths)
        return std::unexpected(paths.error());
    QHash<QString, const FileOutline *> byPath;
    for (const FileOutline &file : known)
        byPath.insert(file.path, &file);

    QList<FileOutline> files;
    for (const QString &path : *paths) {
        const QFileInfo info(path);
        FileOutline file{.path = path, .modified = info.lastModified(), .size = info.size()};
        const FileOutline *before = byPath.value(path);
        if (before && before->problem.isEmpty() && before->modified == file.modified
            && before->size == file.size)
            file = *before;
        else if (const Result<SharedSource> source = readSource(path))
            file.requests = outlineOf(**source);
        else
            file.problem = source.error().message;
        files.append(file);
    }
    return files;
}

} // namespace redial::ui
