#pragma once

#include "ui/history/comparison.h"

#include <QWidget>

namespace redial::ui {

class ComparisonModel;
class FlatTable;
class TextLabel;

/// The differences between two runs' responses, as one list of lines.
class ComparisonView : public QWidget
{
    Q_OBJECT

public:
    ComparisonView();

    void compare(const StoredRun &before, const StoredRun &after);

private:
    void showRows(const QList<ComparisonRow> &rows);

    TextLabel *m_before;
    TextLabel *m_after;
    ComparisonModel *m_model;
    FlatTable *m_table;
    /// Owns the work in progress, whose result goes with it.
    std::unique_ptr<QObject> m_job;
};

} // namespace redial::ui
