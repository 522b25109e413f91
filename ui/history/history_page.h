#pragma once

#include "core/history/history.h"

#include <QWidget>

class QAbstractButton;
class QLineEdit;
class QStackedWidget;

namespace redial::ui {

class Banner;
class FlatTable;
class HistoryModel;
class SelectionView;
class TextLabel;

/// Past runs: a list to search, beside the run that is selected or the differences between two.
/// It reads the history only while it is shown. History::failed() is for its window to tell of.
class HistoryPage : public QWidget
{
    Q_OBJECT

public:
    /// The history must outlive the page.
    explicit HistoryPage(History &history);

    void focusSearch();

signals:
    void sendAgain(const redial::HistoryEntry &entry);

protected:
    bool event(QEvent *event) override;

private:
    QWidget *makeList();
    void addShortcuts();

    void refreshIfShown();
    void showAnswer();
    QList<HistoryId> selectedIds() const;
    void showSelection();
    void enterList();
    void deleteSelected();
    void confirm(const QString &question, const QString &verb, const std::function<void()> &act);

    History &m_history;
    HistoryModel *m_model;
    Banner *m_banner;
    QLineEdit *m_search;
    QAbstractButton *m_delete;
    QAbstractButton *m_clear;
    FlatTable *m_table;
    TextLabel *m_note;
    QStackedWidget *m_listOrNote;
    SelectionView *m_selection;
};

} // namespace redial::ui
