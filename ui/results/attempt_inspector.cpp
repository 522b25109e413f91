#include "ui/results/attempt_inspector.h"

#include "core/retry/explain.h"
#include "core/run/summary.h"
#include "ui/models/sent_rendering.h"
#include "ui/results/body_view.h"
#include "ui/results/run_source.h"
#include "ui/results/timing_view.h"
#include "ui/widgets/code_editor.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_table.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QScrollArea>
#include <QStackedWidget>
#include <QStandardItemModel>

namespace redial::ui {

AttemptInspector::AttemptInspector()
    : TabPanel(tr("Parts of the attempt")), m_outcome(new TextLabel), m_bodyPage(new QStackedWidget),
      m_body(new BodyView), m_noBody(makeEmptyNote({})), m_headers(new QStandardItemModel(0, 2, this)),
      m_timing(new TimingView), m_sent(new CodeEditor(tr("Request as sent"))),
      m_reveal(new QCheckBox(tr("Show credentials")))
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
    addPage(
        tr("Sent"),
        wrap(makeColumn({m_sent, wrap(makeRow({m_reveal}), {space::Large, space::Tight, 0, space::Tight})}),
             {0, space::Small, 0, 0}));
    m_outcome->setFont(smallFont(QFont::DemiBold));
    m_outcome->setContentsMargins(0, 0, space::Small, 0);
    addTool(m_outcome);

    connect(m_reveal, &QCheckBox::toggled, this, &AttemptInspector::showSent);
    connect(m_body, &BodyView::failed, this, &AttemptInspector::failed);
}

void AttemptInspector::showAttempt(const Attempt &attempt)
{
    showBody(attempt);
    if (std::exchange(m_details, attempt.details) == attempt.details)
        return;
    m_outcome->setText(u"#%1 · %2"_s.arg(groupedNumber(attempt.number),
                                         attempt.decision ? outcomeLabel(attempt.outcome) : tr("in flight")));
    m_outcome->setTone(toneOf(attempt));
    m_timing->showAttempt(attempt);
    showHeaders();
    showSent();
}

void AttemptInspector::openFind()
{
    showPage(m_bodyPage);
    m_body->openFind();
}

void AttemptInspector::showBody(const Attempt &attempt)
{
    const Hop &hop = *attempt.hop();
    if (hop.response) {
        m_body->showResponse(*hop.response, !attempt.decision);
        m_body->setWarning(hop.failure ? tr("Incomplete: %1.").arg(hop.failure->message) : QString());
        m_bodyPage->setCurrentWidget(m_body);
    } else {
        m_noBody->setText(hop.failure ? tr("No response: %1.").arg(hop.failure->message)
                                      : tr("Waiting for a response…"));
        m_bodyPage->setCurrentWidget(m_noBody);
    }
}

void AttemptInspector::showHeaders()
{
    m_headers->setRowCount(0);
    const auto addRow = [this](const QString &name, const QString &value, const QFont &font) {
        auto *nameItem = new QStandardItem(name);
        nameItem->setFont(font);
        m_headers->appendRow({nameItem, new QStandardItem(value)});
    };
    // The final response first, then the redirects that led to it.
    for (auto hop = m_details->hops.rbegin(); hop != m_details->hops.rend(); ++hop) {
        if (!hop->response)
            continue;
        addRow(hop == m_details->hops.rbegin() ? tr("Status") : tr("Redirected by"),
               describeStatus(hop->response->status), strongFont());
        for (const Header &header : hop->response->headers)
            addRow(excerpt(QString::fromUtf8(header.name)), QString::fromUtf8(header.value), font());
    }
}

void AttemptInspector::showSent()
{
    m_sent->present(renderSent(m_details->hops, m_reveal->isChecked() ? Secrets::Revealed : Secrets::Masked));
}

} // namespace redial::ui
