#pragma once

#include "ui/documents/studio.h"

#include <QMainWindow>

namespace redial::ui {

class CommandPalette;
class Menus;
class Workbench;

class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    /// `path` is a folder or a `.http` file to open. Empty: whatever was open last.
    explicit MainWindow(const QString &dataFolder, const QString &path = {});
    ~MainWindow() override;
    Q_DISABLE_COPY_MOVE(MainWindow)

    Workbench &workbench() const { return *m_workbench; }

protected:
    bool focusNextPrevChild(bool next) override;
    void closeEvent(QCloseEvent *event) override;
    void changeEvent(QEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void openPalette();

    Studio m_studio;
    Menus *m_menus = nullptr;
    Workbench *m_workbench = nullptr;
    CommandPalette *m_palette = nullptr;
    bool m_wasActive = false;
};

} // namespace redial::ui
