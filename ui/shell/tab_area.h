#pragma once

#include "ui/documents/workspace.h"
#include "ui/widgets/banner.h"

#include <QWidget>

class QStackedWidget;
class QTabBar;

namespace redial::ui {

struct Tab {
    enum class Kind {
        Requests,
        Defaults,
        Environments,
        Cookies,
        Run,
        Lab,
        Simulate,
        Compare,
        Learn,
        Import,
        History
    };

    Kind kind = Kind::Requests;
    /// Null for the history, imports, the comparison and the lessons, which belong to none.
    Workspace *workspace = nullptr;
    /// Requests, Defaults, Lab and Simulate.
    SharedDocument document;
    /// Environments: the folder whose files it edits.
    QString folder;
    /// Import: the name of what came in.
    QString name;

    bool isSetup() const { return kind == Kind::Lab || kind == Kind::Simulate; }
    bool operator==(const Tab &) const = default;
};

/// A row of tabs over their pages. A page is made when its tab is first shown.
class TabArea : public QWidget
{
    Q_OBJECT

public:
    using PageMaker = std::function<QWidget *(const Tab &)>;
    using Titler = std::function<QString(const Tab &)>;

    /// `corner` goes at the right of the tabs.
    TabArea(PageMaker makePage, Titler title, QWidget *corner);
    ~TabArea() override;
    Q_DISABLE_COPY_MOVE(TabArea)

    /// In the order that they are shown in.
    QList<Tab> tabs() const;
    std::optional<Tab> current() const;
    QWidget *currentPage() const;
    /// Null if it has not been made.
    QWidget *pageOf(const Tab &tab) const;
    /// For what concerns no one page.
    Banner &banner() const { return *m_banner; }

    /// A question about the tabs as they stand, which is withdrawn when another is shown or one is closed.
    Banner &ask(const QString &message, const QList<Banner::Choice> &choices);

    void add(const Tab &tab);
    QWidget *show(const Tab &tab);
    void showNeighbour(int step);
    void removeIf(const std::function<bool(const Tab &)> &isToGo);
    void updateTitles();

signals:
    void currentChanged();
    void pageClosing(QWidget *page);
    void closeRequested(const redial::ui::Tab &tab);

private:
    struct Entry {
        Tab tab;
        QWidget *page = nullptr;
    };

    int indexOf(const Tab &tab) const;
    void showCurrent();
    void withdrawQuestion();

    bool eventFilter(QObject *watched, QEvent *event) override;

    PageMaker m_makePage;
    Titler m_title;
    QList<Entry> m_entries;
    QTabBar *m_bar;
    Banner *m_banner;
    Banner *m_question = nullptr;
    QStackedWidget *m_pages;
    bool m_rearranging = false;
};

} // namespace redial::ui
