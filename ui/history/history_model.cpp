#include "ui/history/history_model.h"

#include "ui/history/entry_text.h"

#include <set>

namespace redial::ui {
namespace {

/// Ids begin again in a new file, so they alone do not tell runs apart.
using RunKey = std::pair<HistoryId, qint64>;

RunKey keyOf(const HistoryEntry &entry)
{
    return {entry.id, entry.when.toMSecsSinceEpoch()};
}

} // namespace

HistoryModel::HistoryModel(History &history, QObject *parent) : QAbstractListModel(parent), m_history(history)
{
}

void HistoryModel::search(const QString &text)
{
    m_text = text;
    m_isStale = false;
    m_wantsMore = false;
    ask({.text = text, .most = PageSize},
        [this](const QList<HistoryEntry> &entries) { replaceRows(entries); });
}

void HistoryModel::refresh()
{
    m_isStale = m_question != nullptr;
    if (m_isStale)
        return;
    ask({.text = m_text, .most = m_entries.size() + PageSize}, [this](QList<HistoryEntry> entries) {
        // The extra page is room for new runs, and not a reason to list older ones.
        while (entries.size() > PageSize && !m_entries.isEmpty() && entries.last().id < m_entries.last().id) {
            entries.removeLast();
            m_hasMore = true;
        }
        replaceRows(entries);
    });
}

bool HistoryModel::canFetchMore(const QModelIndex &parent) const
{
    return !parent.isValid() && m_hasMore;
}

void HistoryModel::fetchMore(const QModelIndex &parent)
{
    // A view asks only once for each time that it reaches the end.
    m_wantsMore = m_question != nullptr;
    if (m_wantsMore || !canFetchMore(parent))
        return;
    ask({m_text, m_entries.last().id, PageSize}, [this](const QList<HistoryEntry> &entries) {
        if (entries.isEmpty())
            return;
        beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(entries.size()) - 1);
        m_entries += entries;
        endInsertRows();
    });
}

void HistoryModel::ask(const HistorySearch &search, const std::function<void(QList<HistoryEntry>)> &take)
{
    m_question =
        m_history.search(search, [this, take, most = search.most](const Result<QList<HistoryEntry>> &found) {
            m_problem = found ? QString() : found.error().message;
            m_hasMore = found && found->size() == most;
            take(found ? *found : QList<HistoryEntry>());
            m_question.reset();
            emit answered();
            if (m_wantsMore)
                fetchMore({});
            if (m_isStale)
                refresh();
        });
}

void HistoryModel::replaceRows(const QList<HistoryEntry> &entries)
{
    std::set<RunKey> wanted;
    for (const HistoryEntry &entry : entries)
        wanted.insert(keyOf(entry));
    for (int end = rowCount(); end > 0; --end) {
        int first = end;
        while (first > 0 && !wanted.contains(keyOf(m_entries.at(first - 1))))
            --first;
        if (first == end)
            continue;
        beginRemoveRows({}, first, end - 1);
        m_entries.remove(first, end - first);
        endRemoveRows();
        end = first;
    }

    // What is left is in the same order as the entries, so the new ones fill its gaps.
    for (int row = 0; row < entries.size(); ++row) {
        int end = row;
        while (end < entries.size() && (row == rowCount() || entries[end].id != m_entries.at(row).id))
            ++end;
        if (end == row)
            continue;
        beginInsertRows({}, row, end - 1);
        m_entries.insert(row, end - row, {});
        std::copy(entries.begin() + row, entries.begin() + end, m_entries.begin() + row);
        endInsertRows();
        row = end;
    }
}

int HistoryModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
}

QVariant HistoryModel::data(const QModelIndex &index, int role) const
{
    const HistoryEntry &entry = m_entries[index.row()];
    switch (role) {
    case Qt::DisplayRole: return titleOf(entry);
    case Qt::ToolTipRole:
    case Qt::AccessibleTextRole: return describeEntry(entry);
    default: return {};
    }
}

} // namespace redial::ui
