#include "ui/results/timing_view.h"

#include "core/run/hop_summary.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace redial::ui {
namespace {

QString describeConnection(const Hop &hop)
{
    if (hop.peer.isEmpty())
        return TimingView::tr("No connection");
    const QString connection = hop.reusedConnection ? TimingView::tr("Reused connection to %1")
                                                    : TimingView::tr("New connection to %1");
    const QString peer = hop.proxy.isEmpty() ? hop.peer : TimingView::tr("the proxy %1").arg(hop.proxy);
    return connection.arg(peer) + (hop.response ? u", %1"_s.arg(hop.protocol()) : QString());
}

} // namespace

TimingView::TimingView()
{
    setAccessibleName(tr("Timing"));
}

void TimingView::showAttempt(const Attempt &attempt)
{
    m_rows.clear();
    m_total = {};
    QStringList spoken;
    const auto addPhase = [&](const QString &title, Duration length) {
        m_rows.append({title, length, std::exchange(m_total, m_total + length)});
        spoken.append(u"%1 %2"_s.arg(title, describeDuration(length)));
    };
    const QList<Hop> &hops = attempt.details->hops;
    for (const Hop &hop : hops) {
        if (!hop.response && !hop.failure)
            break;
        if (hops.size() > 1)
            m_rows.append({describeHop(hop)});
        m_rows.append({describeConnection(hop)});
        spoken.append(m_rows.last().title);
        addPhase(tr("Setup"), hop.phases.setup);
        if (!hop.reusedConnection) {
            addPhase(tr("DNS"), hop.phases.dns);
            addPhase(tr("Connect"), hop.phases.connect);
            if (hop.phases.tls > Duration::zero())
                addPhase(tr("TLS"), hop.phases.tls);
        }
        addPhase(tr("Waiting"), hop.phases.waiting);
        addPhase(tr("Download"), hop.phases.download);
    }
    if (attempt.details->heldBack > Duration::zero())
        m_rows.append(
            {tr("Redirects held back %1 for Retry-After").arg(describeDuration(attempt.details->heldBack))});
    if (const Duration time = attempt.details->authenticating; time >= std::chrono::milliseconds(1))
        m_rows.append({tr("Getting credentials took %1 in all").arg(describeDuration(time))});
    if (m_rows.isEmpty())
        m_rows.append({tr("The phases appear when the response begins.")});

    setAccessibleDescription(spoken.join(u", "));
    setMinimumHeight(static_cast<int>(m_rows.size()) * rowHeight() + space::Large);
    update();
}

void TimingView::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const int column = fontMetrics().horizontalAdvance("Download") + space::Large;
    QRect line(space::Large, space::Small, width() - 2 * space::Large, rowHeight());
    for (const Row &row : std::as_const(m_rows)) {
        painter.setPen(row.length ? colors().muted : colors().text);
        painter.drawText(line, Qt::AlignVCenter,
                         fontMetrics().elidedText(row.title, Qt::ElideMiddle, line.width()));
        if (row.length) {
            painter.setPen(colors().text);
            painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, describeDuration(*row.length));
            const double perSecond = (line.width() - 2 * column) / std::max(toSeconds(m_total), 1e-6);
            painter.setPen(Qt::NoPen);
            painter.setBrush(colors().accent);
            painter.drawRoundedRect(QRectF(line.left() + column + toSeconds(row.start) * perSecond,
                                           line.center().y() - 3,
                                           std::max(toSeconds(*row.length) * perSecond, 2.0), 8),
                                    2, 2);
        }
        line.translate(0, rowHeight());
    }
}

int TimingView::rowHeight() const
{
    return fontMetrics().height() + space::Small;
}

} // namespace redial::ui
