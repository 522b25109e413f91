#pragma once

#include <QWidget>

class QToolButton;
class QVBoxLayout;

namespace redial::ui {

class StepRow;
class TextLabel;

/// A fault script as a row of controls for each step. An edit rewrites only its own step.
class StepEditor : public QWidget
{
    Q_OBJECT

public:
    static constexpr qsizetype MostRows = 30;

    StepEditor();

    void setScript(const QString &script);

signals:
    /// By the user, and not by setScript().
    void edited(const QString &script);

private:
    void showRows();
    void addRow();
    void change(const std::function<void()> &edit);

    QStringList m_steps;
    QList<StepRow *> m_rows;
    QVBoxLayout *m_list;
    TextLabel *m_note;
    QToolButton *m_add;
};

} // namespace redial::ui
