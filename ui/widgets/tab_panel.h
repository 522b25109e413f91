#pragma once

#include <QWidget>

class QHBoxLayout;
class QStackedWidget;
class QTabBar;

namespace redial::ui {

/// Underlined tabs over their pages, with room for tools at the right of the tabs.
class TabPanel : public QWidget
{
    Q_OBJECT

public:
    explicit TabPanel(const QString &name);

    void addPage(const QString &title, QWidget *page);
    void addTool(QWidget *tool);
    /// Shows a word or a count after the page's title.
    void setRemark(QWidget *page, const QString &remark);

    QWidget *currentPage() const;
    void showPage(QWidget *page);

private:
    QTabBar *m_tabs;
    QStackedWidget *m_pages;
    QHBoxLayout *m_header;
};

} // namespace redial::ui
