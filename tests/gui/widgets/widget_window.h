#pragma once

#include "ui/widgets/controls.h"
#include "ui/widgets/variable_source.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QHelpEvent>
#include <QTableView>
#include <QTest>
#include <QTextDocumentFragment>
#include <QToolTip>

namespace redial::test {

class FixedVariables : public ui::VariableSource
{
public:
    QStringList names() const override { return values.keys(); }
    Meaning meaningOf(const QString &name) const override
    {
        ++lookUps;
        return {values.contains(name), values.value(name, "Not defined")};
    }

    QMap<QString, QString> values{{"host", "<b>local</b>"}, {"hostName", "example"}, {"token", "from dev"}};
    mutable int lookUps = 0;
};

/// A window around a few widgets. Keys go to the window, so they meet its shortcuts and its focus as real
/// ones do.
class WidgetWindow : public QWidget
{
public:
    explicit WidgetWindow(std::initializer_list<QWidget *> widgets, const QSize &size = {600, 400})
    {
        ui::applyScheme(ui::Scheme::Light);
        setLayout(ui::makeColumn(widgets));
        resize(size);
        show();
        activate();
    }

    void activate()
    {
        activateWindow();
        if (!QTest::qWaitForWindowActive(this, 30'000))
            qFatal("The window did not open");
    }

    /// Waits for the dialog over this window to get the keys.
    [[nodiscard]] bool enterDialog() const
    {
        return QTest::qWaitFor(
            [this] {
                return QApplication::activeWindow() && QApplication::activeWindow()->parentWidget()
                       && isAncestorOf(QApplication::activeWindow()->parentWidget());
            },
            30'000);
    }

    /// Each use of the key is then listed in `fired`.
    QAction *addShortcut(const QString &key)
    {
        QAction *action = addAction(key, QKeySequence(key));
        connect(action, &QAction::triggered, this, [this, key] { fired.append(key); });
        return action;
    }

    static void press(const QString &keys)
    {
        const QKeyCombination key = QKeySequence(keys)[0];
        QTest::keyClick(QGuiApplication::focusWindow(), key.key(), key.keyboardModifiers());
        QCoreApplication::processEvents();
    }

    static void type(QByteArrayView text)
    {
        for (const char letter : text)
            QTest::keyClick(QGuiApplication::focusWindow(), letter);
        QCoreApplication::processEvents();
    }

    /// The visible widget with this accessible name or title, or null.
    template <typename Widget = QWidget>
    Widget *named(const QString &name) const
    {
        for (Widget *widget : findChildren<Widget *>()) {
            const bool isTitled = widget->inherits("QAbstractButton") && widget->property("text") == name;
            if (widget->isVisible() && (widget->accessibleName() == name || isTitled))
                return widget;
        }
        return nullptr;
    }

    static void clickAt(QWidget &widget, const QPoint &point)
    {
        QTest::mouseClick(widget.window()->windowHandle(), Qt::LeftButton, {},
                          widget.mapTo(widget.window(), point));
        QCoreApplication::processEvents();
    }

    void click(const QString &name) const
    {
        QCoreApplication::processEvents();
        auto *button = named<QAbstractButton>(name);
        QVERIFY2(button, qPrintable(name));
        clickAt(*button, button->rect().center());
    }

    static void clickCell(QAbstractItemView &view, int row, int column = 0)
    {
        QCoreApplication::processEvents();
        clickAt(*view.viewport(),
                view.visualRect(view.model()->index(row, column)).topLeft() + QPoint(14, 12));
    }

    /// The first column of the visible list with this name.
    QStringList listed(const QString &name = "Suggestions") const
    {
        QStringList titles;
        const auto *list = named<QAbstractItemView>(name);
        for (int row = 0; list && row < list->model()->rowCount(); ++row)
            titles.append(list->model()->index(row, 0).data().toString());
        return titles;
    }

    bool shows(const QString &text) const
    {
        return std::ranges::any_of(findChildren<QLabel *>(), [&text](const QLabel *label) {
            return label->isVisible() && label->text().contains(text);
        });
    }

    /// The tooltip there, as it reads on screen.
    static QString tipAt(QWidget &widget, const QPoint &point)
    {
        QHelpEvent help(QEvent::ToolTip, point, widget.mapToGlobal(point));
        QCoreApplication::sendEvent(&widget, &help);
        QString tip = QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText();
        for (QWidget *window : QApplication::topLevelWidgets()) {
            if (window->windowType() == Qt::ToolTip)
                delete window;
        }
        return tip;
    }

    QStringList fired;
};

} // namespace redial::test
