#pragma once

#include "ui/batch/batch_model.h"

#include <QWidget>

class QStackedWidget;

namespace redial::ui {

class RunView;
class TextLabel;

/// One request of a batch in full: its run, or why there was none. It is hidden while there is no request.
class BatchDetail : public QWidget
{
    Q_OBJECT

public:
    explicit BatchDetail(const BatchModel &model);

    /// -1: none.
    void showRow(int row);

signals:
    void openRequested(int row);
    void closeRequested();
    void failed(const QString &message);

private:
    void refresh();
    RunView &runView();

    const BatchModel &m_model;
    int m_row = -1;
    TextLabel *m_name;
    TextLabel *m_place;
    TextLabel *m_warnings;
    TextLabel *m_note;
    QStackedWidget *m_pages;
    /// Made when first needed.
    RunView *m_runView = nullptr;
};

} // namespace redial::ui
