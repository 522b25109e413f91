#pragma once

#include "core/json/json_spot.h"
#include "ui/models/run_controller.h"
#include "ui/widgets/tab_panel.h"

#include <QMenu>

class QStackedWidget;
class QStandardItemModel;
class QToolButton;

namespace redial::ui {

class BodyView;
class ChecksView;
class CodeEditor;
class TextLabel;
class TimingView;

/// One attempt's body, headers, timing, checks, and request as it was sent, masked as the controller says.
class AttemptInspector : public TabPanel
{
    Q_OBJECT

public:
    explicit AttemptInspector(const RunController &controller);

    /// Cheap to call on every frame.
    void showAttempt(const Attempt &attempt);
    void openFind();

signals:
    void revealWanted(bool revealed);
    void valueMenuOpening(QMenu *menu, const redial::JsonSpot &spot);
    void failed(const QString &message);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    /// All that the tabs depend on, but for a body that grows.
    struct Subject {
        std::shared_ptr<const AttemptDetails> details;
        bool revealed = false;
        bool running = false;

        bool operator==(const Subject &) const = default;
    };

    void showDetails(const Attempt &attempt);
    void showBody(const Attempt &attempt);
    void showHeaders(const QList<Hop> &hops);

    const RunController &m_controller;
    Subject m_subject;
    Secrets m_hidden;
    TextLabel *m_outcome;
    QStackedWidget *m_bodyPage;
    BodyView *m_body;
    TextLabel *m_noBody;
    QStandardItemModel *m_headers;
    QWidget *m_headersPage;
    TimingView *m_timing;
    CodeEditor *m_sent;
    ChecksView *m_checks;
    QToolButton *m_reveal;
};

} // namespace redial::ui
