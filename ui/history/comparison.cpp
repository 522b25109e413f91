#include "ui/history/comparison.h"

#include "core/json/json_format.h"
#include "core/retry/explain.h"
#include "ui/history/line_diff.h"
#include "ui/models/body_text.h"

namespace redial::ui {
namespace {

using Kind = ComparisonRow::Kind;

/// What there is to compare of one run.
struct ComparedSide {
    explicit ComparedSide(const StoredRun &run)
    {
        const Attempt &last = run.record->attempts().back();
        status = describeOutcome(last.outcome).toUtf8();
        const Hop *hop = last.hop();
        if (!hop || !hop->response)
            return;
        // Servers differ in the order and the letter case of names, and neither means anything.
        QList<Header> fields;
        for (const Header &header : hop->response->headers)
            fields.append({header.name.toLower(), header.value});
        std::ranges::stable_sort(fields, {}, &Header::name);
        for (const Header &field : std::as_const(fields))
            headers.append(field.name + ": " + field.value);

        bytes = hop->response->body->readAll();
        if (isText(*hop->response, bytes.size())) {
            const QByteArray decoded = allOf(textOf(*hop->response, bytes.size()));
            text = formatJson(decoded).value_or(decoded);
        } else {
            text.reset();
        }
        isCut = std::ranges::any_of(run.cuts, [&last](const CutBody &cut) {
            return cut.body.isResponse && cut.body.attempt == last.number;
        });
    }

    QByteArray status;
    QByteArrayList headers;
    QByteArray bytes;
    /// Formatted, if it is JSON. Empty if the body is not text.
    std::optional<QByteArray> text = QByteArray();
    bool isCut = false;
};

Lines firstLinesOf(const QByteArray &text)
{
    Lines lines;
    for (qsizetype start = 0; !text.isEmpty() && start <= text.size() && lines.size() < MostComparedLines;) {
        const qsizetype end = std::find(text.begin() + start, text.end(), '\n') - text.begin();
        lines.append(QByteArrayView(text).sliced(start, end - start));
        start = end + 1;
    }
    return lines;
}

class ComparisonWriter
{
public:
    enum class Part { Fields, Body };

    void say(Kind kind, const QString &text) { m_rows.append({kind, text}); }

    /// A body's lines are numbered, and those far from any change are left out.
    void addDiff(const Lines &before, const Lines &after, Part part)
    {
        m_part = part;
        const QList<SharedLine> shared = sharedLines(before, after);
        SharedLine next;
        const auto addChangesUpTo = [&](SharedLine end) {
            for (; next.before < end.before; ++next.before)
                addLine(Kind::Removed, before[next.before], {next.before, -1});
            for (; next.after < end.after; ++next.after)
                addLine(Kind::Added, after[next.after], {-1, next.after});
        };
        for (qsizetype i = 0; i < shared.size();) {
            addChangesUpTo(shared[i]);
            const SharedLine first = next;
            for (; i < shared.size() && shared[i].before == next.before && shared[i].after == next.after; ++i)
                next = {next.before + 1, next.after + 1};
            addUnchanged(before, first, next.before - first.before, first.before + first.after > 0,
                         next.before < before.size() || next.after < after.size());
        }
        addChangesUpTo({before.size(), after.size()});
    }

    QList<ComparisonRow> finish()
    {
        if (isFull())
            say(Kind::Remark,
                u"The comparison stops here, at %1."_s.arg(counted(MostComparisonRows, u"row")));
        return m_rows;
    }

private:
    bool isFull() const { return m_rows.size() >= MostComparisonRows; }

    void addUnchanged(const Lines &lines, SharedLine first, qsizetype count, bool followsChange,
                      bool precedesChange)
    {
        constexpr qsizetype Context = 3;
        const qsizetype head = followsChange ? Context : 0;
        const qsizetype skipped = m_part == Part::Body ? count - head - (precedesChange ? Context : 0) : 0;
        for (qsizetype i = 0; i < count && !isFull(); ++i) {
            if (i == head && skipped > 1) {
                say(Kind::Remark, counted(skipped, u"unchanged line"));
                i += skipped - 1;
                continue;
            }
            const QByteArrayView line = lines[first.before + i];
            addLine(Kind::Same, line.endsWith('\r') ? line.chopped(1) : line,
                    {first.before + i, first.after + i});
        }
    }

    void addLine(Kind kind, QByteArrayView line, SharedLine place)
    {
        if (isFull())
            return;
        if (m_part == Part::Fields)
            place = {-1, -1};
        const QString text = withoutControlCodes(QString::fromUtf8(line));
        qsizetype start = 0;
        do {
            qsizetype end = std::min(start + LongestComparisonRow, text.size());
            end -= end < text.size() && text[end].isLowSurrogate() ? 1 : 0;
            m_rows.append({kind, text.sliced(start, end - start), static_cast<int>(place.before + 1),
                           static_cast<int>(place.after + 1)});
            place = {-1, -1};
            start = end;
        } while (start < text.size() && !isFull());
    }

    QList<ComparisonRow> m_rows;
    Part m_part = Part::Fields;
};

void compareBodies(ComparisonWriter &writer, const ComparedSide &before, const ComparedSide &after)
{
    if (before.isCut || after.isCut)
        writer.say(Kind::Remark, "History kept only the start of a body, and only that is compared.");
    if (before.bytes == after.bytes) {
        writer.say(Kind::Remark,
                   before.bytes.isEmpty() ? u"Neither has a body."_s : u"The bodies are the same."_s);
        return;
    }
    if (!before.text || !after.text) {
        writer.say(Kind::Remark, u"The bodies differ, and are not both text: %1 and %2."_s.arg(
                                     describeSize(before.bytes.size()), describeSize(after.bytes.size())));
        return;
    }
    if (before.text == after.text) {
        writer.say(Kind::Remark, "The bodies differ only in their layout or charset.");
        return;
    }
    const Lines beforeLines = firstLinesOf(*before.text);
    const Lines afterLines = firstLinesOf(*after.text);
    if (std::max(beforeLines.size(), afterLines.size()) == MostComparedLines)
        writer.say(Kind::Remark,
                   u"Only the first %1 are compared."_s.arg(counted(MostComparedLines, u"line")));
    writer.addDiff(beforeLines, afterLines, ComparisonWriter::Part::Body);
}

} // namespace

QList<ComparisonRow> compareResponses(const StoredRun &before, const StoredRun &after)
{
    const ComparedSide a(before);
    const ComparedSide b(after);
    ComparisonWriter writer;
    writer.say(Kind::Heading, "Status");
    writer.addDiff({a.status}, {b.status}, ComparisonWriter::Part::Fields);
    writer.say(Kind::Heading, "Headers");
    writer.addDiff(Lines(a.headers.begin(), a.headers.end()), Lines(b.headers.begin(), b.headers.end()),
                   ComparisonWriter::Part::Fields);
    writer.say(Kind::Heading, "Body");
    compareBodies(writer, a, b);
    return writer.finish();
}

} // namespace redial::ui
