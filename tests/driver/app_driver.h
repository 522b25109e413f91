#pragma once

#include "ui/charts/timeline_chart.h"
#include "ui/requests/request_page.h"
#include "ui/shell/main_window.h"
#include "ui/shell/workbench.h"

#include <QTemporaryDir>
#include <QTest>

namespace redial::test {

/// The real window, worked by mouse and keys. Controls are found as a screen reader finds them, by name.
class AppDriver
{
public:
    /// Its data and its workspace go under `folder`, or else under a temporary one.
    explicit AppDriver(const QString &folder = {});

    /// Closes the window, and opens another on the same stored data.
    void restart(const std::function<void()> &inBetween = {});
    QString dataFolder() const { return scratchPath("data"); }
    QString scratchPath(const QString &name) const { return m_root + u'/' + name; }

    ui::MainWindow &window() const { return *m_window; }
    ui::Workbench &workbench() const { return m_window->workbench(); }
    /// Ends the program unless the current tab has one.
    ui::RequestPage &page() const;
    const RunRecord *record() const { return page().controller().record(); }
    ui::TimelineChart &timeline() const { return find<ui::TimelineChart>("Timeline of attempts"); }

    /// Waits for it to be visible, and ends the program if it never is.
    template <typename Widget = QWidget>
    Widget &find(const QString &name) const
    {
        return static_cast<Widget &>(findWidget(Widget::staticMetaObject, name));
    }
    /// The text of every visible label, a line for each.
    QString labels() const;
    bool shows(const QString &text) const { return labels().contains(text); }
    QString sentence() const;

    void click(const QString &buttonName) const;
    void openTab(const QString &tabsName, const QString &title) const;
    void chooseFromMenu(const QString &title);
    /// Replaces a field's text by typing.
    void type(const QString &fieldName, const QString &text) const;
    void typeInCell(const QString &tableName, int row, int column, const QString &text) const;
    void clickCell(const QString &tableName, int row, int column) const;
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    void answerFileDialog(const QString &path);
    /// Types into a question that the window has asked, and presses Enter.
    void answer(const QString &fieldName, const QString &text) const;

    /// Writes files into the workspace's folder, and opens it.
    void openWorkspace(const QMap<QString, QByteArray> &files);
    QString workspacePath(const QString &name = {}) const;
    void writeToWorkspace(const QString &name, const QByteArray &content) const;
    QByteArray readFromWorkspace(const QString &name) const;
    /// Clicks the tree's rows of these names, each under the last.
    void clickInTree(const QStringList &names) const;
    /// Its rows that are in view, with a space for each level.
    QStringList treeRows() const;
    QStringList tabTitles() const;

    /// Types a script for the built-in server and a policy, and presses Ctrl+Enter.
    void play(const QString &script, const QString &policy) const;
    [[nodiscard]] bool waitForEnd(int milliseconds = 30'000) const;
    [[nodiscard]] bool waitForWaitAfter(qint64 attempt) const;

private:
    void open(const QString &path = {});
    QWidget &findWidget(const QMetaObject &type, const QString &name) const;

    QTemporaryDir m_temporary;
    QString m_root;
    std::unique_ptr<ui::MainWindow> m_window;
};

/// For before the QApplication is made: no display, unless QT_QPA_PLATFORM names one.
void preferOffscreen();

} // namespace redial::test
