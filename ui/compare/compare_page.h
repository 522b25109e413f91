#pragma once

#include "ui/compare/contest.h"

#include <QWidget>

class QMenu;
class QSettings;

namespace redial::ui {

class Banner;
class CompareCharts;
class ContenderPanel;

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
    /// Chooses it, and adds it first unless it is there.
    void showPolicy(const QString &text);

signals:
    void useWanted(const QString &policy);

private:
    Contest m_contest;
    Banner *m_banner;
    ContenderPanel *m_panel = nullptr;
    CompareCharts *m_charts = nullptr;
};

} // namespace redial::ui
