#include "ui/audit/audit_view.h"

#include "core/audit/call_text.h"
#include "core/lab/request_reader.h"
#include "ui/audit/findings_view.h"
#include "ui/charts/timeline_chart.h"
#include "ui/widgets/code_editor.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_table.h"
#include "ui/widgets/tab_panel.h"

#include <QHeaderView>
#include <QPushButton>
#include <QScopedValueRollback>

namespace redial::ui {
namespace {

QString headlineOf(const Call &call, bool hasUpstream)
{
    QStringList facts{excerpt(titleOf(call), 48), counted(call.attemptCount, u"attempt")};
    if (isWrite(call.method))
        facts.append(hasUpstream ? AuditView::tr("%1 sent to the server").arg(call.forwardedWrites)
                                 : counted(call.effects, u"effect"));
    return facts.join(u"  ·  ");
}

QByteArray requestWithPolicyOf(const AuditedCall &audited)
{
    return u"### The policy of %1\n# Inferred by the lab: %2\n# @retry %3\n# @lab 503\nGET {{lab}}/\n"_s
        .arg(excerpt(titleOf(audited.call), 40), audited.backoff.description, audited.backoff.policy)
        .toUtf8();
}

QByteArray requestTextOf(const Call &call)
{
    QString text = QString::fromLatin1(call.method) + u' ' + shownTarget(call) + u'\n';
    for (const Header &header : shownHeaders(call))
        text += QString::fromUtf8(header.name + ": " + header.value + '\n');
    return withoutControlCodes(text).toUtf8();
}

} // namespace

AuditView::AuditView()
    : QSplitter(Qt::Vertical), m_model(new CallModel(this)), m_title(new TextLabel),
      m_backoff(makeCaption({})), m_openPolicy(new QPushButton(tr("Open as a policy"))),
      m_chart(new TimelineChart(m_source, tr("Timeline of the call"))),
      m_table(new FlatTable(tr("Calls"), m_model)), m_details(new TabPanel(tr("Findings and request"))),
      m_findings(new FindingsView), m_findingsPage(makeScrollable(m_findings)),
      m_request(new CodeEditor(tr("First request of the call")))
{
    m_title->setFont(strongFont());
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_backoff->setAccessibleName(tr("Inferred backoff"));
    m_backoff->setWordWrap(true);
    m_request->setReadOnly(true);
    m_details->addPage(tr("Findings"), m_findingsPage);
    m_details->addPage(tr("Request"), m_request);
    QHBoxLayout *heading = makeRow({wrap(makeColumn({m_title, m_backoff}, 2)), m_openPolicy});
    heading->setStretch(0, 1);
    QVBoxLayout *top =
        makeColumn({wrap(heading, {space::Large, space::Small, space::Large, space::Tight}), m_chart});
    top->setStretchFactor(m_chart, 1);

    QSplitter *bottom = makeSplitter(Qt::Horizontal, makeTable(), m_details, {340, 300});
    setChildrenCollapsible(false);
    addWidget(wrap(top));
    addWidget(bottom);
    setSizes({310, 280});

    m_frame.setInterval(std::chrono::milliseconds(40));
    connect(&m_frame, &QTimer::timeout, m_chart, &TimelineChart::refresh);
    connect(m_findings, &FindingsView::callWanted, this, &AuditView::pick);
    connect(m_openPolicy, &QPushButton::clicked, this,
            [this] { emit requestWanted(requestWithPolicyOf(*m_shown)); });
}

AuditView::~AuditView()
{
    // It reads the source, which as a member would go before it.
    delete m_chart;
}

void AuditView::setAudit(const std::shared_ptr<const Audit> &audit)
{
    {
        const QScopedValueRollback selecting(m_isSelecting, true);
        m_model->setAudit(audit);
    }
    m_details->setRemark(m_findingsPage,
                         audit->findings().isEmpty() ? QString() : QString::number(audit->findings().size()));
    showCall();
}

QWidget *AuditView::makeTable()
{
    QHeaderView &header = *m_table->horizontalHeader();
    header.setFixedHeight(fontMetrics().height() + space::Large + 3);
    header.setStretchLastSection(false);
    header.setSectionResizeMode(CallModel::Request, QHeaderView::Stretch);
    for (const auto &[column, widest] : {std::pair{CallModel::Result, "truncate"},
                                         {CallModel::Attempts, "Tries"},
                                         {CallModel::Writes, "Sent on"}})
        header.resizeSection(column,
                             fontMetrics().horizontalAdvance(QString::fromLatin1(widest)) + space::Large);
    m_table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex &current) {
                // To pick the latest is to follow again.
                if (!m_isSelecting && current.isValid())
                    pick(current.row() == 0 ? CallId::None : m_model->callAt(current.row())->call.id);
            });
    return m_table;
}

void AuditView::pick(CallId call)
{
    m_picked = call;
    showCall();
}

void AuditView::showCall()
{
    const Audit &audit = m_model->audit();
    // A lab that starts again numbers its calls afresh.
    if (m_model->rowOf(m_picked) < 0)
        m_picked = CallId::None;
    const int row = std::max(m_model->rowOf(m_picked), 0);
    const std::shared_ptr<const AuditedCall> before = std::exchange(m_shown, m_model->callAt(row));
    m_source.setCall(m_shown, audit.origin());
    m_findings->present(audit, m_shown.get());
    m_source.now() ? m_frame.start() : m_frame.stop();
    if (!m_shown)
        return;
    if (m_table->currentIndex().row() != row) {
        const QScopedValueRollback selecting(m_isSelecting, true);
        m_table->setCurrentIndex(m_model->index(row, 0));
    }
    const Call &call = m_shown->call;
    m_title->setText(headlineOf(call, audit.hasUpstream()));
    m_backoff->setText(tr("Backoff: %1").arg(m_shown->backoff.description)
                       + (call.attemptCount > call.attempts.size()
                              ? tr(". The first %1 are drawn.").arg(counted(Call::MostKept, u"attempt"))
                              : QString()));
    m_openPolicy->setEnabled(!m_shown->backoff.policy.isEmpty());
    m_openPolicy->setToolTip(m_shown->backoff.policy);
    if (before && before->call.id == call.id)
        return m_chart->refreshSmoothly();
    m_request->present(requestTextOf(call));
    m_chart->fit();
}

} // namespace redial::ui
