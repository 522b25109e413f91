#include "ui/widgets/banner.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/tone_icons.h"
#include "ui/widgets/window_keys.h"

#include <QAccessible>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace redial::ui {

Banner::Banner()
    : m_icon(new ToneIcon("warning", m_tone)), m_label(new TextLabel), m_choices(makeRow({})),
      m_dismiss(makeIconButton("close", tr("Dismiss")))
{
    m_label->setWordWrap(true);
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    connect(m_dismiss, &QToolButton::clicked, this, &QWidget::hide);

    QHBoxLayout *row = makeRow({m_icon, m_label, m_dismiss});
    row->insertLayout(2, m_choices);
    row->setContentsMargins(space::Large, space::Tight, space::Small, space::Tight);
    row->setStretchFactor(m_label, 1);
    setLayout(row);
    hide();
}

void Banner::showMessage(const QString &message)
{
    showMessage(message, Tone::Error, {});
}

void Banner::showMessage(const QString &message, Tone tone, const QList<Choice> &choices)
{
    m_tone = tone;
    m_wasSeen = false;
    m_icon->setIcon(iconNameOf(tone), tone);
    m_label->setTone(tone);
    m_label->setText(message);
    setChoices(choices);
    setAccessibleName(message);
    show();
    update();
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void Banner::paintEvent(QPaintEvent * /*event*/)
{
    m_wasSeen = true;
    QPainter(this).fillRect(rect(), colors().tint(m_tone));
}

void Banner::hideIfSeen()
{
    if (m_wasSeen)
        hide();
}

bool Banner::event(QEvent *event)
{
    return closesOnEscape(*event, [this] { hide(); }) || QWidget::event(event);
}

void Banner::setChoices(const QList<Choice> &choices)
{
    // One of the old buttons may be in the middle of its click.
    while (const std::unique_ptr<QLayoutItem> item{m_choices->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }

    for (const Choice &choice : choices) {
        auto *button = new QPushButton(QString(choice.title).replace(u'&', "&&"), this);
        button->setAccessibleName(choice.title);
        m_choices->addWidget(button);
        button->show();

        connect(button, &QPushButton::clicked, this, [this, run = choice.run] {
            hide();
            if (run)
                run();
        });
    }
}

} // namespace redial::ui
