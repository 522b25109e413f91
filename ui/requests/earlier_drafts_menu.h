#pragma once

#include "ui/models/draft.h"

#include <QMenu>

namespace redial::ui {

/// The requests that something else took the place of, so that trying a scenario loses nothing.
class EarlierDraftsMenu : public QMenu
{
    Q_OBJECT

public:
    static constexpr qsizetype MostDrafts = 20;

    explicit EarlierDraftsMenu(QWidget *parent);

    const QList<Draft> &drafts() const { return m_drafts; }
    void setDrafts(const QList<Draft> &drafts);
    void remember(const Draft &draft);

signals:
    void chosen(const redial::ui::Draft &draft);

private:
    QList<Draft> m_drafts;
};

} // namespace redial::ui
