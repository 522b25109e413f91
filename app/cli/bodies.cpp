#include "app/cli/bodies.h"

#include "core/base/text.h"

#include <QFileInfo>
#include <QStringDecoder>

namespace redial::cli {
namespace {

BodySpec bodyOfBytes(const QByteArray &bytes)
{
    const QByteArrayView text = QByteArrayView(bytes).trimmed();
    return {text.startsWith('{') || text.startsWith('[') ? BodyKind::Json : BodyKind::Text, bytes};
}

/// A pipe can be read only once, and every attempt needs the body.
OrExit<BodySpec> bodyFromPipe(const QString &path)
{
    constexpr qint64 LargestInput = 256 << 20;
    QFile input(path);
    if (!(path == u"-" ? input.open(stdin, QIODevice::ReadOnly) : input.open(QIODevice::ReadOnly)))
        return std::unexpected(
            refuse(u"-d @%1: cannot read it: %2"_s.arg(excerpt(path), input.errorString())));
    const QByteArray bytes = readPipe(input, LargestInput);
    if (bytes.size() > LargestInput) {
        return std::unexpected(refuse(u"-d @%1: over the limit of %2 for a pipe; use a file"_s.arg(
            excerpt(path), describeSize(LargestInput))));
    }
    return bodyOfBytes(bytes);
}

void finishLine(const BodyStore &body)
{
    if (body.size() > 0 && body.read(body.size() - 1, 1) != "\n")
        printOutput("\n");
}

/// A terminal would obey the control codes in a body.
bool showOnTerminal(const BodyStore &body)
{
    constexpr qint64 Sniffed = 4096;
    if (body.read(0, Sniffed).contains('\0')) {
        printError(u"The body is binary (%1); save it with > FILE.\n"_s.arg(describeSize(body.size())));
        return true;
    }
    QStringDecoder decode(QStringDecoder::Utf8);
    const bool written = body.forEachChunk([&decode](const QByteArray &chunk) {
        return standardOutput().write(withoutControlCodes(decode(chunk)).toUtf8()) >= 0;
    });
    finishLine(body);
    return written;
}

} // namespace

OrExit<BodySpec> bodyFromData(const QString &data)
{
    if (!data.startsWith(u'@'))
        return bodyOfBytes(data.toUtf8());
    const QString path = data.mid(1);
    const QFileInfo info(path);
    if (path == u"-" || (info.exists() && !info.isFile() && !info.isDir()))
        return bodyFromPipe(path);
    return BodySpec{.kind = BodyKind::File, .path = path};
}

bool printBody(const BodyStore &body, bool endLine)
{
    if (outputIsTerminal())
        return showOnTerminal(body);
    const bool written = body.forEachChunk(
        [](const QByteArray &chunk) { return standardOutput().write(chunk) == chunk.size(); });
    if (endLine)
        finishLine(body);
    return written;
}

} // namespace redial::cli
