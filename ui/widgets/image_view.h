#pragma once

#include <QWidget>

namespace redial::ui {

/// A picture, centred, and shrunk if it does not fit.
class ImageView : public QWidget
{
    Q_OBJECT

public:
    explicit ImageView(const QString &name);

    void setImage(const QImage &image);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QImage m_image;
    QImage m_fitted;
};

} // namespace redial::ui
