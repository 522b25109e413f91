#include "ui/compare/compare_page.h"

#include "ui/compare/compare_charts.h"
#include "ui/compare/contender_panel.h"
#include "ui/compare/figure_table.h"
#include "ui/compare/trial_bar.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QSettings>
#include <QSplitter>

namespace redial::ui {

ComparePage::ComparePage(QSettings &settings) : m_bar(new TrialBar), m_banner(new Banner)
{
    const QString key = u"compare/policies"_s;
    const QStringList stored = settings.value(key).toStringList();
    m_contest.setQuestions(m_bar->questions());
    for (const QString &text :
         stored.size() >= Contest::Fewest
             ? stored
             : QStringList{"exponential attempts=5", "fixed attempts=5", "requests-adapter"})
        m_contest.add(text);

    m_panel = new ContenderPanel(m_contest);
    m_charts = new CompareCharts(m_contest);
    auto *table = new FigureTable(m_contest);
    QSplitter *columns = makeSplitter(Qt::Horizontal, m_panel, m_charts, {430, 640});
    columns->setStretchFactor(1, 1);
    QVBoxLayout *body = makeColumn({columns, makeRule(), table});
    body->setStretchFactor(columns, 1);
    QWidget *surface = wrap(body);
    useSurface(*surface);
    setLayout(makeColumn({m_bar, m_banner, makeRule(), surface}));
    static_cast<QBoxLayout *>(layout())->setStretchFactor(surface, 1);
    table->setChosen(0);

    connect(m_bar, &TrialBar::changed, this, [this] {
        Questions questions = m_bar->questions();
        questions.seed = m_contest.questions().seed;
        m_contest.setQuestions(questions);
    });
    connect(&m_contest, &Contest::changed, this, [this, &settings, key] {
        m_banner->hide();
        if (settings.value(key).toStringList() != m_contest.texts())
            settings.setValue(key, m_contest.texts());
    });
    connect(m_panel, &ContenderPanel::chosenChanged, table,
            [this, table] { table->setChosen(m_panel->chosen()); });
    connect(table, &FigureTable::picked, m_panel, &ContenderPanel::choose);
    connect(m_charts, &CompareCharts::picked, m_panel, &ContenderPanel::choose);
    connect(m_charts, &CompareCharts::failed, m_banner, qOverload<const QString &>(&Banner::showMessage));
    connect(m_panel, &ContenderPanel::useWanted, this, &ComparePage::useWanted);
}

ComparePage::~ComparePage()
{
    // They read the contest, which as a member would go before them.
    qDeleteAll(findChildren<QWidget *>(Qt::FindDirectChildrenOnly));
}

QMenu *ComparePage::exportMenu() const
{
    return m_charts->exportMenu();
}

void ComparePage::showPolicy(const QString &text, const QString &method)
{
    m_bar->setMethod(method);
    if (!m_contest.texts().contains(text))
        m_contest.add(text);
    if (const qsizetype place = m_contest.texts().indexOf(text); place >= 0)
        m_panel->choose(place);
    else
        m_banner->showMessage(tr("Six policies are the most that can be compared. Remove one first."));
}

} // namespace redial::ui
