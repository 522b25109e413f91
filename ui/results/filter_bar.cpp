#include "ui/results/filter_bar.h"

#include "core/base/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/window_keys.h"

#include <QLineEdit>
#include <QToolButton>

namespace redial::ui {

FilterBar::FilterBar()
    : m_field(makeCodeField(tr("JSONPath filter"))), m_count(makeCaption({})), m_problem(makeCaption({}))
{
    m_field->setPlaceholderText(u"$.items[?@.price > 10].id"_s);
    m_problem->setTone(Tone::Error);
    m_problem->setWordWrap(true);
    m_problem->setIndent(space::Small);
    QToolButton *close = makeIconButton("close", tr("Close the filter"));
    setLayout(makeColumn({wrap(makeRow({m_field, m_count, close})), m_problem}, space::Tight));
    layout()->setContentsMargins(space::Small, space::Tight, space::Small, space::Tight);
    showOutcome({}, {});
    hide();

    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::milliseconds(200));
    connect(m_field, &QLineEdit::textEdited, &m_pause, qOverload<>(&QTimer::start));
    connect(&m_pause, &QTimer::timeout, this, &FilterBar::apply);
    connect(m_field, &QLineEdit::returnPressed, this, &FilterBar::apply);
    connect(close, &QToolButton::clicked, this, &FilterBar::dismiss);
}

void FilterBar::open()
{
    show();
    m_field->setFocus();
    m_field->selectAll();
    apply();
}

void FilterBar::showOutcome(std::optional<qint64> matches, const QString &problem)
{
    m_count->showText(matches ? counted(*matches, u"value") : QString());
    m_problem->showText(problem);
}

bool FilterBar::event(QEvent *event)
{
    return closesOnEscape(*event, [this] { dismiss(); }) || QWidget::event(event);
}

void FilterBar::apply()
{
    const QString path = isHidden() ? QString() : m_field->text().trimmed();
    if (std::exchange(m_path, path) != path)
        emit pathChanged();
}

void FilterBar::dismiss()
{
    emit closed();
    hide();
    apply();
}

} // namespace redial::ui
