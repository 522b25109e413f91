#include "core/base/files.h"
#include "core/base/text.h"
#include "core/lab/fault_server.h"
#include "tests/bench/measure.h"

#include <QProcess>
#include <QTemporaryDir>

namespace redial::bench {
namespace {

constexpr int CheckedRequests = 1000;

} // namespace

void benchRunFiles()
{
    FaultServer server;
    server.play(*FaultScript::parse("200 body:\"{\\\"id\\\": 7, \\\"state\\\": \\\"done\\\"}\"",
                                    FaultScript::Use::Server));
    const QString origin = server.listen()->toString();
    const QTemporaryDir folder;
    QString text = u"@host = %1\n"_s.arg(origin);
    for (int number = 1; number <= CheckedRequests; ++number) {
        text += u"\n### Item %1\n# @expect status == 200\n# @expect $.state == \"done\"\n"
                "GET {{host}}/items/%1\n"_s.arg(number);
    }
    require(!writeFile(folder.filePath("items.http"), text.toUtf8()), "writing the requests");

    const QString redial = REDIAL_BIN_DIR "/redial";
    const QString bare = REDIAL_BIN_DIR "/redial-bench-loop";
    const QStringList plain{"run", folder.path()};
    const QStringList reported =
        plain
        + QStringList{"--json", "--junit", folder.filePath("out.xml"), "--html", folder.filePath("out.html")};
    const QStringList loop{origin + u"/items/"_s, QString::number(CheckedRequests)};
    const auto raceLoop = [&](const QStringList &arguments) {
        return race(9, [&] { runProgram(redial, arguments); }, [&] { runProgram(bare, loop); });
    };
    reportRatio("redial run, 1,000 checked requests", raceLoop(plain), "a bare loop", "at most 1.25x");
    const auto runRelayed = [&] { runProgram(bare, loop + QStringList{"relayed"}); };
    reportRatio("a bare loop behind a bare relay", race(9, runRelayed, [&] { runProgram(bare, loop); }),
                "a bare loop");
    reportRatio("redial run with all three reports", raceLoop(reported), "a bare loop");
    report("its peak memory",
           u"%1 MB, %2 MB with reports (a bare loop: %3 MB)"_s.arg(qRound(peakMemoryOf(redial, plain)))
               .arg(qRound(peakMemoryOf(redial, reported)))
               .arg(qRound(peakMemoryOf(bare, loop))),
           "at most 40 MB");
}

} // namespace redial::bench
