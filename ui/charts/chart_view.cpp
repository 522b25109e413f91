#include "ui/charts/chart_view.h"

#include "ui/theme/theme.h"
#include "ui/theme/tooltip.h"

#include <QApplication>
#include <QBuffer>
#include <QCategoryAxis>
#include <QGraphicsLayout>
#include <QSvgGenerator>

#include <cmath>

namespace redial::ui {
namespace {

/// The axis always runs from 0 to 1, and gets its ticks as fractions: unlike a value axis, it can then
/// label each with a unit.
QCategoryAxis *addAxis(QChart &chart, Qt::Alignment side)
{
    auto *axis = new QCategoryAxis;
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    axis->setRange(0, 1);
    axis->setLineVisible(false);
    axis->setGridLineVisible(false);
    axis->setTruncateLabels(false);
    axis->setLabelsFont(smallFont());
    chart.addAxis(axis, side);
    return axis;
}

void setTicks(QCategoryAxis &axis, const QList<Tick> &ticks, const Span &span)
{
    QList<Tick> wanted;
    for (const Tick &tick : ticks)
        wanted.append({span.fractionAt(tick.value), tick.label});
    std::ranges::sort(wanted, {}, &Tick::value);
    QList<Tick> shown;
    for (const QString &label : axis.categoriesLabels())
        shown.append({axis.endValue(label), label});
    if (wanted == shown)
        return;

    for (const Tick &tick : std::as_const(shown))
        axis.remove(tick.label);
    axis.setStartValue(-1);
    for (const Tick &tick : std::as_const(wanted))
        axis.append(tick.label, tick.value);
}

} // namespace

ChartView::ChartView(const QString &name, double shortest)
    : m_across(addAxis(*chart(), Qt::AlignBottom)), m_up(addAxis(*chart(), Qt::AlignLeft)),
      m_shortest(shortest)
{
    setAccessibleName(name);
    setFrameShape(QFrame::NoFrame);
    setRenderHint(QPainter::Antialiasing);
    setViewportUpdateMode(FullViewportUpdate);
    scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
    viewport()->setMouseTracking(true);
    chart()->legend()->hide();
    chart()->setBackgroundVisible(false);
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->setMargins({space::Small, space::Large + space::Medium, space::Large, space::Tight});
    applyColors();

    m_glide.setStartValue(0.0);
    m_glide.setEndValue(1.0);
    m_glide.setDuration(220);
    m_glide.setEasingCurve(QEasingCurve::OutCubic);
    connect(&m_glide, &QVariantAnimation::valueChanged, this, &ChartView::refresh);
}

void ChartView::refresh()
{
    if (!isVisible())
        return;
    m_visible = m_window ? *m_window : fullSpan();
    if (m_glide.state() == QAbstractAnimation::Running) {
        const double progress = m_glide.currentValue().toDouble();
        m_visible = {std::lerp(m_glideFrom.from, m_visible.from, progress),
                     std::lerp(m_glideFrom.to, m_visible.to, progress)};
    }
    const Axes axes = layOut(m_visible, plot().size());
    m_vertical = axes.vertical;
    setTicks(*m_across, axes.across, m_visible);
    setTicks(*m_up, axes.up, m_vertical);
    chart()->layout()->activate();
    viewport()->update();
}

void ChartView::refreshSmoothly()
{
    if (isVisible() && !m_window) {
        m_glideFrom = m_visible;
        m_glide.stop();
        m_glide.start();
    }
    refresh();
}

void ChartView::fit()
{
    m_window.reset();
    m_glide.stop();
    refresh();
}

void ChartView::setZoomable(bool zoomable)
{
    m_zoomable = zoomable;
    setFocusPolicy(zoomable ? Qt::StrongFocus : Qt::NoFocus);
}

QByteArray ChartView::toImage(ImageFormat format)
{
    QBuffer buffer;
    const auto paintOn = [this](QPaintDevice &device) {
        QPainter painter(&device);
        painter.setRenderHints(renderHints());
        render(&painter, viewport()->rect(), viewport()->rect());
    };
    if (format == ImageFormat::Svg) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(logicalDpiX());
        svg.setSize(viewport()->size());
        svg.setViewBox(viewport()->rect());
        svg.setTitle(accessibleName());
        svg.setDescription(accessibleDescription());
        paintOn(svg);
    } else {
        QPixmap image(viewport()->size() * 2);
        image.setDevicePixelRatio(2);
        image.fill(colors().surface);
        paintOn(image);
        image.save(&buffer, "PNG");
    }
    return buffer.data();
}

QRectF ChartView::plot() const
{
    const QRectF area = chart()->plotArea();
    return area.isValid() ? area : QRectF(rect());
}

Scale ChartView::xScale() const
{
    return {m_visible, {plot().left(), plot().right()}};
}

Scale ChartView::yScale() const
{
    return {m_vertical, {plot().bottom(), plot().top()}};
}

void ChartView::showGrid(Qt::Orientation axis)
{
    (axis == Qt::Horizontal ? m_across : m_up)->setGridLineVisible(true);
}

