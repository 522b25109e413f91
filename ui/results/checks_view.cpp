#include "ui/results/checks_view.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/flat_table.h"

#include <QHeaderView>
#include <QStandardItemModel>
#include <QStyledItemDelegate>

namespace redial::ui {
namespace {

constexpr int CheckPassedRole = Qt::UserRole;

/// Takes its colour when it paints, so that it follows the scheme.
class VerdictDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        option->font = strongFont();
        const Tone tone = index.data(CheckPassedRole).toBool() ? Tone::Success : Tone::Error;
        for (const QPalette::ColorRole role : {QPalette::Text, QPalette::HighlightedText})
            option->palette.setColor(role, colors().of(tone));
    }
};

} // namespace

ChecksView::ChecksView() : m_rows(new QStandardItemModel(this)), m_note(makeEmptyNote({}))
{
    m_rows->setHorizontalHeaderLabels({tr("Result"), tr("Expected"), tr("Actual")});
    auto *table = new FlatTable(tr("Check results"), m_rows);
    table->setItemDelegateForColumn(0, new VerdictDelegate(this));
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    m_tablePage = wrap(makeColumn({table}), {space::Small, 0, 0, 0});
    addWidget(m_tablePage);
    addWidget(m_note);
}

void ChecksView::showAttempt(const Attempt &attempt)
{
    m_rows->setRowCount(0);
    for (const CheckResult &result : attempt.details->checks) {
        const QList<QStandardItem *> row{new QStandardItem(result.passed ? tr("Passed") : tr("Failed")),
                                         new QStandardItem(excerpt(result.check.trimmed(), 1000)),
                                         new QStandardItem(result.actual)};
        for (QStandardItem *item : row) {
            item->setData(result.passed, CheckPassedRole);
            item->setFont(codeFont());
            item->setEditable(false);
        }
        m_rows->appendRow(row);
    }
    const bool judged = attempt.decision && attempt.outcome.failure == FailureKind::None;
    m_note->setText(judged ? tr("No checks were made. Add one to the request, such as status == 200.")
                           : tr("Checks are made once a whole response has come."));
    setCurrentWidget(m_rows->rowCount() > 0 ? m_tablePage : m_note);
}

QString ChecksView::remarkOn(const QList<CheckResult> &results)
{
    const qint64 failed = std::ranges::count(results, false, &CheckResult::passed);
    if (failed > 0)
        return tr("%1 failed").arg(failed);
    return results.isEmpty() ? QString() : tr("%1 passed").arg(results.size());
}

} // namespace redial::ui
