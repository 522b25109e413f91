#include "ui/widgets/command_palette.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/document_undo.h"
#include "ui/widgets/window_keys.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>

namespace redial::ui {

CommandPalette::CommandPalette(QWidget *window)
    : QWidget(window), m_query(new QLineEdit), m_list(new PickList(tr("Matches"))),
      m_nothing(makeEmptyNote(tr("Nothing matches. Try fewer letters."))),
      m_card(wrap(makeColumn({m_query, m_list, m_nothing}, space::Small),
                  {space::Small, space::Small, space::Small, space::Small}))
{
    setAccessibleName(tr("Command palette"));
    m_card->setParent(this);
    m_query->setAccessibleName(tr("Search commands"));
    m_query->setPlaceholderText(tr("Type a command or a request's name"));
    keepOwnUndo(*m_query);
    // A click anywhere on the palette leaves the focus in its field.
    setFocusPolicy(Qt::ClickFocus);
    setFocusProxy(m_query);
    hide();

    window->installEventFilter(this);
    m_query->installEventFilter(this);
    connect(m_query, &QLineEdit::textEdited, this, &CommandPalette::showMatches);
    connect(m_list, &PickList::picked, this, [this](const Entry &entry) {
        dismiss();
        if (entry.run)
            entry.run();
    });
}

void CommandPalette::open(QList<Entry> entries)
{
    if (isHidden())
        m_focusBefore = window()->focusWidget();
    m_entries = std::move(entries);
    m_matcher = {};
    for (const Entry &entry : std::as_const(m_entries))
        m_matcher.add(entry.title, entry.detail);
    m_query->clear();
    showMatches();
    raise();
    show();
    // For this reason a field keeps its selection.
    m_query->setFocus(Qt::PopupFocusReason);
}

bool CommandPalette::eventFilter(QObject *watched, QEvent *event)
{
    if (isHidden())
        return false;
    if (watched != m_query) {
        if (event->type() == QEvent::Resize)
            place();
        return false;
    }
    if (event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress)
        return filterKey(*static_cast<QKeyEvent *>(event));
    // One of the window's shortcuts has taken the focus elsewhere.
    if (event->type() == QEvent::FocusOut && window()->focusWidget() != m_query)
        hide();
    return false;
}

void CommandPalette::mousePressEvent(QMouseEvent *event)
{
    if (!m_card->geometry().contains(event->position().toPoint()))
        dismiss();
}

void CommandPalette::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    QColor veil = colorsOf(Scheme::Dark).window;
    veil.setAlphaF(currentScheme() == Scheme::Dark ? 0.6F : 0.25F);
    painter.fillRect(rect(), veil);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colors().border);
    painter.setBrush(colors().surface);
    painter.drawRoundedRect(QRectF(m_card->geometry()).adjusted(0.5, 0.5, -0.5, -0.5), space::Small,
                            space::Small);
}

bool CommandPalette::filterKey(QKeyEvent &event)
{
    const int key = event.key();
    if (event.type() == QEvent::ShortcutOverride) {
        // Neither Esc nor Ctrl+Enter may reach a request that lies under the palette.
        const bool isOurs = key == Qt::Key_Escape || key == Qt::Key_Return || key == Qt::Key_Enter;
        event.setAccepted(isOurs);
        return isOurs || isWindowShortcut(event);
    }
    switch (key) {
    case Qt::Key_Escape: dismiss(); return true;
    case Qt::Key_Tab: m_list->steer(Qt::Key_Down); return true;
    case Qt::Key_Backtab: m_list->steer(Qt::Key_Up); return true;
    default: return m_list->steer(key);
    }
}

void CommandPalette::showMatches()
{
    QList<Entry> matches;
    for (const qsizetype place : m_matcher.rank(m_query->text(), Matcher::Typos::Forgiven))
        matches.append(m_entries.at(place));
    m_list->setHidden(matches.isEmpty());
    m_nothing->setHidden(!matches.isEmpty());
    m_list->setItems(std::move(matches));
    place();
}

void CommandPalette::place()
{
    setGeometry(parentWidget()->rect());
    const int top = height() / 8;
    const int cardWidth = std::min(620, width() - 2 * space::Large);
    const int content = m_list->isHidden() ? m_nothing->heightForWidth(cardWidth) : m_list->heightForRows(12);
    const int cardHeight = m_query->sizeHint().height() + content + 3 * space::Small;
    m_card->setGeometry((width() - cardWidth) / 2, top, cardWidth,
                        std::min(cardHeight, height() - top - space::Large));
    update();
}

void CommandPalette::dismiss()
{
    if (m_focusBefore && m_focusBefore->isVisible())
        m_focusBefore->setFocus(Qt::PopupFocusReason);
    hide();
    m_list->setItems({});
    m_entries.clear();
    m_matcher = {};
}

} // namespace redial::ui
