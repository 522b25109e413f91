#include "tests/driver/app_driver.h"

#include "ui/theme/theme.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QTabBar>
#include <QTableView>

namespace redial::test {
namespace {

QString spokenName(const QWidget &widget)
{
    const auto *button = qobject_cast<const QAbstractButton *>(&widget);
    return button && widget.accessibleName().isEmpty() ? button->text() : widget.accessibleName();
}

void activate(QWidget &window)
{
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window, 30'000))
        qFatal("The window did not become active");
}

void replaceText(QWidget &field, const QString &text)
{
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    if (text.isEmpty())
        QTest::keyClick(&field, Qt::Key_Backspace);
    QTest::keyClicks(&field, text);
}

} // namespace

AppDriver::AppDriver(const QString &folder)
    : m_root(QDir(folder.isEmpty() ? m_temporary.path() : folder).canonicalPath())
{
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    open();
}

void AppDriver::restart(const std::function<void()> &inBetween)
{
    m_window->close();
    m_window.reset();
    if (inBetween)
        inBetween();
    open();
}

ui::RequestPage &AppDriver::page() const
{
    auto *page = workbench().page<ui::RequestPage>();
    if (!page)
        qFatal("The current tab has no request");
    return *page;
}

QString AppDriver::labels() const
{
    QString text;
    for (const QLabel *label : m_window->findChildren<QLabel *>()) {
        if (label->isVisible())
            text += label->text() + u'\n';
    }
    return text;
}

QString AppDriver::sentence() const
{
    return workbench().tabs().currentPage()->findChild<QLabel *>("sentence")->text();
}

void AppDriver::click(const QString &buttonName) const
{
    auto &button = find<QAbstractButton>(buttonName);
    // What has just been shown has no size yet.
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    QTest::mouseClick(&button, Qt::LeftButton, {}, QPoint(8, button.height() / 2));
}

void AppDriver::openTab(const QString &tabsName, const QString &title) const
{
    auto &tabs = find<QTabBar>(tabsName);
    for (int index = 0; index < tabs.count(); ++index) {
        if (tabs.tabText(index).startsWith(title))
            QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(index).center());
    }
}

void AppDriver::chooseFromMenu(const QString &title)
{
    for (QAction *action : m_window->findChildren<QAction *>()) {
        if (!action->menu() && action->isEnabled() && action->text().remove(u'&').startsWith(title)) {
            action->trigger();
            return;
        }
    }
    qFatal("No menu has %s", qPrintable(title));
}

void AppDriver::type(const QString &fieldName, const QString &text) const
{
    QWidget &field = find(fieldName);
    field.setFocus();
    replaceText(field, text);
}

void AppDriver::typeInCell(const QString &tableName, int row, int column, const QString &text) const
{
    clickCell(tableName, row, column);
    replaceText(*QApplication::focusWidget(), text);
}

void AppDriver::clickCell(const QString &tableName, int row, int column) const
{
    auto &table = find<QTableView>(tableName);
    const QRect cell = table.visualRect(table.model()->index(row, column));
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, QPoint(cell.left() + 14, cell.center().y()));
}

void AppDriver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const
{
    QTest::keyClick(m_window->windowHandle(), key, modifiers);
}

void AppDriver::answerFileDialog(const QString &path)
{
    auto *dialog = m_window->findChild<QFileDialog *>();
    auto *name = dialog->findChild<QLineEdit *>("fileNameEdit");
    name->setText(path);
    QTest::keyClick(name, Qt::Key_Return);
    m_window->activateWindow();
    if (!QTest::qWaitFor([this] { return !m_window->findChild<QFileDialog *>(); }))
        qFatal("The file dialog refused %s", qPrintable(path));
}

void AppDriver::answer(const QString &fieldName, const QString &text) const
{
    type(fieldName, text);
    QWidget &field = find(fieldName);
    const QPointer dialog = field.window();
    QTest::keyClick(&field, Qt::Key_Return);
    if (!dialog || !dialog->isVisible())
        activate(*m_window);
}

void AppDriver::play(const QString &script, const QString &policy) const
{
    type("Fault script", script);
    type("Policy text", policy);
    press(Qt::Key_Return, Qt::ControlModifier);
}

bool AppDriver::waitForEnd(int milliseconds) const
{
    return QTest::qWaitFor([this] { return record() && record()->stop(); }, milliseconds);
}

bool AppDriver::waitForWaitAfter(qint64 attempt) const
{
    const QString countdown = u"Attempt %1 "_s.arg(attempt + 1);
    return QTest::qWaitFor(
        [&] { return sentence().startsWith(countdown) && sentence().contains(u"starts in"); }, 30'000);
}

void AppDriver::open(const QString &path)
{
    ui::applyScheme(ui::Scheme::Light);
    m_window = std::make_unique<ui::MainWindow>(dataFolder(), path);
    m_window->show();
    activate(*m_window);
}

QWidget &AppDriver::findWidget(const QMetaObject &type, const QString &name) const
{
    QWidget *found = nullptr;
    const auto search = [&] {
        for (QWidget *widget : m_window->findChildren<QWidget *>()) {
            if (!found && widget->isVisible() && widget->metaObject()->inherits(&type)
                && spokenName(*widget) == name)
                found = widget;
        }
        return found != nullptr;
    };
    if (!QTest::qWaitFor(search, 10'000))
        qFatal("No visible %s is named %s", type.className(), qPrintable(name));
    return *found;
}

void preferOffscreen()
{
    // The offscreen platform says this on every change of layout.
    static const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext &context, const QString &message) {
            if (!message.contains(u"propagateSizeHints"))
                usual(type, context, message);
        });
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen:configfile=" REDIAL_SOURCE_DIR "/tests/driver/screen.json");
}

} // namespace redial::test
