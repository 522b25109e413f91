#include "core/workspace/file_reading.h"

#include "core/base/text.h"
#include "core/http/body_encoding.h"

#include <QFile>
#include <QStringDecoder>

namespace redial {

Result<QByteArray> readWholeFile(const QString &path, qint64 largest)
{
    const Result<FileSnapshot> snapshot = snapshotFile(path);
    if (!snapshot)
        return std::unexpected(snapshot.error());
    if (snapshot->size > largest)
        return std::unexpected(
            Diagnostic{u"%1 is over the limit of %2"_s.arg(excerpt(path, 200), describeSize(largest))});
    QFile file(path);
    QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    if (file.error() != QFile::NoError)
        return std::unexpected(
            Diagnostic{u"cannot read %1: %2"_s.arg(excerpt(path, 200), file.errorString())});
    return bytes;
}

Result<QString> decodeText(const QByteArray &bytes)
{
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    const QString text = decoder(bytes);
    if (decoder.hasError() || text.contains(QChar()))
        return std::unexpected(Diagnostic{"is not UTF-8 text; save it as UTF-8"});
    return text;
}

} // namespace redial
