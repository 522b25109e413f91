#include "ui/learn/sequence_diagram.h"

#include "core/retry/explain.h"
#include "ui/results/run_source.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace redial::ui {
namespace {

constexpr double DiagramWidth = 220;
constexpr double ClientLine = 32;
constexpr double ServerLine = DiagramWidth - 32;
constexpr double HeadHeight = 34;
constexpr double AttemptHeight = 66;
constexpr std::size_t MostDrawn = 32;

void paintMessage(QPainter &painter, double from, double to, double y, const QString &label, const QPen &pen)
{
    const double back = to > from ? -7 : 7;
    painter.setPen(pen);
    painter.drawLine(QPointF(from, y), QPointF(to, y));
    painter.drawText(QRectF(ClientLine, y - 18, ServerLine - ClientLine, 17),
                     Qt::AlignHCenter | Qt::AlignBottom, label);
    painter.setPen(Qt::NoPen);
    painter.setBrush(pen.color());
    painter.drawPolygon(QPolygonF({{to, y}, {to + back, y - 3.5}, {to + back, y + 3.5}}));
}

} // namespace

SequenceDiagram::SequenceDiagram()
{
    setAccessibleName(tr("Sequence diagram"));
    setMagnification(1);
}

void SequenceDiagram::setRun(const QString &client, const QByteArray &method, const Playout &playout)
{
    m_client = client;
    m_method = QString::fromLatin1(method);
    m_count = std::ssize(playout.attempts);
    m_attempts.assign(playout.attempts.begin(),
                      playout.attempts.begin() + std::min<qint64>(m_count, MostDrawn));
    QStringList messages;
    for (const PlayedAttempt &attempt : m_attempts)
        messages.append(attempt.decision ? outcomeLabel(attempt.outcome) : tr("waiting"));
    setAccessibleDescription(messages.join(u", "));
    update();
}

void SequenceDiagram::setMagnification(double factor)
{
    m_magnification = factor;
    setFixedWidth(qRound(DiagramWidth * factor));
}

void SequenceDiagram::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(m_magnification, m_magnification);
    painter.setFont(smallFont(QFont::DemiBold));
    const double bottom = height() / m_magnification - 24;
    for (const auto &[x, name] : {std::pair{ClientLine, m_client}, {ServerLine, tr("Server")}}) {
        painter.setPen(colors().text);
        painter.drawText(QRectF(x - 32, 8, 64, 20), Qt::AlignCenter, name);
        painter.setPen(QPen(colors().border, 2));
        painter.drawLine(QPointF(x, HeadHeight), QPointF(x, bottom));
    }
    painter.setFont(smallFont());
    const auto fitting =
        std::min(m_attempts.size(),
                 static_cast<std::size_t>(std::max((bottom - HeadHeight + 16) / AttemptHeight, 0.0)));
    for (std::size_t index = 0; index < fitting; ++index)
        paintAttempt(painter, index, HeadHeight + static_cast<double>(index) * AttemptHeight);
    if (const qint64 rest = m_count - static_cast<qint64>(fitting); rest > 0) {
        painter.setPen(colors().muted);
        painter.drawText(QRectF(0, bottom, DiagramWidth, 20), Qt::AlignCenter,
                         tr("and %1 more").arg(groupedNumber(rest)));
    }
}

void SequenceDiagram::paintAttempt(QPainter &painter, std::size_t index, double top) const
{
    const PlayedAttempt &played = m_attempts[index];
    const QString request = u"#%1 %2"_s.arg(QString::number(index + 1), m_method);
    paintMessage(painter, ClientLine, ServerLine, top + 20,
                 played.openedConnection ? tr("%1, new connection").arg(request) : request,
                 QPen(colors().text, 1.2));
    if (!played.decision)
        return;
    const Attempt attempt{.outcome = played.outcome, .decision = played.decision};
    // An answer that never came stops short.
    const bool isLost = played.outcome.failure != FailureKind::None;
    paintMessage(painter, ServerLine, isLost ? DiagramWidth / 2 - 20 : ClientLine, top + 42,
                 outcomeLabel(played.outcome), QPen(colors().of(toneOf(attempt)), 1.2, Qt::DashLine));
    if (const std::optional<Duration> wait = attempt.wait()) {
        painter.setPen(colors().muted);
        painter.drawText(QRectF(ClientLine + 6, top + 46, DiagramWidth, 16), Qt::AlignVCenter,
                         tr("waits %1").arg(describeDuration(*wait)));
    }
}

} // namespace redial::ui
