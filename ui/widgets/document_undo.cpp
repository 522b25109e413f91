#include "ui/widgets/document_undo.h"

#include "ui/widgets/window_keys.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QWidget>

namespace redial::ui {
namespace {

constexpr auto OwnUndoProperty = "redialOwnUndo";

/// Filters the whole application, since cell editors and lazy pages come and go.
class UndoKeyFilter : public QObject
{
public:
    explicit UndoKeyFilter(QWidget &root) : QObject(&root)
    {
        QCoreApplication::instance()->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override
    {
        // The press itself arrives when the action is disabled, and must not start the field's own undo.
        const bool isClaim = event->type() == QEvent::ShortcutOverride;
        if (!isClaim && event->type() != QEvent::KeyPress)
            return false;
        if (!static_cast<QWidget *>(parent())->isAncestorOf(qobject_cast<QWidget *>(watched)))
            return false;
        const auto &key = *static_cast<QKeyEvent *>(event);
        const bool undoes = isUndoOrRedo(key) && !watched->property(OwnUndoProperty).toBool();
        if (!undoes && !(isClaim && isWindowShortcut(key)))
            return false;
        event->ignore();
        return true;
    }
};

} // namespace

void leaveUndoToWindow(QWidget &root)
{
    new UndoKeyFilter(root);
}

void keepOwnUndo(QWidget &field)
{
    field.setProperty(OwnUndoProperty, true);
}

} // namespace redial::ui
