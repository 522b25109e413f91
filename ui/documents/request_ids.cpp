#include "ui/documents/request_ids.h"

#include <QMultiHash>

namespace redial::ui {
namespace {

/// A move changes the separator and blank lines around a request, but not what it is.
QByteArrayView essenceOf(const HttpFile &file, qsizetype index)
{
    const Span span = file.requests[index].span;
    const QByteArrayView text = QByteArrayView(file.text).sliced(span.start, span.size()).trimmed();
    return text.startsWith("###") ? text.sliced(3).trimmed() : text;
}

} // namespace

void RequestIds::follow(const HttpFile &before, const HttpFile &after)
{
    qsizetype first = 0;
    qsizetype oldEnd = before.requests.size();
    qsizetype newEnd = after.requests.size();
    QList<RequestId> ids(newEnd, RequestId::None);
    for (; first < std::min(oldEnd, newEnd) && essenceOf(before, first) == essenceOf(after, first); ++first)
        ids[first] = m_ids[first];
    while (first < std::min(oldEnd, newEnd) && essenceOf(before, oldEnd - 1) == essenceOf(after, newEnd - 1))
        ids[--newEnd] = m_ids[--oldEnd];

    // Between those, a request with the same text has moved.
    QMultiHash<QByteArrayView, qsizetype> unmatched;
    for (qsizetype index = oldEnd - 1; index >= first; --index)
        unmatched.insert(essenceOf(before, index), index);
    QList<qsizetype> fresh;
    for (qsizetype index = first; index < newEnd; ++index) {
        if (const QByteArrayView text = essenceOf(after, index); unmatched.contains(text))
            ids[index] = m_ids[unmatched.take(text)];
        else
            fresh.append(index);
    }

    // What is left was edited, as far as there are requests on both sides.
    QList<qsizetype> edited = unmatched.values();
    std::ranges::sort(edited);
    for (const qsizetype index : std::as_const(fresh))
        ids[index] = edited.isEmpty() ? RequestId{++m_issued} : m_ids[edited.takeFirst()];
    m_ids = ids;
}

} // namespace redial::ui
