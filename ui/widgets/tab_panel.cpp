#include "ui/widgets/tab_panel.h"

#include "ui/widgets/controls.h"

#include <QStackedWidget>
#include <QTabBar>

namespace redial::ui {

TabPanel::TabPanel(const QString &name)
    : m_tabs(new QTabBar), m_pages(new QStackedWidget), m_header(makeRow({m_tabs, nullptr}, 2))
{
    m_tabs->setAccessibleName(name);
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    setLayout(makeColumn({wrap(m_header, {space::Tight, 0, space::Small, 0}), makeRule(), m_pages}));
    connect(m_tabs, &QTabBar::currentChanged, m_pages, &QStackedWidget::setCurrentIndex);
}

void TabPanel::addPage(const QString &title, QWidget *page)
{
    m_pages->addWidget(page);
    m_tabs->setTabData(m_tabs->addTab(title), title);
}

void TabPanel::addTool(QWidget *tool)
{
    m_header->addWidget(tool);
}

void TabPanel::setRemark(QWidget *page, const QString &remark)
{
    const int index = m_pages->indexOf(page);
    const QString title = m_tabs->tabData(index).toString();
    m_tabs->setTabText(index, remark.isEmpty() ? title : QStringLiteral("%1 (%2)").arg(title, remark));
}

QWidget *TabPanel::currentPage() const
{
    return m_pages->currentWidget();
}

void TabPanel::showPage(QWidget *page)
{
    m_tabs->setCurrentIndex(m_pages->indexOf(page));
}

} // namespace redial::ui
