#include "ui/batch/batch_detail.h"

#include "ui/results/run_view.h"
#include "ui/widgets/controls.h"

#include <QStackedWidget>
#include <QToolButton>

namespace redial::ui {

BatchDetail::BatchDetail(const BatchModel &model)
    : m_model(model), m_name(new TextLabel), m_place(makeCaption({})),
      m_warnings(new TextLabel({}, Tone::Warning)), m_note(makeEmptyNote({})), m_pages(new QStackedWidget)
{
    m_name->setFont(strongFont());
    m_name->setMinimumWidth(space::Large);
    m_place->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_warnings->setWordWrap(true);
    m_warnings->setContentsMargins(space::Large, space::Small, space::Large, 0);
    m_note->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_pages->addWidget(m_note);
    QToolButton *open = makeTextButton(tr("Open in editor"));
    QToolButton *close = makeIconButton("close", tr("Close the details"));
    QHBoxLayout *row = makeRow({m_name, m_place, open, close});
    row->setStretchFactor(m_place, 1);
    QWidget *top = wrap(row, {space::Large, space::Tight, space::Small, space::Tight});
    QVBoxLayout *column = makeColumn({top, makeRule(), m_warnings, m_pages});
    column->setStretchFactor(m_pages, 1);
    setLayout(column);
    hide();

    connect(open, &QToolButton::clicked, this, [this] { emit openRequested(m_row); });
    connect(close, &QToolButton::clicked, this, &BatchDetail::closeRequested);
    const auto refreshIfShown = [this](int changed) {
        if (changed == m_row)
            refresh();
    };
    connect(&model, &BatchModel::requestStarted, this, refreshIfShown);
    connect(&model, &BatchModel::requestFinished, this, refreshIfShown);
}

void BatchDetail::showRow(int row)
{
    m_row = row;
    setVisible(row >= 0);
    if (row >= 0)
        refresh();
    else if (m_runView)
        m_runView->controller().show(nullptr);
}

void BatchDetail::refresh()
{
    constexpr qsizetype MostWarnings = 3;
    const BatchResult &result = m_model.resultAt(m_row);
    const RequestReport report = RequestReport::of(result, m_model.base());
    m_name->setText(excerpt(report.name, 60));
    m_place->setText(placeIn(report.file, report.line));
    m_warnings->showText(report.warnings.mid(0, MostWarnings).join(u'\n'));

    const std::shared_ptr<Run> run = result.record ? nullptr : m_model.runAt(m_row);
    if (run)
        runView().controller().follow(run, result.secrets);
    else if (result.record || m_runView)
        runView().controller().show(result.record, result.secrets);
    m_note->setText((QStringList{report.verdict} + report.causes).join(u'\n'));
    m_note->setTone(m_model.toneAt(m_row));
    m_pages->setCurrentWidget(run || report.record ? static_cast<QWidget *>(m_runView) : m_note);
}

RunView &BatchDetail::runView()
{
    if (!m_runView) {
        m_runView = new RunView;
        m_pages->addWidget(m_runView);
        connect(m_runView, &RunView::failed, this, &BatchDetail::failed);
    }
    return *m_runView;
}

} // namespace redial::ui
