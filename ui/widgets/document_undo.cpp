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
        if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
            return false;
        if (!static_cast<QWidget *>(parent())->isAncestorOf(qobject_cast<QWidget *>(watched)))
            return false;
        if (!isUndoOrRedo(*static_cast<QKeyEvent *>(event)) || watched->property(OwnUndoProperty).toBool())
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
