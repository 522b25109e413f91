#pragma once

#include "ui/widgets/tab_panel.h"

class QIODevice;
class QMenu;

namespace redial::ui {

class ChartView;

/// Tabs that each have a chart, with the tools to zoom the current one and to export it.
class ChartPanel : public TabPanel
{
    Q_OBJECT

public:
    QMenu *exportMenu() const { return m_exportMenu; }

signals:
    void failed(const QString &message);

protected:
    using Filler = std::function<bool(QIODevice &)>;

    /// `fileName` is suggested for an export, with no suffix.
    explicit ChartPanel(QString fileName);

    static Filler fillerOf(const QByteArray &bytes);

    ChartView &currentChart() const;
    /// After any tool of the subclass's own.
    void addChartTools();
    /// `prepare` takes what is to be written, which another thread then writes.
    void addExport(const QString &title, const QString &suffix, const std::function<Filler()> &prepare);

private:
    QString m_fileName;
    QMenu *m_exportMenu;
};

} // namespace redial::ui
