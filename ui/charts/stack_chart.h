#pragma once

#include "ui/charts/chart_view.h"
#include "ui/charts/timeline_source.h"

namespace redial::ui {

/// Runs that started together. Times are seconds from then.
class StackSource
{
public:
    struct Heading {
        QString letter;
        QString title;
        /// Shown once the present has passed the run's last attempt. Empty while the run goes on.
        QString ending;
        Tone tone = Tone::Neutral;
    };

    StackSource() = default;
    virtual ~StackSource() = default;
    Q_DISABLE_COPY_MOVE(StackSource)

    virtual qsizetype runCount() const = 0;
    virtual Heading heading(qsizetype run) const = 0;
    virtual qsizetype attemptCount(qsizetype run) const = 0;
    /// From 0, in order of time.
    virtual Lane attempt(qsizetype run, qsizetype index) const = 0;
    virtual QString label(qsizetype run, qsizetype index) const = 0;
    virtual QString tip(qsizetype run, qsizetype index) const = 0;

    virtual double length() const = 0;
    /// What comes after it is not drawn.
    virtual std::optional<double> present() const = 0;
    /// When the server is back.
    virtual std::optional<double> recovery() const = 0;
};

/// A timeline for each run, one above the other on one axis.
class StackChart : public ChartView
{
    Q_OBJECT

public:
    /// The source must outlive the chart.
    StackChart(const QString &name, const StackSource &source);

    QPointF positionOf(qsizetype run, double time) const;
    QString tipAt(const QPointF &position) const override;

protected:
    Span fullSpan() const override;
    Axes layOut(const Span &visible, const QSizeF &plotSize) override;
    void paintMarks(QPainter &painter) const override;
    /// Picks the run, numbered from 0.
    void clickAt(const QPointF &position) override;
    /// A run's letter picks it too.
    void keyPressEvent(QKeyEvent *event) override;

private:
    /// The first that starts after that time.
    qsizetype attemptAfter(qsizetype run, double time) const;
    std::optional<qsizetype> runAt(const QPointF &position) const;
    double rowHeight() const;
    void paintHeading(QPainter &painter, qsizetype run, bool hasEnded) const;
    void paintAttempts(QPainter &painter, qsizetype run, qsizetype end) const;
    QString labelOf(qsizetype run, qsizetype first, qsizetype end) const;
    void paintMoment(QPainter &painter, double time, const QString &label, Tone tone) const;

    const StackSource &m_source;
};

} // namespace redial::ui
