#include "core/base/names.h"
#include "core/base/native.h"
#include "tests/bench/measure.h"
#include "tests/driver/app_driver.h"
#include "tests/support/suite.h"
#include "ui/theme/theme.h"

#include <QApplication>

int main(int argc, char *argv[])
{
    using namespace redial::bench;
    constexpr auto Groups = std::to_array<redial::Named<void (*)()>>({{benchCommandLine, u"cli"},
                                                                      {benchCompare, u"compare"},
                                                                      {benchConversion, u"import"},
                                                                      {benchEngine, u"engine"},
                                                                      {benchRunFiles, u"run"},
                                                                      {benchResponseView, u"response"},
                                                                      {benchHistory, u"history"},
                                                                      {benchLab, u"lab"},
                                                                      {benchSimulate, u"simulate"},
                                                                      {benchPeers, u"peers"},
                                                                      {benchScaling, u"scaling"},
                                                                      {benchStartUp, u"start"},
                                                                      {benchTransfers, u"transfers"},
                                                                      {benchWindow, u"window"},
                                                                      {benchWorkspace, u"workspace"}});

    redial::test::forgetProxyVariables();
    redial::test::preferOffscreen();
    redial::native::preferPlainEventLoops();
    const QApplication application(argc, argv);
    redial::ui::installTheme();
    const QStringList wanted = QApplication::arguments().mid(1);
    for (const auto &[run, name] : Groups) {
        if (wanted.isEmpty() || wanted.contains(name))
            run();
    }
}
