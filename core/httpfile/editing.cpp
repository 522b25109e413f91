#include "core/httpfile/editing.h"

#include "core/httpfile/directives.h"
#include "core/httpfile/line_editor.h"
#include "core/httpfile/line_syntax.h"

namespace redial {
namespace {

bool isFilesOwn(const Outline::Line &line)
{
    return line.role == Outline::Role::Variable || line.role == Outline::Role::FileDirective;
}

bool lacksSeparator(const Outline &outline, qsizetype request)
{
    return request < std::ssize(outline.blocks) && !outline.blocks[request].titleLine;
}

QString asDefault(QString directive)
{
    return directive.insert(directiveLine({}).size(), u"default "_s);
}

QStringList defaultRowLines(Topic topic, const QList<Field> &rows)
{
    QStringList lines;
    for (const Field &row : rows)
        lines.append(topic == Topic::Policy ? pairDirective(topic, row)
                                            : asDefault(pairDirective(topic, row)));
    return lines;
}

/// The lines in the given line end, without blank ones at either end.
QByteArray withLineEnds(const QByteArray &text, const QList<Outline::Line> &lines, const QByteArray &lineEnd)
{
    QByteArray result;
    qsizetype filled = 0;
    for (const Outline::Line &line : lines) {
        const bool isBlank = line.text.trimmed().isEmpty();
        if (result.isEmpty() && isBlank)
            continue;
        if (result.isEmpty() && line.role != Outline::Role::Separator)
            result = separatorLine({}).toUtf8() + lineEnd;
        result += text.sliced(line.span.start, line.span.size()) + lineEnd;
        filled = isBlank ? filled : result.size();
    }
    return result.first(filled);
}

} // namespace

QByteArray FileChange::appliedTo(const QByteArray &text) const
{
    QByteArray result;
    qsizetype done = 0;
    for (const TextEdit &edit : edits) {
        result.append(QByteArrayView(text).sliced(done, edit.span.start - done)).append(edit.replacement);
        done = edit.span.end;
    }
    return result.append(QByteArrayView(text).sliced(done));
}

FileChange changeDefaults(const HttpFile &file, const Defaults &defaults)
{
    if (!file.outline)
        return {};
    const Outline &outline = *file.outline;
    QMap<Topic, QList<int>> lines;
    int place = 0;
    for (int line = 0; line < outline.lineCount(); ++line) {
        if (outline.lines[line].role != Outline::Role::FileDirective)
            continue;
        const Directive directive = *Directive::read(outline.lines[line].text);
        if (directive.isSetting() || directive.topic == Topic::Header || directive.topic == Topic::Policy) {
            lines[directive.topic].append(line);
            place = line + 1;
        }
    }

    LineEditor editor(file, 0);
    const auto updateRows = [&](Topic topic, QList<Field> Defaults::*rows) {
        editor.update(lines.value(topic), defaultRowLines(topic, file.defaults.*rows),
                      defaultRowLines(topic, defaults.*rows), place);
    };
    updateRows(Topic::Policy, &Defaults::policies);
    updateRows(Topic::Header, &Defaults::headers);
    for (const Topic topic : SettingTopics) {
        const QString line = settingDirective(defaults.settings, topic);
        if (line != settingDirective(file.defaults.settings, topic))
            editor.rewrite(lines.value(topic), line.isEmpty() ? QStringList() : QStringList{asDefault(line)},
                           place);
    }
    const bool startsWithText = !outline.lines.empty() && outline.lines.front().role != Outline::Role::Blank;
    if (place == 0 && startsWithText && !editor.edits().isEmpty())
        editor.insertBefore(0, {});
    return {editor.edits()};
}

QByteArray requestText(const HttpFile &file, qsizetype request)
{
    const Outline::Block &block = file.outline->blocks[request];
    QList<Outline::Line> lines(file.outline->lines.begin() + block.first,
                               file.outline->lines.begin() + block.end);
    lines.removeIf(isFilesOwn);
    return withLineEnds(file.text, lines, lineEndOf(file));
}

FileChange insertRequest(const HttpFile &file, qsizetype place, const QByteArray &text)
{
    if (!file.outline)
        return {};
    const Outline &outline = *file.outline;
    const QByteArray lineEnd = lineEndOf(file);
    const bool isLast = place >= file.requests.size();
    const int line = isLast ? outline.lineCount() : outline.blocks[place].first;
    const qsizetype start = outline.startOf(line);

    QByteArray inserted;
    if (line > 0 && outline.lines[line - 1].span.end == start)
        inserted += lineEnd;
    if (line > 0 && outline.lines[line - 1].role != Outline::Role::Blank)
        inserted += lineEnd;
    const Outline added(text);
    inserted += withLineEnds(text, {added.lines.begin(), added.lines.end()}, lineEnd);
    if (!isLast)
        inserted += lineEnd;
    if (lacksSeparator(outline, place))
        inserted += separatorLine({}).toUtf8() + lineEnd;
    return {{{{start, start}, inserted}}};
}

FileChange removeRequest(const HttpFile &file, qsizetype request)
{
    const Outline &outline = *file.outline;
    const Outline::Block &block = outline.blocks[request];
    const QByteArray lineEnd = lineEndOf(file);
    QByteArray kept;
    for (int at = block.first; at < block.end; ++at) {
        if (const Outline::Line &line = outline.lines[at]; isFilesOwn(line))
            kept += file.text.sliced(line.span.start, line.span.size()) + lineEnd;
    }
    if (!kept.isEmpty())
        kept += lineEnd;
    // Neither what stays nor the next request may become the body of the one above.
    if ((!kept.isEmpty() && request > 0) || lacksSeparator(outline, request + 1))
        kept.prepend(separatorLine({}).toUtf8() + lineEnd);
    return {{{file.requests[request].span, kept}}};
}

} // namespace redial
