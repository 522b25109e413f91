#pragma once

#include "core/run/attempt.h"

#include <QWidget>

namespace redial::ui {

/// A waterfall of an attempt's phases, hop by hop.
class TimingView : public QWidget
{
    Q_OBJECT

public:
    TimingView();

    void showAttempt(const Attempt &attempt);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    struct Row {
        QString title;
        /// Empty for a heading.
        std::optional<Duration> length;
        Duration start{};
    };

    int rowHeight() const;

    QList<Row> m_rows;
    Duration m_total{};
};

} // namespace redial::ui
