#include "ui/batch/batch_overview.h"

#include "ui/charts/timeline_chart.h"
#include "ui/theme/icons.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_table.h"

#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace redial::ui {
namespace {

constexpr int StateIconSize = 16;

QString stateIconOf(Tone tone)
{
    switch (tone) {
    case Tone::Success: return "succeeded";
    case Tone::Error: return "failed";
    case Tone::Active: return "clock";
    default: return "stopped";
    }
}

/// Tones the result and gives it an icon, since a status alone does not say whether its checks passed.
class BatchRowDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        const auto &model = *static_cast<const BatchModel *>(index.model());
        if (index.column() != BatchModel::Result
            || model.resultAt(index.row()).state == BatchResult::State::Pending)
            return;
        const Tone tone = model.toneAt(index.row());
        const QRect box(option.rect.left() + space::Tight, option.rect.center().y() - StateIconSize / 2 + 1,
                        StateIconSize, StateIconSize);
        paintIcon(*painter, stateIconOf(tone), box, colors().of(tone));
    }

protected:
    void initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        if (index.column() == BatchModel::Name)
            return;
        const Tone tone = static_cast<const BatchModel *>(index.model())->toneAt(index.row());
        const bool isResult = index.column() == BatchModel::Result;
        const bool toned = isResult || (index.column() == BatchModel::Details && tone == Tone::Error);
        for (const QPalette::ColorRole role : {QPalette::Text, QPalette::HighlightedText})
            option->palette.setColor(role, colors().of(toned ? tone : Tone::Neutral));
        if (isResult) {
            option->features |= QStyleOptionViewItem::HasDecoration;
            option->decorationSize = {StateIconSize, StateIconSize};
        }
    }
};

} // namespace

BatchOverview::BatchOverview(BatchModel &model)
    : QSplitter(Qt::Vertical), m_model(model), m_source(model),
      m_chart(new TimelineChart(m_source, tr("Timeline of all requests"))),
      m_table(new FlatTable(tr("Requests of the run"), &model))
{
    m_chart->setMinimumHeight(120);
    m_table->setItemDelegate(new BatchRowDelegate(this));
    m_table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setChildrenCollapsible(false);
    addWidget(m_chart);
    addWidget(m_table);
    setSizes({270, 300});
    fitColumns(false);

    connect(m_chart, &ChartView::picked, this, [this](qint64 number) {
        m_table->setCurrentIndex(m_model.index(static_cast<int>(number - 1), BatchModel::Name));
    });
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &BatchOverview::noteChoice);
    connect(m_table, &QTableView::doubleClicked, this,
            [this](const QModelIndex &index) { emit activated(index.row()); });
    connect(m_table->verticalScrollBar(), &QScrollBar::actionTriggered, this,
            [this] { m_following = false; });
    connect(&model, &BatchModel::advanced, this, &BatchOverview::followRun);
    connect(&model, &BatchModel::finished, this, &BatchOverview::showFirstFailure);
    connect(&model, &BatchModel::modelReset, this, [this] {
        m_following = true;
        noteChoice();
        m_chart->fit();
    });
}

BatchOverview::~BatchOverview()
{
    // It reads the source, which as a member would go before it.
    delete m_chart;
}

void BatchOverview::clearChoice()
{
    m_table->clearSelection();
    m_table->setFocus();
}

void BatchOverview::noteChoice()
{
    const QModelIndexList cells = m_table->selectionModel()->selectedIndexes();
    const int row = cells.isEmpty() ? -1 : cells.first().row();
    m_following = m_following && row < 0;
    m_chart->setSelected(row + 1);
    fitColumns(row >= 0);
    emit chosen(row);
}

void BatchOverview::followRun()
{
    m_chart->refresh();
    if (m_following && m_model.reached() > 0)
        m_table->scrollTo(m_model.index(m_model.reached() - 1, 0));
}

void BatchOverview::showFirstFailure()
{
    for (int row = 0; m_following && row < m_model.rowCount(); ++row) {
        if (isFailure(m_model.resultAt(row).state))
            return m_table->scrollTo(m_model.index(row, 0), QAbstractItemView::PositionAtCenter);
    }
}

void BatchOverview::fitColumns(bool narrow)
{
    const auto widthFor = [this](const QString &text) {
        return fontMetrics().horizontalAdvance(text) + space::Large + space::Tight;
    };
    QHeaderView &header = *m_table->horizontalHeader();
    header.setStretchLastSection(!narrow);
    for (const int column : {BatchModel::File, BatchModel::Took, BatchModel::Details})
        header.setSectionHidden(column, narrow);
    header.setSectionResizeMode(BatchModel::Name, narrow ? QHeaderView::Stretch : QHeaderView::Interactive);
    header.resizeSection(BatchModel::Number, widthFor(groupedNumber(std::max(m_model.rowCount(), 10))));
    header.resizeSection(BatchModel::Result, widthFor("timeout on #4") + StateIconSize);
    if (!narrow) {
        header.resizeSection(BatchModel::Name, 270);
        header.resizeSection(BatchModel::File, 160);
        header.resizeSection(BatchModel::Took, widthFor("999.9 ms"));
    }
}

} // namespace redial::ui
