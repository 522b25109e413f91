#include "tests/bench/measure.h"
#include "tests/driver/app_driver.h"

#include <QApplication>

namespace redial::bench {
namespace {

constexpr int WorkspaceSize = 10'000;

QByteArray benchRequestText(int number)
{
    return u"### Create order %1\n# @retry exponential attempts=5\n# @expect status == 201\n"
           "POST {{host}}/customers/%1/orders?expand=items\nAuthorization: Bearer {{token}}\n"
           "Content-Type: application/json\n\n{\n  \"sku\": \"A%1\",\n  \"count\": 2\n}\n\n"_s.arg(number)
               .toUtf8();
}

/// How long the window takes to deal with what `act` does, painting included.
double pauseAfter(const std::function<void()> &act)
{
    return millisecondsOf([&act] {
        act();
        QCoreApplication::processEvents();
    });
}

double slowestKey(const QString &text)
{
    double slowest = 0;
    for (const QChar key : text)
        slowest =
            std::max(slowest, pauseAfter([key] { QTest::keyClicks(QApplication::focusWidget(), key); }));
    return slowest;
}

void benchWorkspaceOf(int fileCount)
{
    test::AppDriver app;
    const auto nameOfFile = [](int file) { return u"area-%1/file-%2.http"_s.arg(file / 25).arg(file); };
    for (int file = 0; file < fileCount; ++file) {
        QByteArray text;
        for (int request = 0; request < WorkspaceSize / fileCount; ++request)
            text += benchRequestText(file * WorkspaceSize / fileCount + request);
        app.writeToWorkspace(nameOfFile(file), text);
    }
    const QString work = u"10,000 requests in %1"_s.arg(counted(fileCount, u"file"));

    // What an earlier group has left to delete is no part of this.
    QTest::qWait(100);
    double block = 0;
    const double opening = millisecondsOf([&] {
        block = pauseAfter([&app] { app.workbench().openPath(app.workspacePath()); });
        block = std::max(
            block, longestBlockUntil([&app] { return app.workbench().studio().folder()->hasScanned(); }));
    });
    report(u"opening "_s + work, u"%1 ms, longest block %2 ms"_s.arg(qRound(opening)).arg(qRound(block)),
           "at most 100 ms");

    const double file = pauseAfter([&] { app.workbench().openPath(app.workspacePath(nameOfFile(0))); });
    app.press(Qt::Key_L, Qt::ControlModifier);
    const double edit = slowestKey("{{host}}/edited");
    app.press(Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
    const double filter = slowestKey("order 9876");
    require(app.treeRows().last().trimmed() == u"Create order 9876", "filtering the tree");
    const double palette = pauseAfter([&app] { app.press(Qt::Key_K, Qt::ControlModifier); });
    report(
        u"working in "_s + work,
        u"a file opens in %1 ms; slowest key %2 ms in the form, %3 ms in the filter, %4 ms in the palette"_s
            .arg(qRound(file))
            .arg(qRound(edit))
            .arg(qRound(filter))
            .arg(qRound(std::max(palette, slowestKey("order 9876")))),
        "at most 100 ms");
}

} // namespace

void benchWorkspace()
{
    benchWorkspaceOf(500);
    benchWorkspaceOf(1);
}

} // namespace redial::bench
