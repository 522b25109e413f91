#include "ui/theme/icons.h"

#include "ui/theme/colors.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

namespace redial::ui {
namespace {

class TintedIcon : public QIconEngine
{
public:
    explicit TintedIcon(QString name) : m_name(std::move(name)) {}

    QIconEngine *clone() const override { return new TintedIcon(m_name); }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const Colors &c = colors();
        const QColor enabled = mode == QIcon::Normal ? c.muted : c.text;
        paintIcon(*painter, m_name, rect, mode == QIcon::Disabled ? c.border : enabled);
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

private:
    QString m_name;
};

} // namespace

QIcon icon(const QString &name)
{
    return QIcon(new TintedIcon(name));
}

QIcon applicationIcon()
{
    return icon("redial");
}

void paintIcon(QPainter &painter, const QString &name, const QRect &rect, const QColor &color)
{
    QFile file(QStringLiteral(":/icons/%1.svg").arg(name));
    if (file.open(QIODevice::ReadOnly))
        QSvgRenderer(file.readAll().replace("#000", color.name().toLatin1())).render(&painter, rect);
}

} // namespace redial::ui
