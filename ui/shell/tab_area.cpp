#include "ui/shell/tab_area.h"

#include "ui/widgets/controls.h"

#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace redial::ui {

TabArea::TabArea(PageMaker makePage, Titler title, QWidget *corner)
    : m_makePage(std::move(makePage)), m_title(std::move(title)), m_bar(new QTabBar), m_banner(new Banner),
      m_pages(new QStackedWidget)
{
    m_bar->setAccessibleName(tr("Open tabs"));
    m_bar->setDrawBase(false);
    m_bar->setExpanding(false);
    m_bar->setMovable(true);
    m_bar->setElideMode(Qt::ElideNone);
    m_bar->installEventFilter(this);
    for (QToolButton *scroller : m_bar->findChildren<QToolButton *>()) {
        scroller->setAutoFillBackground(true);
        scroller->setBackgroundRole(QPalette::Window);
    }
    QHBoxLayout *row = makeRow({m_bar, corner});
    row->setStretchFactor(m_bar, 1);
    QVBoxLayout *column =
        makeColumn({wrap(row, {space::Tight, 0, space::Large, 0}), makeRule(), m_banner, m_pages});
    column->setStretchFactor(m_pages, 1);
    setLayout(column);

    connect(m_bar, &QTabBar::currentChanged, this, &TabArea::showCurrent);
    connect(m_bar, &QTabBar::tabBarClicked, m_banner, &Banner::hide);
    connect(m_bar, &QTabBar::tabMoved, this, [this](int from, int to) { m_entries.move(from, to); });
}

TabArea::~TabArea()
{
    // A page goes before the document that it shows.
    m_bar->disconnect(this);
    delete m_question;
    for (Entry &entry : m_entries)
        delete std::exchange(entry.page, nullptr);
}

QList<Tab> TabArea::tabs() const
{
    QList<Tab> tabs;
    for (const Entry &entry : m_entries)
        tabs.append(entry.tab);
    return tabs;
}

std::optional<Tab> TabArea::current() const
{
    return m_bar->currentIndex() < 0 ? std::nullopt
                                     : std::optional(m_entries.value(m_bar->currentIndex()).tab);
}

QWidget *TabArea::currentPage() const
{
    return m_entries.value(m_bar->currentIndex()).page;
}

QWidget *TabArea::pageOf(const Tab &tab) const
{
    return m_entries.value(indexOf(tab)).page;
}

Banner &TabArea::ask(const QString &message, const QList<Banner::Choice> &choices)
{
    withdrawQuestion();
    m_question = new Banner;
    static_cast<QBoxLayout *>(layout())->insertWidget(layout()->indexOf(m_pages), m_question);
    m_question->showMessage(message, Tone::Warning, choices);
    return *m_question;
}

void TabArea::add(const Tab &tab)
{
    if (indexOf(tab) >= 0)
        return;
    const QScopedValueRollback rearranging(m_rearranging, true);
    m_entries.append({tab});
    const int index = m_bar->addTab({});
    QToolButton *close = makeIconButton("close", tr("Close tab"));
    close->setFocusPolicy(Qt::NoFocus);
    close->setIconSize({12, 12});
    close->setFixedSize(18, 18);
    m_bar->setTabButton(index, QTabBar::RightSide, close);
    // The button must not keep a closed document alive until it is itself deleted.
    connect(close, &QToolButton::clicked, this, [this, close] {
        for (int at = 0; at < m_bar->count(); ++at) {
            if (m_bar->tabButton(at, QTabBar::RightSide) == close) {
                emit closeRequested(Tab(m_entries[at].tab));
                return;
            }
        }
    });
    if (tab.document)
        connect(tab.document.get(), &Document::stateChanged, this, &TabArea::updateTitles,
                Qt::UniqueConnection);
    updateTitles();
    // A bar that is not yet shown does not say that it has grown.
    m_bar->updateGeometry();
}

QWidget *TabArea::show(const Tab &tab)
{
    add(tab);
    m_bar->setCurrentIndex(indexOf(tab));
    showCurrent();
    return pageOf(tab);
}

void TabArea::showNeighbour(int step)
{
    m_bar->setCurrentIndex((m_bar->currentIndex() + step + m_bar->count()) % m_bar->count());
}

void TabArea::removeIf(const std::function<bool(const Tab &)> &isToGo)
{
    for (const Entry &entry : std::as_const(m_entries)) {
        if (entry.page && isToGo(entry.tab))
            emit pageClosing(entry.page);
    }
    {
        const QScopedValueRollback rearranging(m_rearranging, true);
        for (int index = m_bar->count() - 1; index >= 0; --index) {
            if (!isToGo(m_entries[index].tab))
                continue;
            withdrawQuestion();
            const Entry entry = m_entries.takeAt(index);
            m_bar->removeTab(index);
            delete entry.page;
        }
    }
    showCurrent();
    emit currentChanged();
}

void TabArea::updateTitles()
{
    for (int index = 0; index < m_bar->count(); ++index) {
        const QString title = m_title(m_entries[index].tab).replace(u'&', u"&&"_s);
        if (m_bar->tabText(index) != title)
            m_bar->setTabText(index, title);
    }
}

int TabArea::indexOf(const Tab &tab) const
{
    const auto found = std::ranges::find(m_entries, tab, &Entry::tab);
    return found == m_entries.end() ? -1 : static_cast<int>(found - m_entries.begin());
}

void TabArea::showCurrent()
{
    const int index = m_bar->currentIndex();
    if (m_rearranging || index < 0 || (currentPage() && currentPage() == m_pages->currentWidget()))
        return;
    if (!m_entries[index].page) {
        QWidget *page = m_makePage(m_entries[index].tab);
        m_entries[index].page = page;
        m_pages->addWidget(page);
    }
    withdrawQuestion();
    m_banner->hideIfSeen();
    m_pages->setCurrentWidget(m_entries[index].page);
    emit currentChanged();
}

void TabArea::withdrawQuestion()
{
    // Its choices may hold a document, which must not outlive its tab.
    if (Banner *question = std::exchange(m_question, nullptr)) {
        question->showMessage({});
        question->hide();
        question->deleteLater();
    }
}

bool TabArea::eventFilter(QObject *watched, QEvent *event)
{
    const auto *mouse =
        event->type() == QEvent::MouseButtonRelease ? static_cast<QMouseEvent *>(event) : nullptr;
    if (mouse && mouse->button() == Qt::MiddleButton && m_bar->tabAt(mouse->pos()) >= 0) {
        emit closeRequested(Tab(m_entries[m_bar->tabAt(mouse->pos())].tab));
        return true;
    }
    return QWidget::eventFilter(watched, event);
}

} // namespace redial::ui
