#pragma once

#include "ui/models/large_text.h"

#include <QTextLayout>

namespace redial::ui {

/// One row of a LargeText, laid out in the code font. Positions are offsets in the whole text.
class RowLayout
{
public:
    RowLayout(const LargeText::Row &row, bool isFormattedJson);

    qreal xOf(qint64 offset) const;
    qint64 offsetAt(qreal x) const;
    /// One character on or back, within the row.
    qint64 offsetBeside(qint64 offset, bool forwards) const;
    /// The run of letters and digits around an offset.
    std::pair<qint64, qint64> wordAround(qint64 offset) const;

    void draw(QPainter &painter, QPointF position, qint64 selectionBegin, qint64 selectionEnd) const;

private:
    int indexOf(qint64 offset) const;
    qint64 offsetOf(qsizetype index) const;

    LargeText::Row m_row;
    QString m_text;
    QTextLayout m_layout;
};

} // namespace redial::ui
