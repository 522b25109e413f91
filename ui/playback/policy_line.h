#pragma once

#include <QWidget>

class QLineEdit;

namespace redial::ui {

/// A policy's letter, with its series' mark, beside its text.
class PolicyLine : public QWidget
{
    Q_OBJECT

public:
    explicit PolicyLine(qsizetype place);

    QString text() const;
    /// Leaves what is typed alone if it differs only by the spaces around it.
    void setText(const QString &text);
    QLineEdit &field() const { return *m_field; }

signals:
    void edited();

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    qsizetype m_place;
    QLineEdit *m_field;
};

} // namespace redial::ui
