#pragma once

#include <QHash>
#include <QWidget>

#include <functional>

class QHBoxLayout;
class QStackedWidget;

namespace redial::ui {

class TabStrip;

/// Underlined tabs over their pages, with room for tools at the right of the tabs.
class TabPanel : public QWidget
{
    Q_OBJECT

public:
    explicit TabPanel(const QString &name);

    void addPage(const QString &title, QWidget *page);
    /// The page is made when its tab is first current. Gives the widget that stands for it in the calls
    /// below.
    QWidget *addLazyPage(const QString &title, const std::function<QWidget *()> &make);
    void addTool(QWidget *tool);
    /// Shows a word or a count after the page's title.
    void setRemark(QWidget *page, const QString &remark);

    QWidget *currentPage() const;
    void showPage(QWidget *page);

signals:
    /// A lazy page has been made by now.
    void currentChanged();

private:
    void showCurrent();

    TabStrip *m_tabs;
    QStackedWidget *m_pages;
    QHBoxLayout *m_header;
    QHash<QWidget *, std::function<QWidget *()>> m_unmade;
};

} // namespace redial::ui
