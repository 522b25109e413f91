#pragma once

#include "core/history/history.h"

#include <QAbstractListModel>

namespace redial::ui {

/// The runs that match a search, the latest first, fetched a page at a time as the view scrolls.
class HistoryModel : public QAbstractListModel
{
    Q_OBJECT

public:
    static constexpr qsizetype PageSize = 200;

    /// Empty until refresh() or search().
    explicit HistoryModel(History &history, QObject *parent = nullptr);

    void search(const QString &text);
    /// Rows that still match stay in place, so a view keeps its selection.
    void refresh();

    const HistoryEntry &entryAt(int row) const { return m_entries[row]; }
    /// Why the last search gave nothing, if it failed.
    const QString &problem() const { return m_problem; }

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    bool canFetchMore(const QModelIndex &parent) const override;
    void fetchMore(const QModelIndex &parent) override;

signals:
    void answered();

private:
    void ask(const HistorySearch &search, const std::function<void(QList<HistoryEntry>)> &take);
    void replaceRows(const QList<HistoryEntry> &entries);

    History &m_history;
    QString m_text;
    QList<HistoryEntry> m_entries;
    QString m_problem;
    History::Ticket m_question;
    bool m_hasMore = false;
    bool m_wantsMore = false;
    /// The history changed while a question was open. Dropping that one could starve the list of answers.
    bool m_isStale = false;
};

} // namespace redial::ui
