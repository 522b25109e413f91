#pragma once

#include "core/compare/live_trial.h"
#include "ui/charts/stack_chart.h"

#include <QTimer>
#include <QWidget>

class QHBoxLayout;

namespace redial::ui {

class PlayBar;

/// Policies' runs on stacked timelines: in virtual time, or for real.
class PlayoutView : public QWidget, private StackSource
{
    Q_OBJECT

public:
    struct Entry {
        QString title;
        Policy policy;
        /// In virtual time. It has no attempts if the title is not a valid policy.
        Playout playout;
    };

    PlayoutView();
    ~PlayoutView() override;
    Q_DISABLE_COPY_MOVE(PlayoutView)

    /// Ends any real run, which was of what they were before.
    void setEntries(std::vector<Entry> entries, const Trial &trial);
    /// That of a real run, while one is shown.
    const Playout &playoutOf(qsizetype place) const;

    /// Gives the reason if it could not start.
    [[nodiscard]] std::optional<QString> runForReal(Seed seed);
    void stop();
    bool isLive() const { return m_live && m_live->isRunning(); }
    void addTool(QWidget *tool);

signals:
    void picked(qsizetype place);
    /// Each frame of a real run, and whenever else the playouts have changed.
    void refreshed();
    void realRunFinished();

private:
    qsizetype runCount() const override { return std::ssize(m_entries); }
    Heading heading(qsizetype run) const override;
    qsizetype attemptCount(qsizetype run) const override { return std::ssize(playoutOf(run).attempts); }
    Lane attempt(qsizetype run, qsizetype index) const override;
    QString label(qsizetype run, qsizetype index) const override;
    QString tip(qsizetype run, qsizetype index) const override;
    double length() const override;
    std::optional<double> present() const override;
    std::optional<double> recovery() const override;

    void refresh();

    std::vector<Entry> m_entries;
    Trial m_trial;
    std::unique_ptr<LiveTrial> m_live;
    QTimer m_frame;

    StackChart *m_chart;
    PlayBar *m_bar;
    QHBoxLayout *m_tools;
};

} // namespace redial::ui
