#pragma once

#include "core/http/body_store.h"

#include <QList>

#include <atomic>
#include <vector>

namespace redial::ui {

/// UTF-8 of any size, kept on disk and read by rows. A row is a line, or a part of a long one. One thread
/// may append while others read.
class LargeText
{
public:
    /// In bytes, without its line end.
    static constexpr qsizetype LongestRow = 128;

    struct Row {
        qint64 offset = 0;
        QByteArray bytes;
        /// From 1.
        qint64 line = 0;
        bool startsLine = true;

        qint64 end() const { return offset + bytes.size(); }
    };

    struct Search {
        QByteArray text;
        qint64 from = 0;
        bool backwards = false;
        bool matchCase = true;
    };

    /// Returns the reason if the text could not be stored.
    [[nodiscard]] std::optional<QString> append(const QByteArray &utf8, bool isLast);

    qint64 size() const { return tail().offset; }
    qint64 rowCount() const { return tail().row; }
    qint64 lineCount() const { return tail().line; }

    /// Fewer than `count` at the end.
    QList<Row> rows(qint64 first, qint64 count) const;
    /// The number of the row that holds this byte, or of the last row.
    qint64 rowAt(qint64 offset) const;
    QByteArray read(qint64 offset, qint64 count) const { return m_store.read(offset, count); }

    /// The first match that starts at or after `from`, or the last before it. It does not wrap around.
    /// Slow, so call it off the GUI thread.
    std::optional<qint64> find(const Search &search, const std::atomic_bool &cancelled) const;

private:
    /// The start of a row.
    struct Mark {
        qint64 offset = 0;
        qint64 row = 0;
        qint64 line = 1;
        bool startsLine = true;

        /// Moves past the row that `text` starts with, and gives that row's bytes, line end included.
        QByteArrayView pass(QByteArrayView text);
    };

    Mark tail() const;
    /// The number of the first row, and the rows, between the two marks around this value of a mark's field.
    std::pair<qint64, QList<Row>> blockAround(qint64 Mark::*field, qint64 value) const;

    BodyStore m_store;
    /// Stored, but perhaps not a whole row yet.
    QByteArray m_unmarked;
    mutable QMutex m_mutex;
    /// One for each block of rows, which keeps the index a thousandth of the text. The last is the end.
    std::vector<Mark> m_marks{Mark()};
};

} // namespace redial::ui
