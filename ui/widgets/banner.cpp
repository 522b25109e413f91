#include "ui/widgets/banner.h"

#include "ui/widgets/controls.h"

#include <QAccessible>
#include <QPainter>
#include <QToolButton>

namespace redial::ui {

Banner::Banner() : m_label(new TextLabel({}, Tone::Error))
{
    m_label->setWordWrap(true);
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QToolButton *dismiss = makeIconButton("close", tr("Dismiss"));
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);

    QHBoxLayout *row = makeRow({new ToneIcon("warning", Tone::Error), m_label, dismiss});
    row->setContentsMargins(space::Large, space::Tight, space::Small, space::Tight);
    row->setStretchFactor(m_label, 1);
    setLayout(row);
    hide();
}

void Banner::showMessage(const QString &message)
{
    m_label->setText(message);
    setAccessibleName(message);
    show();
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void Banner::paintEvent(QPaintEvent * /*event*/)
{
    QPainter(this).fillRect(rect(), colors().tint(Tone::Error));
}

} // namespace redial::ui
