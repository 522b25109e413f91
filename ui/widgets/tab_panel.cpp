#include "ui/widgets/tab_panel.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/tab_strip.h"

#include <QStackedWidget>

namespace redial::ui {

TabPanel::TabPanel(const QString &name)
    : m_tabs(new TabStrip(name)), m_pages(new QStackedWidget), m_header(makeRow({m_tabs}, 2))
{
    m_header->setStretchFactor(m_tabs, 1);
    setLayout(makeColumn({wrap(m_header, {space::Tight, 0, space::Small, 0}), makeRule(), m_pages}));
    connect(m_tabs, &QTabBar::currentChanged, this, &TabPanel::showCurrent);
}

void TabPanel::addPage(const QString &title, QWidget *page)
{
    m_pages->addWidget(page);
    m_tabs->addTitle(title);
}

QWidget *TabPanel::addLazyPage(const QString &title, const std::function<QWidget *()> &make)
{
    QWidget *holder = wrap(makeColumn({}));
    m_unmade.insert(holder, make);
    addPage(title, holder);
    return holder;
}

void TabPanel::addTool(QWidget *tool)
{
    m_header->addWidget(tool);
}

void TabPanel::setRemark(QWidget *page, const QString &remark)
{
    m_tabs->setRemark(m_pages->indexOf(page), remark);
}

QWidget *TabPanel::currentPage() const
{
    return m_pages->currentWidget();
}

void TabPanel::showPage(QWidget *page)
{
    m_tabs->setCurrentIndex(m_pages->indexOf(page));
}

void TabPanel::showCurrent()
{
    QWidget *page = m_pages->widget(m_tabs->currentIndex());
    if (const std::function<QWidget *()> make = m_unmade.take(page))
        page->layout()->addWidget(make());
    m_pages->setCurrentIndex(m_tabs->currentIndex());
    emit currentChanged();
}

} // namespace redial::ui
