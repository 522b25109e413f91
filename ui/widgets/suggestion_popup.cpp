#include "ui/widgets/suggestion_popup.h"

#include "ui/theme/theme.h"

#include <QKeyEvent>

namespace redial::ui {

SuggestionPopup::SuggestionPopup(QWidget &field) : QObject(&field), m_field(field) {}

SuggestionPopup::~SuggestionPopup()
{
    if (m_list) {
        m_list->hide();
        m_list->deleteLater();
    }
}

void SuggestionPopup::offer(const QList<PickItem> &items, const QRect &caret)
{
    if (items.isEmpty()) {
        close();
        return;
    }
    if (!m_list) {
        m_list = new PickList(tr("Suggestions"));
        m_list->setFrameStyle(QFrame::Box | QFrame::Plain);
        m_list->setFont(codeFont());
        connect(m_list, &PickList::picked, this, [this](const PickItem &item) {
            close();
            item.run();
        });
    }
    if (m_list->parentWidget() != m_field.window())
        m_list->setParent(m_field.window());
    // A plain frame is drawn in this role.
    QPalette palette;
    palette.setColor(QPalette::WindowText, colors().border);
    m_list->setPalette(palette);
    m_list->setItems(items);
    m_caret = caret;
    place();
    m_list->raise();
    m_list->show();
    // The filter installed last is asked first, and a cell's editor has another that wants the same keys.
    (m_field.focusProxy() ? m_field.focusProxy() : &m_field)->installEventFilter(this);
}

void SuggestionPopup::close()
{
    if (m_list)
        m_list->hide();
}

bool SuggestionPopup::isOpen() const
{
    return m_list && !m_list->isHidden();
}

bool SuggestionPopup::eventFilter(QObject * /*watched*/, QEvent *event)
{
    switch (isOpen() ? event->type() : QEvent::None) {
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress: return filterKey(*static_cast<QKeyEvent *>(event));
    case QEvent::FocusOut:
    case QEvent::Hide:
    case QEvent::MouseButtonPress: close(); return false;
    case QEvent::Move:
    case QEvent::Resize: place(); return false;
    default: return false;
    }
}

bool SuggestionPopup::filterKey(QKeyEvent &event)
{
    const int key = event.key();
    const auto isOneOf = [key](std::initializer_list<Qt::Key> keys) {
        return std::ranges::contains(keys, key);
    };
    const bool isOurs = isOneOf({Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown, Qt::Key_Return,
                                 Qt::Key_Enter, Qt::Key_Tab, Qt::Key_Escape});
    if (!isOurs || event.modifiers().testAnyFlags(~Qt::KeyboardModifiers(Qt::KeypadModifier))) {
        if (isOurs || isOneOf({Qt::Key_Left, Qt::Key_Right, Qt::Key_Home, Qt::Key_End}))
            close();
        return false;
    }
    event.accept();
    if (event.type() == QEvent::ShortcutOverride)
        return true;
    if (key == Qt::Key_Escape)
        close();
    else
        m_list->steer(key == Qt::Key_Tab ? Qt::Key_Return : key);
    return true;
}

void SuggestionPopup::place()
{
    const QRect caret(m_field.mapTo(m_field.window(), m_caret.topLeft()), m_caret.size());
    const QRect room = m_field.window()->rect();
    const int below = room.bottom() - caret.bottom() - space::Tight;
    const int above = caret.top() - space::Tight;
    const int wanted = m_list->heightForRows(7);
    const bool goesBelow = wanted <= below || below >= above;
    const QSize size(std::min(360, room.width()), std::min(wanted, goesBelow ? below : above));
    m_list->setGeometry({QPoint(std::clamp(caret.left() - space::Medium, 0, room.width() - size.width()),
                                goesBelow ? caret.bottom() + space::Tight : above - size.height()),
                         size});
}

} // namespace redial::ui
