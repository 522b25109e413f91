#include "ui/simulate/result_table.h"

#include "core/retry/policy_text.h"
#include "core/simulation/result_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_table.h"

#include <QHeaderView>
#include <QStandardItemModel>

namespace redial::ui {

ResultTable::ResultTable()
    : m_model(new QStandardItemModel(this)), m_table(new FlatTable(tr("Results"), m_model)),
      m_legend(makeCaption({}))
{
    m_table->useAsSummary();
    // Policies often start alike.
    m_table->setTextElideMode(Qt::ElideMiddle);
    m_legend->setContentsMargins(space::Small, 2, space::Small, space::Tight);
    m_legend->setWordWrap(true);
    setLayout(makeColumn({m_table, m_legend}));
    fill({});
}

void ResultTable::fill(const Simulated &simulated)
{
    const Simulation &simulation = simulated.simulation;
    QList<FigureColumn> columns = resultColumns(simulation.model);
    columns.prepend({tr("Policy"), {}});
    m_model->setRowCount(static_cast<int>(simulated.results.size()));
    m_model->setColumnCount(static_cast<int>(columns.size()));
    QHeaderView &header = *m_table->horizontalHeader();
    for (int column = 0; column < columns.size(); ++column) {
        m_model->setHeaderData(column, Qt::Horizontal, columns[column].title);
        m_model->setHeaderData(column, Qt::Horizontal, columns[column].meaning, Qt::ToolTipRole);
        // Fixed, so that nothing jumps while a slider moves.
        header.resizeSection(column,
                             fontMetrics().horizontalAdvance(u"1 min 30 s ± 1.25 s"_s) + space::Large);
    }
    header.setStretchLastSection(false);
    header.setSectionResizeMode(0, QHeaderView::Stretch);

    for (const SimulationResult &result : simulated.results) {
        QStringList cells = resultCells(result, simulation.model);
        cells.prepend(letterOf(result.policy) + u"   "_s + policyText(simulation.policies[result.policy]));
        for (int column = 0; column < cells.size(); ++column)
            m_model->setData(m_model->index(static_cast<int>(result.policy), column), cells[column]);
    }
    m_legend->showText(simulated.results.empty() ? QString()
                                                 : resultLegend(simulated.results, simulation)
                                                       + tr(" The charts show the first run."));
    m_table->fitHeightToRows();
}

} // namespace redial::ui
