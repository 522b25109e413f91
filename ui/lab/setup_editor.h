#pragma once

#include "core/lab/setup_text.h"
#include "ui/widgets/tab_panel.h"

class QComboBox;
class QLineEdit;

namespace redial::ui {

class SetupFields;
class SourceEditor;
class StepEditor;

/// A set-up's routes, its server's settings and its text, all views of that text.
class SetupEditor : public TabPanel
{
    Q_OBJECT

public:
    SetupEditor();

    void load(const QByteArray &text, const std::optional<SetupProblem> &problem);
    void showProblem();

signals:
    /// By the user: the whole text as it is to be. load() must follow.
    void edited(const QByteArray &text);

private:
    QWidget *makeRoutes();
    void showRoute();
    QString badKeyIn(qsizetype section) const;

    SetupText m_setup;
    std::optional<SetupProblem> m_problem;
    /// The section that the Routes tab shows.
    qsizetype m_section = 0;

    QComboBox *m_routes;
    QLineEdit *m_match;
    QWidget *m_matchRow = nullptr;
    StepEditor *m_steps;
    SetupFields *m_routeFields;
    SetupFields *m_serverFields;
    SourceEditor *m_source;
    QWidget *m_routesPage;
    QWidget *m_serverPage;
};

} // namespace redial::ui
