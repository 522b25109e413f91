#include "core/base/native.h"
#include "tests/bench/windows/first_paint.h"
#include "ui/shell/main_window.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"

int main(int argc, char *argv[])
{
    redial::native::preferPlainEventLoops();
    const QApplication application(argc, argv);
    redial::ui::installTheme();
    QApplication::setWindowIcon(redial::ui::applicationIcon());
    redial::ui::MainWindow window(QApplication::arguments().value(1));
    return redial::bench::showAndReport(window);
}
