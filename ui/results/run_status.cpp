#include "ui/results/run_status.h"

#include "core/retry/explain.h"
#include "core/retry/policy_text.h"
#include "ui/widgets/controls.h"

#include <QAction>
#include <QPushButton>

namespace redial::ui {

RunStatus::RunStatus(const RunController &controller, QAction *retryNow)
    : m_controller(controller), m_icon(new ToneIcon("clock", Tone::Neutral, 22)), m_sentence(new TextLabel),
      m_detail(makeCaption({})), m_retryNow(new QPushButton(tr("Retry now"))), m_remedies(makeRow({})),
      m_remedyRow(wrap(m_remedies, {0, space::Tight, 0, 0}))
{
    m_sentence->setFont(headingFont());
    m_sentence->setObjectName("sentence");
    m_detail->setObjectName("detail");
    for (TextLabel *label : {m_sentence, m_detail}) {
        label->setWordWrap(true);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    }
    QWidget *words = wrap(makeColumn({m_sentence, m_detail, m_remedyRow}, 2));
    m_remedies->setAlignment(Qt::AlignLeft);
    QHBoxLayout *row = makeRow({m_icon, words, m_retryNow}, space::Medium);

    row->setStretchFactor(words, 1);
    row->setContentsMargins(space::Large, space::Medium, space::Large, space::Tight);
    setLayout(row);

    connect(m_retryNow, &QPushButton::clicked, retryNow, &QAction::trigger);
    connect(retryNow, &QAction::enabledChanged, m_retryNow, &QWidget::setEnabled);
    connect(&controller, &RunController::replaced, this, [this] {
        offer({});
        refresh();
    });
    connect(&controller, &RunController::advanced, this, &RunStatus::refresh);
    connect(&controller, &RunController::revealChanged, this, [this] { showDetail(m_unmaskedDetail); });
    m_retryNow->setEnabled(false);
    m_remedyRow->hide();
    refresh();
}

void RunStatus::acknowledge(const QString &text)
{
    // The pressed button goes, and Qt would pass its focus to the method, where a key press is an edit.
    setFocus();
    offer({});
    showDetail(text);
}

void RunStatus::showDetail(const QString &text)
{
    m_unmaskedDetail = text;
    m_detail->setText(m_controller.hidden().masked(text));
}

void RunStatus::refresh()
{
    const RunRecord *record = m_controller.record();
    const bool running = m_controller.isRunning();
    m_retryNow->setVisible(running);
    if (record && !running) {
        showEnding(*record);
        return;
    }
    m_icon->setIcon("clock", running ? Tone::Active : Tone::Neutral);
    if (!record) {
        m_sentence->setText(running ? tr("Sending") : tr("Ready to send"));
        showDetail(running ? QString()
                           : tr("Press Send, or Ctrl+Enter, and each attempt is drawn here as it happens."));
        return;
    }
    const Attempt &last = record->attempts().back();
    m_sentence->setText(describeProgress(*record, m_controller.elapsed()));
    showDetail(last.wait() ? tr("After %1: %2").arg(describeOutcome(last.outcome), reasonAfter(last, *record))
                           : tr("Esc cancels"));
}

void RunStatus::showEnding(const RunRecord &record)
{
    const Summary summary = summarize(record);
    if (record.succeeded())
        m_icon->setIcon("succeeded", Tone::Success);
    else if (record.stop() == StopReason::Cancelled)
        m_icon->setIcon("stopped", Tone::Neutral);
    else
        m_icon->setIcon("failed", Tone::Error);

    QString detail =
        summary.detail.isEmpty() ? tr("Policy: %1").arg(policyText(record.policy())) : summary.detail;
    if (record.omittedCount() > 0)
        detail += tr(" · showing the last %1").arg(counted(RunRecord::MostAttempts, u"attempt"));
    m_sentence->setText(summary.sentence);
    showDetail(detail);
    offer(m_controller.isLive() ? summary.remedies : QList<Remedy>());
}

void RunStatus::offer(const QList<Remedy> &remedies)
{
    while (const std::unique_ptr<QLayoutItem> item{m_remedies->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    m_remedyRow->setVisible(!remedies.isEmpty());

    for (const Remedy remedy : remedies) {
        auto *button = new QPushButton(describeRemedy(remedy, *m_controller.record()));
        connect(button, &QPushButton::clicked, this, [this, remedy] {
            // A repeat that fails at once puts the same button under the second half of a double click.
            if (m_clicks.accept())
                emit remedyChosen(remedy);
        });
        m_remedies->addWidget(button);
    }
}

} // namespace redial::ui
