#pragma once

#include "core/run/attempt.h"
#include "ui/widgets/tab_panel.h"

class QCheckBox;
class QStackedWidget;
class QStandardItemModel;

namespace redial::ui {

class BodyView;
class CodeEditor;
class TextLabel;
class TimingView;

/// One attempt's body, headers, timing, and request as it was sent.
class AttemptInspector : public TabPanel
{
    Q_OBJECT

public:
    AttemptInspector();

    /// Cheap to call on every frame.
    void showAttempt(const Attempt &attempt);
    void openFind();

signals:
    void failed(const QString &message);

private:
    void showBody(const Attempt &attempt);
    void showHeaders();
    void showSent();

    std::shared_ptr<const AttemptDetails> m_details;
    TextLabel *m_outcome;
    QStackedWidget *m_bodyPage;
    BodyView *m_body;
    TextLabel *m_noBody;
    QStandardItemModel *m_headers;
    QWidget *m_headersPage;
    TimingView *m_timing;
    CodeEditor *m_sent;
    QCheckBox *m_reveal;
};

} // namespace redial::ui
