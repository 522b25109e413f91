#include "ui/models/large_text.h"

#include <algorithm>

namespace redial::ui {

QByteArrayView LargeText::Mark::pass(QByteArrayView text)
{
    const QByteArrayView reach = text.first(std::min(text.size(), LongestRow + 1));
    const qsizetype lineEnd = reach.indexOf('\n');
    qsizetype count = lineEnd >= 0 ? lineEnd + 1 : std::min(text.size(), LongestRow);
    // A row never ends inside a character.
    while (lineEnd < 0 && count < text.size() && count > LongestRow - 3 && (text[count] & 0xc0) == 0x80)
        --count;
    offset += count;
    ++row;
    startsLine = lineEnd >= 0;
    line += startsLine ? 1 : 0;
    return text.first(count);
}

std::optional<QString> LargeText::append(const QByteArray &utf8, bool isLast)
{
    constexpr qint64 BlockSize = 32 << 10;
    if (std::optional<QString> problem = m_store.append(utf8))
        return problem;
    m_unmarked += utf8;
    QByteArrayView rest = m_unmarked;
    const auto hasRow = [&] { return rest.size() > (isLast ? 0 : LongestRow); };
    for (Mark mark = tail(); hasRow();) {
        for (const qint64 end = mark.offset + BlockSize; mark.offset < end && hasRow();)
            rest = rest.sliced(mark.pass(rest).size());
        const QMutexLocker lock(&m_mutex);
        m_marks.push_back(mark);
    }
    m_unmarked = rest.toByteArray();
    return std::nullopt;
}

QList<LargeText::Row> LargeText::rows(qint64 first, qint64 count) const
{
    QList<Row> found;
    const qint64 end = std::min(first + count, rowCount());
    for (qint64 next = first; next < end; next = first + found.size()) {
        const auto [start, block] = blockAround(&Mark::row, next);
        if (next - start >= block.size())
            break;
        found += block.mid(next - start, end - next);
    }
    return found;
}

qint64 LargeText::rowAt(qint64 offset) const
{
    const auto [start, block] = blockAround(&Mark::offset, offset);
    const qint64 begun = std::ranges::upper_bound(block, offset, {}, &Row::offset) - block.begin();
    return std::max<qint64>(start + begun - 1, 0);
}

std::optional<qint64> LargeText::find(const Search &search, const std::atomic_bool &cancelled) const
{
    constexpr qint64 Stride = 1 << 20;
    const QByteArray wanted = search.matchCase ? search.text : search.text.toLower();
    const qint64 end = size();
    for (qint64 at = search.from; !cancelled && (search.backwards ? at > 0 : at < end);) {
        // The window holds every match that starts within the stride.
        const qint64 start = search.backwards ? std::max<qint64>(at - Stride, 0) : at;
        const qint64 stop = search.backwards ? at : at + Stride;
        QByteArray window = read(start, std::min(stop + wanted.size() - 1, end) - start);
        if (!search.matchCase)
            window = std::move(window).toLower();
        if (const qsizetype hit = search.backwards ? window.lastIndexOf(wanted) : window.indexOf(wanted);
            hit >= 0)
            return start + hit;
        at = search.backwards ? start : stop;
    }
    return std::nullopt;
}

LargeText::Mark LargeText::tail() const
{
    const QMutexLocker lock(&m_mutex);
    return m_marks.back();
}

std::pair<qint64, QList<LargeText::Row>> LargeText::blockAround(qint64 Mark::*field, qint64 value) const
{
    QMutexLocker lock(&m_mutex);
    const auto after = std::ranges::upper_bound(m_marks.begin() + 1, m_marks.end(), value, {}, field);
    Mark mark = *(after - 1);
    const qint64 end = after == m_marks.end() ? mark.offset : after->offset;
    lock.unlock();

    const qint64 first = mark.row;
    const QByteArray bytes = read(mark.offset, end - mark.offset);
    QList<Row> block;
    for (QByteArrayView rest = bytes; !rest.isEmpty();) {
        const Mark start = mark;
        QByteArrayView row = mark.pass(rest);
        rest = rest.sliced(row.size());
        if (mark.startsLine)
            row.chop(row.endsWith("\r\n") ? 2 : 1);
        block.append({start.offset, row.toByteArray(), start.line, start.startsLine});
    }
    return {first, block};
}

} // namespace redial::ui
