#pragma once

#include "ui/batch/batch_model.h"

#include <QWidget>

class QMenu;
class QPushButton;

namespace redial::ui {

class TextLabel;
class ToneIcon;

/// How a batch is going or how it ended, and what can be done about it.
class BatchHeader : public QWidget
{
    Q_OBJECT

public:
    explicit BatchHeader(const BatchModel &model);

    void setTitle(const QString &title) { m_title = title; }
    QMenu &exportMenu() const { return *m_exportMenu; }

signals:
    void cancelRequested();
    void runAgainRequested();
    void runFailedRequested();

protected:
    /// Its lower edge is the progress bar.
    void paintEvent(QPaintEvent *event) override;

private:
    void refresh();
    QString sentence() const;

    const BatchModel &m_model;
    QString m_title;
    ToneIcon *m_icon;
    TextLabel *m_sentence;
    TextLabel *m_detail;
    QPushButton *m_cancel;
    QPushButton *m_runAgain;
    QPushButton *m_runFailed;
    QPushButton *m_export;
    QMenu *m_exportMenu;
};

} // namespace redial::ui
