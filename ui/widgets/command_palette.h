#pragma once

#include "ui/widgets/matching.h"
#include "ui/widgets/pick_list.h"

#include <QPointer>

class QLineEdit;

namespace redial::ui {

/// Lies over a window, and runs one of many entries after a few letters of its title or detail.
class CommandPalette : public QWidget
{
    Q_OBJECT

public:
    /// A title, a detail, a shortcut to show, and what to run.
    using Entry = PickItem;

    explicit CommandPalette(QWidget *window);

    /// An entry runs once the palette has closed and the focus is back, so it may open the palette again.
    void open(QList<Entry> entries);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    bool filterKey(QKeyEvent &event);
    void showMatches();
    void place();
    void dismiss();

    QLineEdit *m_query;
    PickList *m_list;
    QWidget *m_nothing;
    QWidget *m_card;
    QList<Entry> m_entries;
    Matcher m_matcher;
    QPointer<QWidget> m_focusBefore;
};

} // namespace redial::ui
