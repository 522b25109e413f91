#include "ui/history/stored_run_view.h"

#include "ui/history/entry_text.h"
#include "ui/results/run_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/single_click.h"

#include <QPushButton>

namespace redial::ui {

StoredRunView::StoredRunView()
    : m_title(new TextLabel), m_origin(makeCaption({})), m_cuts(makeCaption({})), m_run(new RunView)
{
    m_title->setFont(strongFont());
    for (TextLabel *label : {m_title, m_origin}) {
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    }
    m_cuts->setTone(Tone::Warning);
    m_cuts->setWordWrap(true);

    auto *again = new QPushButton(tr("Send again"));
    again->setAccessibleName(again->text());
    QWidget *words = wrap(makeColumn({m_title, m_origin}));
    QHBoxLayout *row = makeRow({words, again}, space::Medium);
    row->setStretchFactor(words, 1);
    QVBoxLayout *column = makeColumn({wrap(makeColumn({wrap(row), m_cuts}, space::Tight),
                                           {space::Large, space::Small, space::Large, space::Small}),
                                      makeRule(), m_run});
    column->setStretchFactor(m_run, 1);
    setLayout(column);

    // A double click must not make a write twice.
    connect(again, &QPushButton::clicked, this, [this, clicks = SingleClick()]() mutable {
        if (clicks.accept())
            emit sendAgain(m_entry);
    });
    connect(m_run, &RunView::failed, this, &StoredRunView::failed);
}

void StoredRunView::showRun(const StoredRun &run, const HistoryLimits &limits)
{
    m_entry = run.entry;
    m_title->setText(m_entry.method + u' ' + m_entry.url);
    m_origin->setText(m_entry.label.isEmpty() ? describeOrigin(m_entry)
                                              : u"%1 · %2"_s.arg(m_entry.label, describeOrigin(m_entry)));
    m_cuts->showText(describeCuts(run.cuts, limits));
    m_run->controller().show(run.record);
}

} // namespace redial::ui