void ChartView::drawForeground(QPainter *painter, const QRectF & /*exposed*/)
{
    // A category axis always rules its two ends, where they would pass for ticks.
    painter->setPen(QPen(colors().surface, 2));
    if (m_across->isGridLineVisible())
        painter->drawLines(
            {QLineF(plot().topLeft(), plot().bottomLeft()), QLineF(plot().topRight(), plot().bottomRight())});
    else
        painter->drawLine(plot().topLeft(), plot().topRight());

    painter->save();
    painter->setClipRect(QRectF(plot().left() - 1, 0, width(), plot().bottom() + space::Tight));
    painter->setFont(smallFont());
    paintMarks(*painter);
    painter->restore();

    const bool onScreen = painter->device() == viewport();
    if (onScreen && hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter->setPen(QPen(colors().accent, 1.5));
        painter->drawRoundedRect(sceneRect().adjusted(2, 2, -2, -2), 4, 4);
    }
}

void ChartView::focusInEvent(QFocusEvent *event)
{
    QChartView::focusInEvent(event);
    viewport()->update();
}

void ChartView::focusOutEvent(QFocusEvent *event)
{
    QChartView::focusOutEvent(event);
    viewport()->update();
}

void ChartView::resizeEvent(QResizeEvent *event)
{
    QChartView::resizeEvent(event);
    fillView();
}

void ChartView::setMagnification(double factor)
{
    setTransform(QTransform::fromScale(factor, factor));
    fillView();
}

void ChartView::fillView()
{
    chart()->resize(QSizeF(size()) / transform().m11());
    setSceneRect(chart()->geometry());
    refresh();
}

QPointF ChartView::placeOf(const QSinglePointEvent &event) const
{
    return event.position() / transform().m11();
}

void ChartView::showEvent(QShowEvent *event)
{
    QChartView::showEvent(event);
    chart()->layout()->activate();
    refresh();
}

void ChartView::changeEvent(QEvent *event)
{
    QChartView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        applyColors();
}

void ChartView::wheelEvent(QWheelEvent *event)
{
    const QPoint turn = event->angleDelta();
    event->setAccepted(m_zoomable);
    if (std::abs(turn.x()) > std::abs(turn.y()) || event->modifiers().testFlag(Qt::ShiftModifier))
        panBy(-(turn.x() + turn.y()) / 2.0);
    else
        zoomBy(std::pow(1.25, turn.y() / 120.0), xScale().pixels.fractionAt(placeOf(*event).x()));
}

void ChartView::mousePressEvent(QMouseEvent *event)
{
    m_dragged = false;
    if (event->button() == Qt::LeftButton)
        m_grip = placeOf(*event);
}

void ChartView::mouseMoveEvent(QMouseEvent *event)
{
    if (!m_grip) {
        showPlainToolTip(event->globalPosition().toPoint(), tipAt(placeOf(*event)), viewport());
        return;
    }
    const double moved = placeOf(*event).x() - m_grip->x();
    m_dragged |= std::abs(moved) >= QApplication::startDragDistance();
    if (m_dragged) {
        m_grip = placeOf(*event);
        panBy(-moved);
    }
}

void ChartView::mouseReleaseEvent(QMouseEvent *event)
{
    if (std::exchange(m_grip, std::nullopt) && !m_dragged)
        clickAt(placeOf(*event));
}

void ChartView::mouseDoubleClickEvent(QMouseEvent * /*event*/)
{
    fit();
}

void ChartView::keyPressEvent(QKeyEvent *event)
{
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoomIn(); break;
    case Qt::Key_Minus: zoomOut(); break;
    case Qt::Key_0: fit(); break;
    case Qt::Key_Left: panBy(-plot().width() / 8); break;
    case Qt::Key_Right: panBy(plot().width() / 8); break;
    default: event->ignore();
    }
}

bool ChartView::viewportEvent(QEvent *event)
{
    // Tips follow the mouse at once. The scene has none, and would hide ours.
    return event->type() == QEvent::ToolTip || QChartView::viewportEvent(event);
}

void ChartView::zoomBy(double factor, double anchor)
{
    setWindow(m_visible.zoomed(factor, std::clamp(anchor, 0.0, 1.0), m_shortest));
}

void ChartView::panBy(double pixels)
{
    const double shift = pixels / plot().width() * m_visible.length();
    setWindow({m_visible.from + shift, m_visible.to + shift});
}

void ChartView::setWindow(const Span &window)
{
    if (!m_zoomable)
        return;
    const Span full = fullSpan();
    const Span kept = window.keptWithin(full);
    m_window = kept.length() < full.length() * 0.999 ? std::optional(kept) : std::nullopt;
    m_glide.stop();
    refresh();
}

void ChartView::applyColors()
{
    setBackgroundBrush(colors().surface);
    for (QCategoryAxis *axis : {m_across, m_up}) {
        axis->setLabelsColor(colors().muted);
        axis->setGridLineColor(colors().hover);
    }
}

} // namespace redial::ui
