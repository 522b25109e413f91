#pragma once

#include "ui/compare/contest.h"

#include <QWidget>

class QMenu;
class QSettings;

namespace redial::ui {

class Banner;
class CompareCharts;
class ContenderPanel;
class TrialBar;

/// Two to six policies side by side.
class ComparePage : public QWidget
{
    Q_OBJECT

public:
    /// The policies are kept in the settings.
    explicit ComparePage(QSettings &settings);
    ~ComparePage() override;
    Q_DISABLE_COPY_MOVE(ComparePage)

    const Contest &contest() const { return m_contest; }
    QMenu *exportMenu() const;
    /// Chooses it, and adds it first unless it is there. All are then played with that method.
    void showPolicy(const QString &text, const QString &method);

signals:
    void useWanted(const QString &policy);

private:
    Contest m_contest;
    TrialBar *m_bar;
    Banner *m_banner;
    ContenderPanel *m_panel = nullptr;
    CompareCharts *m_charts = nullptr;
};

} // namespace redial::ui
