#include "core/httpfile/multipart.h"

#include "core/http/body_encoding.h"
#include "core/httpfile/line_syntax.h"

#include <QRegularExpression>

namespace redial {
namespace {

QStringList linesBeforePartValue(const Field &field, const QString &boundary)
{
    return QStringList{u"--"_s + boundary} + QString::fromUtf8(partHeaders(field)).split(u"\r\n"_s)
           << QString();
}

QStringList linesOfPart(const Field &field, const QString &boundary)
{
    return linesBeforePartValue(field, boundary)
           + (field.isFile ? QStringList{includeLine(field.value, false)} : field.value.split(u'\n'));
}

std::optional<Field> fieldOfPart(const QStringList &part, const QString &boundary)
{
    const qsizetype blank = part.indexOf(QString());
    if (blank < 2)
        return std::nullopt;
    const QStringList content = part.sliced(blank + 1);
    Field field{part[1].section(u'"', 1, 1), content.join(u'\n')};
    for (const QString &line : content) {
        if (const std::optional<BodyPiece> file = includeOf(line))
            field = {field.name, file->text, true, true};
    }
    return !field.isBlank() && linesOfPart(field, boundary) == part ? std::optional(field) : std::nullopt;
}

} // namespace

QString boundaryOf(const QString &contentType)
{
    static const QRegularExpression parameter(
        uR"(;\s*boundary=(?|\x22([^\x22\x00-\x1f]+)\x22|([^;\x00-\x20]+)))"_s,
        QRegularExpression::CaseInsensitiveOption);
    return parameter.match(contentType).captured(1);
}

bool fitsInMultipart(const Field &field, const QString &boundary)
{
    const QStringList part = linesOfPart(field, boundary);
    const auto isPlain = [delimiter = part.first()](const QString &line) {
        return isPlainBodyLine(line) && !line.startsWith(delimiter);
    };
    return std::all_of(part.begin() + 1, part.end() - (field.isFile ? 1 : 0), isPlain)
           && fieldOfPart(part, boundary) == field;
}

QStringList multipartLines(const QList<Field> &fields, const QString &boundary)
{
    QStringList lines;
    for (const Field &field : fields)
        lines += linesOfPart(field, boundary);
    return lines << u"--%1--"_s.arg(boundary);
}

std::optional<QList<Field>> multipartFields(const QStringList &lines, const QString &boundary)
{
    const QString delimiter = u"--"_s + boundary;
    if (boundary.isEmpty() || lines.isEmpty() || lines.last() != delimiter + u"--"_s)
        return std::nullopt;
    QList<Field> fields;
    for (qsizetype start = 0, end = 1; end < lines.size(); ++end) {
        if (!lines[end].startsWith(delimiter))
            continue;
        const std::optional<Field> field = fieldOfPart(lines.sliced(start, end - start), boundary);
        if (!field)
            return std::nullopt;
        fields.append(*field);
        start = end;
    }
    return fields;
}

QList<BodyPiece> multipartPieces(const QList<Field> &fields, const QString &boundary, int line)
{
    const QString lineEnd = u"\r\n"_s;
    QList<BodyPiece> pieces;
    QString text;
    for (const Field &field : fields) {
        if (!field.enabled || field.isBlank())
            continue;
        text += linesBeforePartValue(field, boundary).join(lineEnd) + lineEnd;
        if (field.isFile) {
            pieces.append({BodyPiece::Kind::Text, std::exchange(text, {}), line});
            pieces.append({BodyPiece::Kind::File, field.value, line});
        } else {
            text += QString(field.value).replace(lineEnd, u"\n"_s).replace(u'\n', lineEnd);
        }
        text += lineEnd;
    }
    pieces.append({BodyPiece::Kind::Text, text + u"--%1--"_s.arg(boundary) + lineEnd, line});
    return pieces;
}

} // namespace redial
