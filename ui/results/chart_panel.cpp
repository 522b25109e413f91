#include "ui/results/chart_panel.h"

#include "core/base/files.h"
#include "core/base/off_thread.h"
#include "core/base/text.h"
#include "ui/charts/chart_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"

#include <QMenu>
#include <QToolButton>

namespace redial::ui {

ChartPanel::ChartPanel(QString fileName)
    : TabPanel(tr("Charts")), m_fileName(std::move(fileName)), m_exportMenu(new QMenu(tr("&Export"), this))
{
}

ChartPanel::Filler ChartPanel::fillerOf(const QByteArray &bytes)
{
    return [bytes](QIODevice &file) { return file.write(bytes) == bytes.size(); };
}

ChartView &ChartPanel::currentChart() const
{
    auto *chart = qobject_cast<ChartView *>(currentPage());
    return chart ? *chart : *currentPage()->findChild<ChartView *>();
}

void ChartPanel::addChartTools()
{
    const auto addZoomTool = [this](const QString &iconName, const QString &name, void (ChartView::*act)()) {
        QToolButton *button = makeIconButton(iconName, name);
        connect(button, &QToolButton::clicked, this, [this, act] { (currentChart().*act)(); });
        addTool(button);
    };
    addZoomTool("zoom-out", tr("Zoom out"), &ChartView::zoomOut);
    addZoomTool("zoom-in", tr("Zoom in"), &ChartView::zoomIn);
    addZoomTool("fit", tr("Fit"), &ChartView::fit);

    for (const auto &[suffix, format] :
         {std::pair{u"png"_s, ImageFormat::Png}, {u"svg"_s, ImageFormat::Svg}}) {
        addExport(tr("Chart as %1…").arg(suffix.toUpper()), suffix,
                  [this, as = format] { return fillerOf(currentChart().toImage(as)); });
    }
    QToolButton *button = makeIconButton("save", tr("Export"));
    button->setMenu(m_exportMenu);
    addTool(button);
}

void ChartPanel::addExport(const QString &title, const QString &suffix,
                           const std::function<Filler()> &prepare)
{
    const auto write = [this, prepare](const QString &path) {
        runOffThread(
            this, [path, fill = prepare()] { return writeFile(path, fill); },
            [this](const std::optional<QString> &problem) {
                if (problem)
                    emit failed(capitalized(*problem));
            });
    };
    m_exportMenu->addAction(title, this, [this, suffix, write] {
        chooseFileToSave(this, tr("Export"), m_fileName + u'.' + suffix, write);
    });
}

} // namespace redial::ui
