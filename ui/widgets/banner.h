#pragma once

#include <QWidget>

namespace redial::ui {

class TextLabel;

/// Tells of an error in the page, where a message box would interrupt.
class Banner : public QWidget
{
    Q_OBJECT

public:
    Banner();

    void showMessage(const QString &message);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    TextLabel *m_label;
};

} // namespace redial::ui
