#pragma once

#include "ui/models/draft_store.h"

#include <QMainWindow>
#include <QSettings>
#include <QTimer>

namespace redial::ui {

class RequestPage;

/// The menus, and what survives a restart: the layout, the scheme and the last request.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    explicit MainWindow(const QString &dataFolder);

    RequestPage &page() const { return *m_page; }

protected:
    void closeEvent(QCloseEvent *event) override;

private:
    void createMenus();
    void restoreLayout();
    void restoreDraft();
    void saveDraft();

    DraftStore m_drafts;
    QSettings m_settings;
    QTimer m_saveSoon;
    RequestPage *m_page = nullptr;
};

} // namespace redial::ui
