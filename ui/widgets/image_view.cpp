#include "ui/widgets/image_view.h"

#include "ui/theme/theme.h"

#include <QPainter>

namespace redial::ui {

ImageView::ImageView(const QString &name)
{
    setAccessibleName(name);
}

void ImageView::setImage(const QImage &image)
{
    m_image = image;
    m_fitted = {};
    update();
}

void ImageView::paintEvent(QPaintEvent * /*event*/)
{
    const QSize room = size().shrunkBy({space::Small, space::Small, space::Small, space::Small});
    QRect target({}, m_image.size().scaled(room.boundedTo(m_image.size()), Qt::KeepAspectRatio));
    target.moveCenter(rect().center());
    // A painter that shrinks by more than half skips pixels. To smooth all of a huge image would hold up the
    // window.
    if (const QSize pixels = (target.size() * devicePixelRatio()).boundedTo(m_image.size());
        m_fitted.size() != pixels && !pixels.isEmpty())
        m_fitted = m_image.scaled((2 * pixels).boundedTo(m_image.size()))
                       .scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    QPainter painter(this);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(target, m_fitted);
}

} // namespace redial::ui
