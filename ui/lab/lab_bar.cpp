#include "ui/lab/lab_bar.h"

#include "ui/theme/flat_style.h"
#include "ui/widgets/controls.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace redial::ui {

LabBar::LabBar(QMenu *menu)
    : m_icon(new ToneIcon("stopped", Tone::Neutral)), m_state(new TextLabel),
      m_url(makeCodeField(tr("URL of the lab"))), m_copy(makeIconButton("copy", tr("Copy the URL"))),
      m_summary(makeCaption({})), m_outage(new QPushButton(tr("Outage now"))),
      m_clear(new QPushButton(tr("Clear"))), m_toggle(new QPushButton)
{
    m_state->setFont(strongFont());
    m_state->setFixedWidth(m_state->fontMetrics().horizontalAdvance(tr("Listening")) + space::Tight);
    m_url->setReadOnly(true);
    m_url->setFixedWidth(m_url->fontMetrics().horizontalAdvance("http://127.0.0.1:65535")
                         + 2 * space::Medium);
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_outage->setToolTip(tr("Refuse all connections for %1").arg(describeDuration(ManualOutage)));
    m_clear->setToolTip(tr("Forget all calls, keys and jobs"));
    m_toggle->setFont(strongFont());
    m_toggle->setFixedWidth(fontMetrics().horizontalAdvance("OPTIONS") + 3 * space::Large);
    auto *setups = new QPushButton(tr("Set-up"));
    setups->setMenu(menu);
    QHBoxLayout *row =
        makeRow({m_icon, m_state, m_url, m_copy, m_summary, m_outage, m_clear, setups, m_toggle});
    row->setStretchFactor(m_summary, 1);
    row->setContentsMargins(space::Large, space::Small, space::Large, space::Small);
    setLayout(row);

    connect(m_copy, &QToolButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(m_url->text()); });
    connect(m_outage, &QPushButton::clicked, this, &LabBar::outageWanted);
    connect(m_clear, &QPushButton::clicked, this, &LabBar::clearWanted);
    connect(m_toggle, &QPushButton::clicked, this, &LabBar::toggled);
}

void LabBar::setState(State state, const QUrl &url)
{
    const bool isRunning = state != State::Stopped;
    switch (state) {
    case State::Stopped: m_icon->setIcon("stopped", Tone::Neutral); break;
    case State::Up: m_icon->setIcon("succeeded", Tone::Success); break;
    case State::Down: m_icon->setIcon("failed", Tone::Error); break;
    }
    m_state->setText(QStringList{tr("Stopped"), tr("Listening"), tr("Down")}.at(static_cast<int>(state)));
    m_url->setText(url.toString());
    m_url->setEnabled(isRunning);
    m_copy->setEnabled(!url.isEmpty());
    m_outage->setEnabled(state == State::Up);
    m_toggle->setText(isRunning ? tr("Stop") : tr("Start"));
    m_toggle->setToolTip(isRunning ? QString() : tr("Start the lab (Ctrl+Enter)"));
    FlatStyle::setPrimary(*m_toggle, !isRunning);
}

void LabBar::setSummary(const QString &summary)
{
    m_summary->setText(summary);
    m_clear->setEnabled(!summary.isEmpty());
}

} // namespace redial::ui
