#include "core/httpfile/line_editor.h"

#include "core/httpfile/directives.h"
#include "core/httpfile/line_syntax.h"

namespace redial {
namespace {

bool hasCommentMark(const Outline::Line &line)
{
    return line.role == Outline::Role::Comment || line.role == Outline::Role::Directive
           || line.role == Outline::Role::FileDirective;
}

/// Where line ends are mixed, an edit could bring a lone CR before an LF, and make one end of two.
void keepLineEndsApart(TextEdit &edit, const QByteArray &text)
{
    const QByteArrayView before = QByteArrayView(text).first(edit.span.start);
    const bool isBeforeFeed = QByteArrayView(text).sliced(edit.span.end).startsWith('\n');
    if (before.endsWith('\r')
        && (edit.replacement.isEmpty() ? isBeforeFeed : edit.replacement.startsWith('\n')))
        edit.replacement.prepend('\n');
    if (edit.replacement.endsWith('\r') && isBeforeFeed)
        edit.replacement.append('\n');
}

} // namespace

QByteArray lineEndOf(const HttpFile &file)
{
    const Outline &outline = *file.outline;
    const qsizetype start = outline.lines.empty() ? outline.size : outline.lines.front().span.end;
    return start == outline.size ? "\n" : file.text.sliced(start, outline.startOf(1) - start);
}

LineEditor::LineEditor(const HttpFile &file, int nearLine) : m_file(file), m_outline(*file.outline)
{
    const std::vector<Outline::Line> &lines = m_outline.lines;
    auto found = std::find_if(lines.begin() + nearLine, lines.end(), hasCommentMark);
    if (found == lines.end())
        found = std::ranges::find_if(lines, hasCommentMark);
    if (found != lines.end())
        m_markedLine = static_cast<int>(found - lines.begin());
}

void LineEditor::replace(int line, const QString &text)
{
    const Outline::Line &old = m_outline.lines[line];
    const bool isComment = old.role != Outline::Role::Separator && commentOf(old.text);
    const QString replacement = marked(text, isComment ? line : m_markedLine);
    if (replacement != old.text)
        m_changes[line].replacement = replacement;
}

void LineEditor::remove(int line)
{
    m_changes[line].isRemoved = true;
}

void LineEditor::insertBefore(int line, const QString &text)
{
    m_changes[line].before.append(marked(text, m_markedLine));
}

void LineEditor::update(const QList<int> &lines, const QStringList &have, const QStringList &want,
                        int fallback)
{
    qsizetype haveEnd = have.size();
    qsizetype wantEnd = want.size();
    const qsizetype start = std::ranges::mismatch(have, want).in1 - have.begin();
    while (haveEnd > start && wantEnd > start && have[haveEnd - 1] == want[wantEnd - 1]) {
        --haveEnd;
        --wantEnd;
    }
    for (qsizetype i = start; i < haveEnd; ++i) {
        if (i >= wantEnd)
            remove(lines[i]);
        else if (have[i] != want[i])
            replace(lines[i], want[i]);
    }
    const int place = haveEnd > 0 ? lines[haveEnd - 1] + 1 : lines.value(0, fallback);
    for (qsizetype i = haveEnd; i < wantEnd; ++i)
        insertBefore(place, want[i]);
}

void LineEditor::rewrite(const QList<int> &lines, const QStringList &want, int fallback)
{
    QStringList have;
    for (const int line : lines) {
        const QStringView text = m_outline.lines[line].text;
        const bool isDirective = m_outline.lines[line].role != Outline::Role::Body && Directive::read(text);
        have.append(isDirective ? directiveLine(commentOf(text)->sliced(1).toString()) : text.toString());
    }
    update(lines, have, want, fallback);
}

QList<TextEdit> LineEditor::edits() const
{
    const QByteArray lineEnd = lineEndOf(m_file);
    const int last = m_outline.lineCount() - 1;
    const bool isLastRemoved = m_changes.contains(last) && m_changes.at(last).isRemoved;
    const bool lacksLastEnd = last >= 0 && m_outline.lines[last].span.end == m_outline.size && !isLastRemoved;

    QList<TextEdit> edits;
    const auto add = [&edits](Span span, const QByteArray &bytes) {
        if (edits.isEmpty() || edits.last().span.end != span.start)
            edits.append(TextEdit{{span.start, span.start}, {}});
        edits.last().span.end = span.end;
        edits.last().replacement += bytes;
    };
    for (const auto &[line, change] : m_changes) {
        const qsizetype start = m_outline.startOf(line);
        for (const QString &text : change.before)
            add({start, start},
                line > last && lacksLastEnd ? lineEnd + text.toUtf8() : text.toUtf8() + lineEnd);
        if (change.isRemoved)
            add({start, m_outline.startOf(line + 1)}, joinsSeparators(line) ? lineEnd : QByteArray());
        else if (change.replacement)
            add(m_outline.lines[line].span, change.replacement->toUtf8());
    }
    for (TextEdit &edit : edits)
        keepLineEndsApart(edit, m_file.text);
    return edits;
}

QString LineEditor::marked(const QString &text, int line) const
{
    const bool usesSlashes = line >= 0 && m_outline.lines[line].text.trimmed().startsWith(u'/');
    return usesSlashes && text.startsWith(directiveLine({})) ? u"//"_s + text.sliced(1) : text;
}

/// Two separators that met would share the first one's title.
bool LineEditor::joinsSeparators(int removedLine) const
{
    const auto isRemoved = [this](int line) {
        return m_changes.contains(line) && m_changes.at(line).isRemoved;
    };
    const auto separates = [this](int line) {
        return line >= 0 && line < m_outline.lineCount()
               && m_outline.lines[line].role == Outline::Role::Separator;
    };
    if (isRemoved(removedLine + 1) || !separates(removedLine + 1))
        return false;
    int above = removedLine;
    while (isRemoved(above))
        --above;
    return separates(above);
}

} // namespace redial
