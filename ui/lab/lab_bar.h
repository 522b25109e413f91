#pragma once

#include "core/base/duration.h"

#include <QUrl>
#include <QWidget>

class QLineEdit;
class QMenu;
class QPushButton;
class QToolButton;

namespace redial::ui {

class TextLabel;
class ToneIcon;

/// Whether the lab is up and where, and the buttons that work it.
class LabBar : public QWidget
{
    Q_OBJECT

public:
    static constexpr Duration ManualOutage = std::chrono::seconds(10);
    enum class State { Stopped, Up, Down };

    explicit LabBar(QMenu *menu);

    void setState(State state, const QUrl &url);
    void setSummary(const QString &summary);

signals:
    /// To start it, or to stop it.
    void toggled();
    void outageWanted();
    void clearWanted();

private:
    ToneIcon *m_icon;
    TextLabel *m_state;
    QLineEdit *m_url;
    QToolButton *m_copy;
    TextLabel *m_summary;
    QPushButton *m_outage;
    QPushButton *m_clear;
    QPushButton *m_toggle;
};

} // namespace redial::ui
