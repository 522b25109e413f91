#pragma once

#include "ui/compare/contest.h"

#include <QWidget>

class QStandardItemModel;

namespace redial::ui {

class FlatTable;
class TextLabel;

/// A row of figures for each policy, and no taller than they need.
class FigureTable : public QWidget
{
    Q_OBJECT

public:
    explicit FigureTable(const Contest &contest);

    void setChosen(qsizetype place);

signals:
    void picked(qsizetype place);

private:
    void fill();
    void setCell(int row, int column, const QString &text);

    const Contest &m_contest;
    QStandardItemModel *m_model;
    FlatTable *m_table;
    TextLabel *m_legend;
    bool m_isSetting = false;
};

} // namespace redial::ui
