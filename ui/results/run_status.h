#pragma once

#include "core/run/summary.h"
#include "ui/models/run_controller.h"
#include "ui/widgets/single_click.h"

#include <QWidget>

class QAction;
class QHBoxLayout;
class QPushButton;

namespace redial::ui {

class TextLabel;
class ToneIcon;

/// One sentence on how the run is going or how it ended, with the fix at hand where there is one.
class RunStatus : public QWidget
{
    Q_OBJECT

public:
    RunStatus(const RunController &controller, QAction *retryNow);

    /// Says what was done about the ending, in place of the buttons that offered it.
    void acknowledge(const QString &text);

signals:
    void remedyChosen(redial::Remedy remedy);

private:
    /// Only the detail can quote the request or the server, so only it is masked.
    void showDetail(const QString &text);
    void refresh();
    void showEnding(const RunRecord &record);
    void offer(const QList<Remedy> &remedies);

    const RunController &m_controller;
    ToneIcon *m_icon;
    TextLabel *m_sentence;
    TextLabel *m_detail;
    QPushButton *m_retryNow;
    QHBoxLayout *m_remedies;
    QWidget *m_remedyRow;
    SingleClick m_clicks;
    QString m_unmaskedDetail;
};

} // namespace redial::ui
