#include "ui/results/attempt_browser.h"

#include "ui/results/attempt_inspector.h"
#include "ui/results/run_source.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_table.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QStackedWidget>
#include <QStyledItemDelegate>

namespace redial::ui {
namespace {

class OutcomeDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        if (const Attempt *attempt =
                static_cast<const AttemptModel *>(index.model())->attemptAt(index.row())) {
            option->font = strongFont();
            for (const QPalette::ColorRole role : {QPalette::Text, QPalette::HighlightedText})
                option->palette.setColor(role, colors().of(toneOf(*attempt)));
        }
    }
};

} // namespace

AttemptBrowser::AttemptBrowser(const RunController &controller)
    : m_controller(controller), m_model(new AttemptModel(controller, this)),
      m_table(new FlatTable(tr("Attempts"), m_model)), m_details(new QStackedWidget),
      m_note(makeEmptyNote({}))
{
    setObjectName("attempts");
    setChildrenCollapsible(false);
    m_table->setItemDelegateForColumn(AttemptModel::Result, new OutcomeDelegate(this));
    m_table->horizontalHeader()->setFixedHeight(fontMetrics().height() + space::Large + 3);
    m_table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_table->horizontalHeader()->setStretchLastSection(false);
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->horizontalHeader()->setSectionResizeMode(AttemptModel::Number, QHeaderView::Fixed);
    const int column =
        QFontMetrics(strongFont()).horizontalAdvance("truncated") + space::Large + space::Tight;
    m_table->horizontalHeader()->setSectionResizeMode(AttemptModel::Result, QHeaderView::Fixed);
    m_table->setColumnWidth(AttemptModel::Result, column - space::Tight);
    const int scrollBar = style()->pixelMetric(QStyle::PM_ScrollBarExtent) + space::Tight;
    m_table->setMinimumWidth(3 * column + space::Large + scrollBar);
    m_details->addWidget(m_note);
    addWidget(m_table);
    addWidget(m_details);
    setStretchFactor(1, 1);
    setSizes({3 * column + 4 * space::Large + space::Small + scrollBar, 1});

    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex &current) {
                if (!m_selecting && current.isValid())
                    pick(m_model->numberAt(current.row()));
            });
    connect(&controller, &RunController::advanced, this, &AttemptBrowser::refresh);
    connect(&controller, &RunController::revealChanged, this, &AttemptBrowser::refresh);
    connect(&controller, &RunController::replaced, this, [this] {
        m_picked.reset();
        refresh();
    });
    refresh();
}

void AttemptBrowser::pick(qint64 number)
{
    // To pick the latest is to follow the run again.
    m_picked = number == m_controller.record()->attemptCount() ? std::nullopt : std::optional(number);
    refresh();
}

void AttemptBrowser::openFind()
{
    if (m_details->currentWidget() == m_inspector)
        m_inspector->openFind();
}

void AttemptBrowser::setListed(bool listed)
{
    m_table->setVisible(listed);
}

void AttemptBrowser::refresh()
{
    const RunRecord *record = m_controller.record();
    const qint64 number = record ? m_picked.value_or(record->attemptCount()) : 0;
    const Attempt *attempt = record ? record->find(number) : nullptr;
    emit selectionChanged(number);
    m_table->setColumnWidth(
        AttemptModel::Number,
        fontMetrics().horizontalAdvance(groupedNumber(record ? record->attemptCount() : 0).fill(u'0'))
            + space::Large + space::Small);
    if (const QModelIndex index = m_model->indexOf(number); index.row() != m_table->currentIndex().row()) {
        const QScopedValueRollback selecting(m_selecting, true);
        m_table->setCurrentIndex(index);
        // Once the table has its new rows and size.
        QMetaObject::invokeMethod(
            m_table, [this] { m_table->scrollTo(m_table->currentIndex()); }, Qt::QueuedConnection);
    }

    if (attempt && attempt->details) {
        inspector().showAttempt(*attempt);
        m_details->setCurrentWidget(m_inspector);
        return;
    }
    m_note->setText(
        record ? tr("A long run keeps the headers and bodies of its last %1 attempts, up to %2.")
                     .arg(groupedNumber(RunRecord::MostDetailed), describeSize(RunRecord::MostDetailBytes))
               : tr("Each attempt's body, headers and timing appear here."));
    m_details->setCurrentWidget(m_note);
}

AttemptInspector &AttemptBrowser::inspector()
{
    if (!m_inspector) {
        m_inspector = new AttemptInspector(m_controller);
        m_details->addWidget(m_inspector);
        connect(m_inspector, &AttemptInspector::valueMenuOpening, this,
                [this](QMenu *menu, const JsonSpot &spot) {
                    // Checks and captures are of the final response.
                    if (!m_picked)
                        emit valueMenuOpening(menu, spot);
                });
        connect(m_inspector, &AttemptInspector::failed, this, &AttemptBrowser::failed);
        connect(m_inspector, &AttemptInspector::revealWanted, this, &AttemptBrowser::revealWanted);
    }
    return *m_inspector;
}

} // namespace redial::ui
