#include "core/lab/fault_server.h"
#include "tests/bench/measure.h"

#include <QDir>
#include <QTemporaryDir>

#include <deque>

namespace redial::bench {
namespace {

/// Makes the input of a size in a folder, and gives the program's arguments.
using Job = std::function<QStringList(const QDir &folder, int size)>;

void reportGrowth(const QString &work, int size, const Job &job)
{
    const QString redial = REDIAL_BIN_DIR "/redial";
    const QTemporaryDir smallFolder;
    const QTemporaryDir largeFolder;
    const QStringList small = job(smallFolder.path(), size / 10);
    const QStringList large = job(largeFolder.path(), size);
    const auto [slow, quick] =
        race(3, [&] { runProgram(redial, large); }, [&] { runProgram(redial, small); });
    const double memory = peakMemoryOf(redial, large);
    report(work.arg(groupedNumber(size)),
           u"%1x the time of a tenth (%2 ms), %3x its memory (%4 MB)"_s.arg(slow / quick, 0, 'f', 1)
               .arg(qRound(slow))
               .arg(memory / peakMemoryOf(redial, small), 0, 'f', 1)
               .arg(qRound(memory)),
           "about 10x");
}

QString written(const QDir &folder, const QString &name, const QString &text)
{
    QFile file(folder.filePath(name));
    require(file.open(QIODevice::WriteOnly) && file.write(text.toUtf8()) > 0, "writing the input");
    return file.fileName();
}

QString counting(const QString &text, int count)
{
    QString all;
    for (int number = 0; number < count; ++number)
        all += text.arg(number);
    return all;
}

} // namespace

void benchScaling()
{
    FaultServer server;
    const QString origin = server.listen()->toString();
    const QString request =
        "###\n# @capture id%1 = status\nGET " + origin + "/%1\nX-Api-Key: key-%1-secret\n\n";
    reportGrowth("list, %1 requests in a file", 20'000, [&](const QDir &folder, int size) {
        return QStringList{"list", "--json", written(folder, "a.http", counting(request, size))};
    });
    reportGrowth("run with reports, %1 requests in a file", 10'000, [&](const QDir &folder, int size) {
        return QStringList{"run", "--json", "--html", folder.filePath("a.html"),
                           written(folder, "a.http", counting(request, size))};
    });
    reportGrowth("run, %1 files", 10'000, [&](const QDir &folder, int size) {
        for (int number = 0; number < size; ++number)
            written(folder, u"%1.http"_s.arg(number), request.arg(number));
        return QStringList{"run", folder.path()};
    });
    reportGrowth("run, %1 variables", 50'000, [&](const QDir &folder, int size) {
        written(folder, ".env", counting("NAME%1=value-%1-secret\n", size));
        return QStringList{
            "run", written(folder, "a.http", counting("@v%1 = {{NAME%1}}\n", size) + counting(request, 20))};
    });
    reportGrowth("run, 20 requests of %1 headers", 1000, [&](const QDir &folder, int size) {
        return QStringList{"run", "--json",
                           written(folder, "a.http",
                                   ("###\nGET " + origin + '\n' + counting("X-%1: v\n", size)).repeated(20))};
    });
    reportGrowth("run, %1 attempts", 20'000, [&](const QDir &folder, int size) {
        return QStringList{
            "run", "--json",
            written(folder, "a.http",
                    u"# @retry fixed delay=0 attempts=unlimited\n# @lab 503*%1, 200\nGET {{lab}}/"_s.arg(
                        size - 1))};
    });
    std::deque<FaultServer> servers;
    reportGrowth(
        "send with a check, %1 JSON objects", 1'000'000, [&servers](const QDir & /*folder*/, int size) {
            const QString body = u'[' + counting("{\\\"id\\\":%1,\\\"name\\\":\\\"item\\\"},", size) + "0]";
            servers.emplace_back().play(
                *FaultScript::parse(u"200 body:\"%1\""_s.arg(body), FaultScript::Use::Server));
            return QStringList{"send", servers.back().listen()->toString(), "--expect",
                               "$[?@.id == 7].name == item"};
        });
}

} // namespace redial::bench
