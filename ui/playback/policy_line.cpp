#include "ui/playback/policy_line.h"

#include "core/compare/figure_text.h"
#include "core/retry/policy_text.h"
#include "ui/charts/series_mark.h"
#include "ui/theme/flat_style.h"
#include "ui/widgets/controls.h"

#include <QLineEdit>

namespace redial::ui {

PolicyLine::PolicyLine(qsizetype place)
    : m_place(place), m_field(makeCodeField(tr("Policy %1").arg(letterOf(place))))
{
    auto *letter = new TextLabel(letterOf(place));
    letter->setMinimumWidth(space::Medium);
    setLayout(makeRow({letter, m_field}, space::Tight));
    layout()->setContentsMargins(space::Large, 0, 0, 0);
    connect(m_field, &QLineEdit::textChanged, this,
            [this] { FlatStyle::setInvalid(*m_field, !text().isEmpty() && !parsePolicy(text())); });
    connect(m_field, &QLineEdit::textEdited, this, &PolicyLine::edited);
}

QString PolicyLine::text() const
{
    return m_field->text().trimmed();
}

void PolicyLine::setText(const QString &text)
{
    if (text == this->text())
        return;
    m_field->setText(text);
    m_field->setCursorPosition(0);
}

void PolicyLine::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintSeriesMark(painter, m_place, {6, height() / 2.0});
}

} // namespace redial::ui
