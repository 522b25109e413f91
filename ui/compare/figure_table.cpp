#include "ui/compare/figure_table.h"

#include "core/compare/figure_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_table.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QStandardItemModel>

namespace redial::ui {

FigureTable::FigureTable(const Contest &contest)
    : m_contest(contest), m_model(new QStandardItemModel(this)),
      m_table(new FlatTable(tr("Figures"), m_model)), m_legend(makeCaption({}))
{
    m_table->useAsSummary();
    m_legend->setContentsMargins(space::Small, 2, space::Small, space::Tight);
    m_legend->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setLayout(makeColumn({m_table, m_legend}));
    fill();

    // Fixed, so that nothing jumps while a slider moves.
    QHeaderView &header = *m_table->horizontalHeader();
    int column = 0;
    for (const char *widest : {"", "10 to 1,000", "~1 min 30 s", "~1 min 30 s", "~1 min 30 s",
                               "~12.5 s to 12.5 s", "OK at 30%", "~1.25 s in 50%", "Flaws"})
        header.resizeSection(column++,
                             fontMetrics().horizontalAdvance(QString::fromLatin1(widest)) + space::Large);
    header.setStretchLastSection(false);
    header.setSectionResizeMode(0, QHeaderView::Stretch);

    connect(&contest, &Contest::changed, this, &FigureTable::fill);
    connect(&contest, &Contest::figuresChanged, this, &FigureTable::fill);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex &current) {
                if (!m_isSetting && current.isValid())
                    emit picked(current.row());
            });
}

void FigureTable::setChosen(qsizetype place)
{
    const QScopedValueRollback setting(m_isSetting, true);
    m_table->selectRow(static_cast<int>(place));
}

void FigureTable::fill()
{
    const QScopedValueRollback setting(m_isSetting, true);
    QList<FigureColumn> columns = figureColumns(m_contest.questions());
    columns.prepend({tr("Policy"), {}});
    columns.append({tr("Flaws"), tr("The points of its critique")});
    const auto rows = static_cast<int>(m_contest.contenders().size());
    m_model->setColumnCount(static_cast<int>(columns.size()));
    m_model->setRowCount(rows);
    for (int column = 0; column < columns.size(); ++column) {
        m_model->setHeaderData(column, Qt::Horizontal, columns[column].title);
        m_model->setHeaderData(column, Qt::Horizontal, columns[column].meaning, Qt::ToolTipRole);
    }

    QList<Figures> known;
    for (int row = 0; row < rows; ++row) {
        const Contender &contender = m_contest.contenders()[row];
        const QStringList cells = contender.isValid && contender.figures
                                      ? figureCells(known.emplace_back(*contender.figures))
                                      : QStringList();
        setCell(row, 0, letterOf(row) + u"   "_s + contender.text);
        for (int column = 1; column + 1 < columns.size(); ++column)
            setCell(row, column, cells.value(column - 1));
        setCell(row, m_model->columnCount() - 1,
                contender.isValid ? QString::number(contender.critique.size()) : tr("error"));
    }
    const QList<QList<qsizetype>> best = known.size() == rows ? bestCells(known) : QList<QList<qsizetype>>();
    for (int row = 0; row < rows; ++row) {
        for (int column = 1; column < columns.size(); ++column)
            m_model->setData(m_model->index(row, column),
                             best.value(row).contains(column - 1) ? strongFont() : font(), Qt::FontRole);
    }
    const QString legend = figureLegend(known, m_contest.questions().seed);
    m_legend->setText(
        (legend.isEmpty() ? tr("All of these are exact.") : legend + tr("  The rest are exact."))
        + (std::ranges::all_of(best, &QList<qsizetype>::isEmpty) ? QString()
                                                                 : tr("  Bold marks the most resilient.")));
    m_table->fitHeightToRows();
}

void FigureTable::setCell(int row, int column, const QString &text)
{
    m_model->setData(m_model->index(row, column), text);
}

} // namespace redial::ui
