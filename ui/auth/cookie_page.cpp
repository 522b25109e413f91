#include "ui/auth/cookie_page.h"

#include "core/base/text.h"
#include "ui/auth/cookie_model.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_table.h"

#include <QAction>
#include <QCheckBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QStackedWidget>

#include <set>

namespace redial::ui {

CookiePage::CookiePage(std::shared_ptr<CookieJar> jar)
    : m_jar(std::move(jar)), m_model(new CookieModel(this)), m_filter(new QLineEdit),
      m_reveal(new QCheckBox(tr("Show values"))), m_delete(new QPushButton(tr("Delete"))),
      m_clear(new QPushButton(tr("Clear all"))), m_banner(new Banner), m_stack(new QStackedWidget),
      m_table(new FlatTable(tr("Cookies"), m_model)), m_empty(makeEmptyNote({}))
{
    arrange();
    QAction *deleteKey =
        m_table->addAction(tr("Delete"), QKeySequence::Delete, this, &CookiePage::deleteSelected);
    deleteKey->setShortcutContext(Qt::WidgetShortcut);

    m_refreshSoon.setSingleShot(true);
    m_refreshSoon.setInterval(std::chrono::milliseconds(200));
    connect(&m_refreshSoon, &QTimer::timeout, this, &CookiePage::refresh);
    connect(m_jar.get(), &CookieJar::changed, this, [this] {
        if (isVisible() && !m_refreshSoon.isActive())
            m_refreshSoon.start();
    });
    connect(m_filter, &QLineEdit::textChanged, this, &CookiePage::refresh);
    connect(m_reveal, &QCheckBox::toggled, m_model, &CookieModel::setRevealed);
    connect(m_delete, &QPushButton::clicked, this, &CookiePage::deleteSelected);
    connect(m_clear, &QPushButton::clicked, this, &CookiePage::askToClear);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this] { m_delete->setEnabled(m_table->selectionModel()->hasSelection()); });
}

void CookiePage::showEvent(QShowEvent * /*event*/)
{
    refresh();
}

void CookiePage::hideEvent(QHideEvent * /*event*/)
{
    m_reveal->setChecked(false);
}

void CookiePage::arrange()
{
    m_filter->setAccessibleName(tr("Filter cookies"));
    m_filter->setPlaceholderText(tr("Filter by domain, path or name"));
    m_filter->setClearButtonEnabled(true);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    int column = 0;
    for (const int letters : {26, 14, 24, 20, 20})
        m_table->setColumnWidth(column++, letters * fontMetrics().averageCharWidth());
    m_stack->addWidget(m_table);
    m_stack->addWidget(m_empty);

    auto *title = new TextLabel(tr("Cookies"));
    title->setFont(headingFont());
    setLayout(makeColumn({wrap(makeRow({title, m_filter, m_reveal, m_delete, m_clear}, space::Medium),
                               {space::Large, space::Medium, space::Large, space::Medium}),
                          makeRule(), m_banner,
                          wrap(makeColumn({m_stack}), {space::Small, space::Tight, space::Small, 0})}));
    useSurface(*this);
    setFocusProxy(m_filter);
}

void CookiePage::refresh()
{
    std::set<decltype(cookieIdentity(QNetworkCookie()))> chosen;
    for (const QNetworkCookie &cookie : selected())
        chosen.insert(cookieIdentity(cookie));
    const int currentRow = m_table->currentIndex().row();
    const QList<QNetworkCookie> all = m_jar->all();
    m_model->setCookies(all, m_filter->text().trimmed());

    const int rows = m_model->rowCount({});
    QItemSelection selection;
    for (int row = 0, first = 0; row <= rows; ++row) {
        if (row < rows && chosen.contains(cookieIdentity(m_model->cookies()[row])))
            continue;
        if (row > first)
            selection.select(m_model->index(first, 0), m_model->index(row - 1, CookieModel::ColumnCount - 1));
        first = row + 1;
    }
    m_table->selectionModel()->setCurrentIndex(m_model->index(std::min(currentRow, rows - 1), 0),
                                               QItemSelectionModel::NoUpdate);
    m_table->selectionModel()->select(selection, QItemSelectionModel::Select);

    m_delete->setEnabled(!selection.isEmpty());
    m_clear->setEnabled(!all.isEmpty());
    m_empty->setText(all.isEmpty()
                         ? tr("No cookies yet. Send a request: the cookies that its server sets appear here.")
                         : tr("No cookie matches. Change or clear the filter."));
    m_stack->setCurrentIndex(rows > 0 ? 0 : 1);
}

QList<QNetworkCookie> CookiePage::selected() const
{
    QList<QNetworkCookie> cookies;
    for (const QItemSelectionRange &range : m_table->selectionModel()->selection())
        cookies += m_model->cookies().sliced(range.top(), range.height());
    return cookies;
}

void CookiePage::deleteSelected()
{
    m_jar->remove(selected());
    refresh();
}

void CookiePage::askToClear()
{
    const auto clear = [this] {
        m_jar->clear();
        refresh();
    };
    m_banner->showMessage(tr("Delete %1? Servers that know you by them will ask you to sign in again.")
                              .arg(counted(m_jar->all().size(), u"cookie")),
                          Tone::Warning, {{tr("Delete all"), clear}});
}

} // namespace redial::ui
