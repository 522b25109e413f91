#pragma once

#include "ui/pages/document_page.h"

class QComboBox;
class QPushButton;

namespace redial::ui {

class ResultTable;
class SimulationCharts;
class SimulationForm;
class TextLabel;

/// A `.sim` file, which is run again whenever it changes.
class SimulatePage : public DocumentPage
{
    Q_OBJECT

public:
    SimulatePage(Workspace &workspace, SharedDocument document);

    Place place() const override;
    SimulationCharts &charts() const { return *m_charts; }

signals:
    void saveAsWanted(const QByteArray &text);

protected:
    void load() override;

private:
    QWidget *makeBar();
    void setValue(const QString &key, const QString &value);
    void showRunning();

    QComboBox *m_scenarios;
    TextLabel *m_summary;
    QPushButton *m_run;
    SimulationForm *m_form;
    TextLabel *m_note;
    SimulationCharts *m_charts;
    ResultTable *m_table;
    Seed m_seed = 1;
};

} // namespace redial::ui
