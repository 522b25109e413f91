#include "tests/bench/windows/first_paint.h"

#include <QChartView>
#include <QLineSeries>

int main(int argc, char *argv[])
{
    qputenv("QT_NO_GLIB", "1");
    const QApplication application(argc, argv);
    QChartView view;
    auto *series = new QLineSeries;
    series->append({{0, 1}, {1, 2}, {2, 4}, {3, 8}});
    view.chart()->addSeries(series);
    view.chart()->createDefaultAxes();
    view.resize(1280, 720);
    return redial::bench::showAndReport(view);
}
