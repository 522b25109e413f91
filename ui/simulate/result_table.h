#pragma once

#include "ui/playback/simulator.h"

#include <QWidget>

class QStandardItemModel;

namespace redial::ui {

class FlatTable;
class TextLabel;

/// A row of figures for each simulated policy, and no taller than they need.
class ResultTable : public QWidget
{
    Q_OBJECT

public:
    ResultTable();

    void fill(const Simulated &simulated);

private:
    QStandardItemModel *m_model;
    FlatTable *m_table;
    TextLabel *m_legend;
};

} // namespace redial::ui
