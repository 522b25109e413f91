#pragma once

#include <QTimer>
#include <QWidget>

#include <optional>

class QLineEdit;

namespace redial::ui {

class TextLabel;

/// Takes a JSONPath for the response's body, and says what came of it. Hidden until it is opened.
class FilterBar : public QWidget
{
    Q_OBJECT

public:
    FilterBar();

    void open();
    /// As it stood at the last pause in typing. Empty while the bar is closed.
    const QString &path() const { return m_path; }
    void showOutcome(std::optional<qint64> matches, const QString &problem);

signals:
    void pathChanged();
    void closed();

protected:
    bool event(QEvent *event) override;

private:
    void apply();
    void dismiss();

    QLineEdit *m_field;
    TextLabel *m_count;
    TextLabel *m_problem;
    QTimer m_pause;
    QString m_path;
};

} // namespace redial::ui
