#include "ui/widgets/window_keys.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QWidget>

namespace redial::ui {
namespace {

bool isControlWith(const QKeyEvent &event, std::initializer_list<Qt::Key> keys)
{
    return (event.modifiers() & ~(Qt::ShiftModifier | Qt::KeypadModifier)) == Qt::ControlModifier
           && std::ranges::contains(keys, event.key());
}

class ShortcutKeeper : public QObject
{
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject *watched, QEvent *event) override
    {
        if (event->type() != QEvent::ShortcutOverride || !isWindowShortcut(*static_cast<QKeyEvent *>(event))
            || !static_cast<QWidget *>(parent())->isAncestorOf(qobject_cast<QWidget *>(watched)))
            return false;
        event->ignore();
        return true;
    }
};

} // namespace

bool isWindowShortcut(const QKeyEvent &event)
{
    return isControlWith(event, {Qt::Key_B, Qt::Key_D, Qt::Key_E, Qt::Key_F, Qt::Key_H, Qt::Key_K, Qt::Key_L,
                                 Qt::Key_N, Qt::Key_O, Qt::Key_R, Qt::Key_S, Qt::Key_T, Qt::Key_U, Qt::Key_W,
                                 Qt::Key_Return, Qt::Key_Enter, Qt::Key_PageUp, Qt::Key_PageDown});
}

bool isUndoOrRedo(const QKeyEvent &event)
{
    return event.matches(QKeySequence::Undo) || event.matches(QKeySequence::Redo)
           || isControlWith(event, {Qt::Key_Y, Qt::Key_Z});
}

void keepWindowShortcuts(QWidget &root)
{
    QCoreApplication::instance()->installEventFilter(new ShortcutKeeper(&root));
}

bool closesOnEscape(QEvent &event, const std::function<void()> &close)
{
    const bool isKey = event.type() == QEvent::ShortcutOverride || event.type() == QEvent::KeyPress;
    if (!isKey || static_cast<QKeyEvent &>(event).key() != Qt::Key_Escape)
        return false;
    if (event.type() == QEvent::KeyPress)
        close();
    event.accept();
    return true;
}

} // namespace redial::ui
