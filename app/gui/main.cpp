#include "core/base/native.h"
#include "ui/shell/main_window.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QLoggingCategory>
#include <QStandardPaths>

int main(int argc, char *argv[])
{
    // Qt's warnings about a server's faults would repeat what the window shows.
    QLoggingCategory::setFilterRules("qt.network.*.warning=false");
    redial::native::preferPlainEventLoops();
    const QApplication application(argc, argv);
    QApplication::setApplicationName("redial");
    QApplication::setApplicationVersion(REDIAL_VERSION);
    QApplication::setDesktopFileName("redial");

    QCommandLineParser parser;
    parser.setApplicationDescription("An API client that shows exactly what retries do.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("PATH", "A folder of .http files, one such file, or a .lab or .sim file.",
                                 "[PATH]");
    parser.process(application);
    if (parser.positionalArguments().size() > 1)
        parser.showHelp(2);

    redial::ui::installTheme();
    QApplication::setWindowIcon(redial::ui::applicationIcon());
    redial::ui::MainWindow window(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation),
                                  parser.positionalArguments().value(0));
    const redial::native::InterruptWatcher interrupts;
    QObject::connect(&interrupts, &redial::native::InterruptWatcher::interrupted, &window, &QWidget::close);
    window.show();
    return QApplication::exec();
}
