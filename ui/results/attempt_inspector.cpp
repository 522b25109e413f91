#include "ui/results/attempt_inspector.h"

#include "core/retry/explain.h"
#include "core/run/summary.h"
#include "ui/models/attempt_masking.h"
#include "ui/models/sent_rendering.h"
#include "ui/results/body_view.h"
#include "ui/results/checks_view.h"
#include "ui/results/run_source.h"
#include "ui/results/timing_view.h"
#include "ui/widgets/code_editor.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_table.h"

#include <QHeaderView>
#include <QScrollArea>
#include <QStackedWidget>
#include <QStandardItemModel>
#include <QToolButton>

namespace redial::ui {

AttemptInspector::AttemptInspector(const RunController &controller)
    : TabPanel(tr("Parts of the attempt")), m_controller(controller), m_outcome(new TextLabel),
      m_bodyPage(new QStackedWidget), m_body(new BodyView), m_noBody(makeEmptyNote({})),
      m_headers(new QStandardItemModel(0, 2, this)), m_timing(new TimingView),
      m_sent(new CodeEditor(tr("Request as sent"))), m_checks(new ChecksView),
      m_reveal(makeIconButton("eye", tr("Reveal")))
{
    m_bodyPage->addWidget(m_body);
    m_bodyPage->addWidget(m_noBody);
    auto *headers = new FlatTable(tr("Response headers"), m_headers);
    headers->horizontalHeader()->hide();
    headers->horizontalHeader()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    m_headersPage = wrap(makeColumn({headers}), {space::Small, space::Tight, 0, 0});

    addPage(tr("Body"), m_bodyPage);
    addPage(tr("Headers"), m_headersPage);
    addPage(tr("Timing"), makeScrollable(m_timing));
    addPage(tr("Sent"), wrap(makeColumn({m_sent}), {0, space::Small, 0, 0}));
    addPage(tr("Checks"), m_checks);
    m_reveal->setCheckable(true);

    m_reveal->setToolTip(tr("Reveal this run's secrets"));
    m_outcome->setFont(smallFont(QFont::DemiBold));
    m_outcome->setContentsMargins(0, 0, space::Small, 0);
    addTool(m_outcome);
    addTool(m_reveal);

    connect(m_reveal, &QToolButton::clicked, this, &AttemptInspector::revealWanted);
    connect(m_body, &BodyView::valueMenuOpening, this, &AttemptInspector::valueMenuOpening);
    connect(m_body, &BodyView::failed, this, &AttemptInspector::failed);
}

void AttemptInspector::resizeEvent(QResizeEvent *event)
{
    // Only beside the table is it this narrow, and the table says the same.
    m_outcome->setVisible(width() > fontMetrics().averageCharWidth() * 66);
    TabPanel::resizeEvent(event);
}

void AttemptInspector::showAttempt(const Attempt &attempt)
{
    const Subject subject{attempt.details, m_controller.isRevealed(), m_controller.isRunning()};
    if (std::exchange(m_subject, subject) != subject) {
        m_hidden = m_controller.hidden();
        if (!subject.revealed)
            m_hidden.add(secretsInAttempt(attempt));
        m_reveal->setChecked(subject.revealed);
        m_reveal->setVisible(subject.revealed || !m_hidden.isEmpty());
        m_body->setSecrets(m_hidden);
        showDetails(subject.revealed ? attempt : maskedButForBodies(attempt, m_hidden));
    }
    showBody(attempt);
}

void AttemptInspector::showDetails(const Attempt &attempt)
{
    m_outcome->setText(u"#%1 · %2"_s.arg(groupedNumber(attempt.number),
                                         attempt.decision ? outcomeLabel(attempt.outcome) : tr("in flight")));
    m_outcome->setTone(toneOf(attempt));
    m_timing->showAttempt(attempt);
    showHeaders(attempt.details->hops);
    m_sent->present(renderSent(attempt.details->hops, m_hidden));
    m_checks->showAttempt(attempt);
    setRemark(m_checks, ChecksView::remarkOn(attempt.details->checks));
}

void AttemptInspector::openFind()
{
    showPage(m_bodyPage);
    m_body->openFind();
}

void AttemptInspector::showBody(const Attempt &attempt)
{
    const Hop &hop = *attempt.hop();
    const QString problem = hop.failure ? m_hidden.masked(hop.failure->message) : QString();
    if (hop.response) {
        const BodyState ended = hop.failure ? BodyState::Cut : BodyState::Whole;
        m_body->showResponse(*hop.response, attempt.decision ? ended : BodyState::Arriving);
        m_body->setWarning(hop.failure ? tr("Incomplete: %1.").arg(problem) : QString());
        m_bodyPage->setCurrentWidget(m_body);
    } else {
        m_noBody->setText(hop.failure ? tr("No response: %1.").arg(problem) : tr("Waiting for a response…"));
        m_bodyPage->setCurrentWidget(m_noBody);
    }
}

void AttemptInspector::showHeaders(const QList<Hop> &hops)
{
    m_headers->setRowCount(0);
    const auto addRow = [this](const QString &name, const QString &value, const QFont &font) {
        auto *nameItem = new QStandardItem(name);
        nameItem->setFont(font);
        m_headers->appendRow({nameItem, new QStandardItem(value)});
    };
    // The final response first, then those that led to it.
    for (auto hop = hops.rbegin(); hop != hops.rend(); ++hop) {
        if (!hop->response)
            continue;
        const QString earlier = hop->asksForToken() ? tr("Token request") : tr("Before that");
        addRow(hop == hops.rbegin() ? tr("Status") : earlier, describeStatus(hop->response->status),
               strongFont());
        for (const Header &header : hop->response->headers)
            addRow(excerpt(QString::fromUtf8(header.name)), QString::fromUtf8(header.value), font());
    }
}

} // namespace redial::ui
