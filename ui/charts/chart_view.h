#pragma once

#include "ui/charts/scale.h"

#include <QChartView>
#include <QVariantAnimation>

#include <optional>

class QCategoryAxis;

namespace redial::ui {

enum class ImageFormat { Png, Svg };

/// A chart that zooms and pans sideways. Qt Charts lays out the axes and the grid; a subclass paints the
/// marks, because a series makes an item of each point and takes a second a frame at 50,000.
class ChartView : public QChartView
{
    Q_OBJECT

public:
    /// Call when the data has changed.
    void refresh();
    /// The same, gliding to the new range.
    void refreshSmoothly();

    void zoomIn() { zoomBy(1.5, 0.5); }
    void zoomOut() { zoomBy(1 / 1.5, 0.5); }
    void fit();
    /// Where the wheel should scroll the page.
    void setZoomable(bool zoomable);

    /// Draws all of it larger, for a projector.
    void setMagnification(double factor);

    const Span &visibleSpan() const { return m_visible; }
    /// What hovering there tells.
    virtual QString tipAt(const QPointF &position) const = 0;

    QByteArray toImage(ImageFormat format);

signals:
    /// The user chose this attempt, or the wait after it.
    void picked(qint64 number);

protected:
    struct Axes {
        QList<Tick> across;
        /// From the bottom of the plot to its top.
        Span vertical;
        QList<Tick> up;
    };

    /// `shortest` is how far it zooms in.
    ChartView(const QString &name, double shortest);

    virtual Span fullSpan() const = 0;
    virtual Axes layOut(const Span &visible, const QSizeF &plotSize) = 0;
    virtual void paintMarks(QPainter &painter) const = 0;
    virtual void clickAt(const QPointF &position) = 0;

    QRectF plot() const;
    Scale xScale() const;
    Scale yScale() const;
    void showGrid(Qt::Orientation axis);

    void drawForeground(QPainter *painter, const QRectF &exposed) override;
    void resizeEvent(QResizeEvent *event) override;
    void showEvent(QShowEvent *event) override;
    void changeEvent(QEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void focusInEvent(QFocusEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;
    bool viewportEvent(QEvent *event) override;

private:
    void zoomBy(double factor, double anchor);
    void panBy(double pixels);
    void setWindow(const Span &window);
    void applyColors();
    void fillView();
    QPointF placeOf(const QSinglePointEvent &event) const;

    QCategoryAxis *m_across;
    QCategoryAxis *m_up;
    double m_shortest;
    bool m_zoomable = true;

    /// Empty: all of the data, however it grows.
    std::optional<Span> m_window;
    Span m_visible;
    Span m_vertical;
    Span m_glideFrom;
    QVariantAnimation m_glide;

    std::optional<QPointF> m_grip;
    bool m_dragged = false;
};

} // namespace redial::ui
