#pragma once

#include "ui/audit/call_model.h"
#include "ui/audit/call_timeline.h"

#include <QSplitter>
#include <QTimer>

class QPushButton;

namespace redial::ui {

class CodeEditor;
class FindingsView;
class FlatTable;
class TabPanel;
class TextLabel;
class TimelineChart;

/// What a lab has seen: its calls and findings, and one call on the timeline. That is the latest until the
/// user picks another.
class AuditView : public QSplitter
{
    Q_OBJECT

public:
    AuditView();
    ~AuditView() override;
    Q_DISABLE_COPY_MOVE(AuditView)

    void setAudit(const std::shared_ptr<const Audit> &audit);
    void pick(CallId call);

signals:
    /// The text of a request that has the call's backoff as its policy.
    void requestWanted(const QByteArray &text);

private:
    QWidget *makeTable();

    void showCall();

    CallModel *m_model;
    CallTimeline m_source;
    std::shared_ptr<const AuditedCall> m_shown;
    CallId m_picked = CallId::None;
    bool m_isSelecting = false;
    /// Moves the present along while an attempt is in flight.
    QTimer m_frame;

    TextLabel *m_title;
    TextLabel *m_backoff;
    QPushButton *m_openPolicy;
    TimelineChart *m_chart;
    FlatTable *m_table;
    TabPanel *m_details;
    FindingsView *m_findings;
    QWidget *m_findingsPage;
    CodeEditor *m_request;
};

} // namespace redial::ui
