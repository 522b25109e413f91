#include "tests/driver/app_driver.h"
#include "tests/support/suite.h"
#include "ui/theme/theme.h"

#include <QApplication>

int main(int argc, char *argv[])
{
    redial::test::preferOffscreen();
    const QApplication application(argc, argv);
    redial::ui::installTheme();
    return redial::test::runTests(QApplication::arguments());
}
