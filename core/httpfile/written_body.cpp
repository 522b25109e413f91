#include "core/httpfile/written_body.h"

#include "core/httpfile/line_syntax.h"
#include "core/httpfile/multipart.h"
#include "core/httpfile/parameters.h"
#include "core/httpfile/spelling.h"

namespace redial {
namespace {

constexpr auto MarkedKinds = std::to_array<Named<BodyKind>>({
    {BodyKind::Json, u"json"},
    {BodyKind::Text, u"text"},
    {BodyKind::Form, u"form"},
    {BodyKind::Multipart, u"multipart"},
    {BodyKind::File, u"file"},
});

/// Joins the lines that an `&` at either end continues. JetBrains also spaces them: `a = 1 &`.
QString joinedForm(const QStringList &lines)
{
    QString text;
    for (const QString &written : lines) {
        QString line = written.trimmed();
        const bool continues = text.isEmpty() || text.endsWith(u'&') || line.startsWith(u'&');
        if (const qsizetype sign = withVariablesBlanked(line).indexOf(u'='); sign > 0 && lines.size() > 1) {
            if (line.endsWith(u'&'))
                line = line.chopped(1).trimmed() + u'&';
            if (line.startsWith(u"& "))
                line.replace(0, 2, u"&"_s);
            if (const qsizetype spaced = line.indexOf(u" = "); spaced >= 0 && spaced < sign)
                line.replace(spaced, 3, u"="_s);
        }
        text += continues || line.isEmpty() ? line : u'\n' + line;
    }
    return text;
}

std::optional<QList<Field>> formFieldsOf(const WrittenBody &body)
{
    if (body.hasIncludes())
        return std::nullopt;
    QList<Field> fields;
    for (const QString &pair : body.pairs()) {
        const Field field = decodePair(pair);
        const bool isText = !(field.name + field.value).contains(QChar::ReplacementCharacter);
        if (!withVariablesBlanked(pair).contains(u'=') || pair.contains(u'\n') || field.isBlank() || !isText)
            return std::nullopt;
        fields.append(field);
    }
    return fields;
}

std::optional<BodyPiece> onlyIncludeOf(const WrittenBody &body)
{
    return body.lines.size() == 1 ? includeOf(body.lines.first()) : std::nullopt;
}

BodyKind likelyKindOf(const WrittenBody &body)
{
    if (body.lines.isEmpty())
        return BodyKind::None;
    if (onlyIncludeOf(body))
        return BodyKind::File;
    if (isFormType(body.contentType))
        return BodyKind::Form;
    if (isMultipartType(body.contentType))
        return BodyKind::Multipart;
    const QStringView start = withoutIndent(body.lines.first());
    const bool startsLikeJson = start.startsWith(u'{') || start.startsWith(u'[');
    const bool isJson = body.contentType.isEmpty() ? startsLikeJson : isJsonType(body.contentType);
    return isJson ? BodyKind::Json : BodyKind::Text;
}

QList<BodyPiece> piecesOfLines(const WrittenBody &body, const QString &lineEnd)
{
    QList<BodyPiece> pieces;
    const auto addText = [&pieces](const QString &text, int line) {
        if (!pieces.isEmpty() && pieces.last().kind == BodyPiece::Kind::Text)
            pieces.last().text += text;
        else if (!text.isEmpty())
            pieces.append({BodyPiece::Kind::Text, text, line});
    };
    if (body.mark)
        addText(body.mark->start, body.numbers.value(0, body.requestNumber));
    for (qsizetype i = 0; i < body.lines.size(); ++i) {
        if (i > 0)
            addText(lineEnd, body.numbers[i - 1]);
        if (const std::optional<BodyPiece> file = includeOf(body.lines[i]))
            pieces.append({file->kind, file->text, body.numbers[i]});
        else
            addText(body.lines[i], body.numbers[i]);
    }
    if (body.mark)
        addText(body.mark->end, body.numbers.value(0, body.requestNumber));
    return pieces;
}

/// Rows that directives hold are not in the lines, so the body is made anew from all the rows.
Result<QList<BodyPiece>> piecesOfRows(const WrittenBody &body)
{
    const BodySpec spec = body.spec();
    if (spec.kind == BodyKind::Multipart)
        return multipartPieces(spec.fields, boundaryOf(body.contentType), body.requestNumber);
    if (spec.kind != BodyKind::Form)
        return std::unexpected(
            Diagnostic{"@field needs a body that is a plain form; write the field in the body instead"});
    if (std::ranges::any_of(spec.fields, [](const Field &field) { return field.enabled && field.isFile; }))
        return std::unexpected(
            Diagnostic{"A form cannot hold a file; choose Multipart, or turn that row off"});
    return QList<BodyPiece>{
        {BodyPiece::Kind::Text, encodePairs(spec.fields, body.pairs()).join(u'&'), body.requestNumber}};
}

} // namespace

Result<BodyMark> BodyMark::read(QStringView value)
{
    const std::optional<BodyKind> kind = valueOf(MarkedKinds, takeWord(value));
    if (!kind)
        return std::unexpected(Diagnostic{"@body needs one of json, text, form, multipart and file"});
    BodyMark mark{.kind = *kind};
    for (const Word &word : splitWords({value})) {
        if (word.text == u"side-file")
            mark.isSideFile = true;
        else if (word.text == u"added-boundary")
            mark.hasAddedBoundary = true;
        else if (word.text.startsWith(u"start="))
            mark.start = readValue(word.text.sliced(6));
        else if (word.text.startsWith(u"end="))
            mark.end = readValue(word.text.sliced(4));
        else
            return std::unexpected(
                Diagnostic{"After its kind, @body takes only side-file, added-boundary, start= and end="});
    }
    return mark;
}

QString BodyMark::directive() const
{
    return directiveLine(u"body "_s) + nameOf(MarkedKinds, kind) + (isSideFile ? u" side-file"_s : QString())
           + (hasAddedBoundary ? u" added-boundary"_s : QString())
           + (start.isEmpty() ? QString() : u" start="_s + inQuotes(start))
           + (end.isEmpty() ? QString() : u" end="_s + inQuotes(end));
}

WrittenBody WrittenBody::read(const Outline &outline, const Outline::Block &block)
{
    WrittenBody body{.contentType = block.contentType.value_or(QString()),
                     .requestNumber = block.requestLine + 1};
    for (int at = block.first; at < block.end; ++at) {
        const Outline::Line &line = outline.lines[at];
        if (line.role == Outline::Role::Body) {
            body.lines.append(line.text.toString());
            body.numbers.append(at + 1);
        } else if (line.role == Outline::Role::Directive) {
            const Directive directive = *Directive::read(line.text);
            if (directive.topic == Topic::Field || directive.topic == Topic::FileField)
                body.rows.append(directive.placedField());
            if (directive.topic != Topic::Body)
                continue;
            if (const Result<BodyMark> mark = BodyMark::read(directive.value))
                body.mark = *mark;
        }
    }
    if (!body.lines.isEmpty())
        body.lines.last().truncate(withoutTrailingSpace(body.lines.last()).size());
    return body;
}

BodySpec WrittenBody::spec() const
{
    const BodyKind kind = mark ? mark->kind : likelyKindOf(*this);
    const std::optional<BodyPiece> file = onlyIncludeOf(*this);
    std::optional<QList<Field>> fields;
    switch (kind) {
    case BodyKind::None: return {};
    case BodyKind::File:
        if (file || lines.isEmpty())
            return {.kind = kind, .path = file ? file->text : QString()};
        break;
    case BodyKind::Form: fields = formFieldsOf(*this); break;
    case BodyKind::Multipart: fields = multipartFields(lines, boundaryOf(contentType)); break;
    case BodyKind::Json:
    case BodyKind::Text:
        if (file && mark && mark->isSideFile)
            return {.kind = kind, .path = file->text};
        break;
    }
    if (fields)
        return {.kind = kind, .fields = withPlaced(*fields, rows)};
    const QString text = mark ? mark->start + lines.join(u'\n') + mark->end : lines.join(u'\n');
    return {.kind = kind == BodyKind::Json ? kind : BodyKind::Text, .text = text.toUtf8()};
}

Result<QList<BodyPiece>> WrittenBody::pieces() const
{
    if (std::ranges::any_of(rows,
                            [](const PlacedField &row) { return row.field.enabled && !row.field.isBlank(); }))
        return piecesOfRows(*this);
    const BodyKind marked = mark ? mark->kind : BodyKind::None;
    if (marked == BodyKind::File && lines.isEmpty())
        return std::unexpected(Diagnostic{"The body is to be a file, but none is named; choose one"});
    if ((marked == BodyKind::Form || (!mark && isFormType(contentType))) && !lines.isEmpty()
        && !hasIncludes())
        return QList<BodyPiece>{{BodyPiece::Kind::Text, joinedForm(lines), numbers.first()}};

    const bool isMultipart = marked == BodyKind::Multipart || isMultipartType(contentType);
    const QString lineEnd = isMultipart ? u"\r\n"_s : u"\n"_s;
    QList<BodyPiece> all = piecesOfLines(*this, lineEnd);
    // Servers want the last line of these to be ended, which a file cannot show.
    const bool endsLastLine = isMultipart || contentType.contains(u"ndjson", Qt::CaseInsensitive);
    if (endsLastLine && !all.isEmpty() && all.last().kind == BodyPiece::Kind::Text
        && !all.last().text.endsWith(u'\n'))
        all.last().text += lineEnd;
    return all;
}

QStringList WrittenBody::pairs() const
{
    return lines.isEmpty() ? QStringList() : splitPairs(joinedForm(lines));
}

bool WrittenBody::hasIncludes() const
{
    return std::ranges::any_of(lines, [](const QString &line) { return includeOf(line).has_value(); });
}

} // namespace redial
