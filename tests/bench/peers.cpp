#include "core/base/files.h"
#include "core/lab/fault_server.h"
#include "tests/bench/measure.h"

#include <QDir>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace redial::bench {
namespace {

/// The same requests for each client, each with the same two checks. curl checks the status alone.
class PeerSuite
{
public:
    PeerSuite(const QString &origin, int count) : m_count(count)
    {
        const auto each = [&](const QString &text, const QString &between = {}) {
            QStringList items;
            for (int number = 1; number <= count; ++number)
                items.append(QString(text)
                                 .replace(u"URL"_s, u"%1/items/%2"_s.arg(origin).arg(number))
                                 .replace(u"SEQ"_s, QString::number(number)));
            return items.join(between);
        };
        put("redial/items.http",
            each("###\n# @expect status == 200\n# @expect $.state == `done`\nGET URL\n\n"));
        put("httpyac.http", each("###\nGET URL\n\n?\? status == 200\n?\? body state == done\n\n"));
        put("curl.txt", each("url = `URL`\n"));
        put("newman.json", "{`info`: {`name`: `items`}, `item`: ["
                               + each("{`request`: `URL`, `event`: [{`listen`: `test`, `script`: {`exec`: "
                                      "`pm.test('a', () => { pm.response.to.have.status(200); "
                                      "pm.expect(pm.response.json().state).to.eql('done') })`}}]}",
                                      ",")
                               + "]}");
        put("k6.js", "import http from 'k6/http';\nimport { check } from 'k6';\nexport const options = { "
                     "thresholds: { checks: ['rate==1'] } };\n"
                     "const checks = { a: (r) => r.status === 200, b: (r) => r.json().state === 'done' "
                     "};\nexport default function () {\n"
                         + each("check(http.get('URL'), checks);\n") + "}\n");
        put("bruno.json", "{`version`: `1`, `name`: `items`, `type`: `collection`}");
        const QStringList requests =
            each("meta {\n  name: rSEQ\n  type: http\n  seq: SEQ\n}\n\nget {\n  url: URL\n}\n\nassert {\n  "
                 "res.status: eq 200\n  res.body.state: eq done\n}\n",
                 "\f")
                .split(u'\f');
        for (qsizetype index = 0; index < requests.size(); ++index)
            put(u"bruno/r%1.bru"_s.arg(index), requests[index]);
    }

    void race() const
    {
        const QString before = QDir::currentPath();
        QDir::setCurrent(m_folder.path());
        for (const QStringList &peer : QList<QStringList>{
                 {"curl", "-q", "--silent", "--fail", "--config", "curl.txt"},
                 {"k6", "run", "--quiet", "--no-usage-report", "--address", "127.0.0.1:0", "k6.js"},
                 {"httpyac", "send", "httpyac.http", "--all", "--output", "short"},
                 {"newman", "run", "newman.json"},
                 {"bru", "run", "bruno"}}) {
            raceWith(peer.first(), peer.sliced(1));
        }
        QDir::setCurrent(before);
    }

private:
    void put(const QString &name, QString text) const
    {
        QDir().mkpath(QFileInfo(m_folder.filePath(name)).path());
        require(!writeFile(m_folder.filePath(name), text.replace(u'`', u'"').toUtf8()),
                "writing the requests");
    }

    void raceWith(const QString &peer, const QStringList &arguments) const
    {
        const QString work = u"%1, %2"_s.arg(peer, counted(m_count, u"checked request"));
        if (QStandardPaths::findExecutable(peer).isEmpty())
            return report(work, "not on the PATH");
        const bool isTarget = peer == u"bru" || peer == u"newman";
        // Bruno fails its first check when the answer beats its sandbox's start. That does not slow it.
        bool hasPassed = false;
        reportRatio(work,
                    bench::race(
                        m_count > 1 ? 3 : 5, [&] { hasPassed |= tryProgram(peer, arguments); },
                        [] { runProgram(REDIAL_BIN_DIR "/redial", {"run", "redial"}); }),
                    "redial run", isTarget ? u"at least 20x"_s : QString());
        require(hasPassed, qPrintable(peer));
    }

    int m_count;
    QTemporaryDir m_folder;
};

} // namespace

void benchPeers()
{
    qputenv("DO_NOT_TRACK", "1");
    qputenv("NO_UPDATE_NOTIFIER", "1");
    FaultServer server;
    server.play(*FaultScript::parse(
        "200 content-type:application/json body:\"{\\\"id\\\": 7, \\\"state\\\": \\\"done\\\"}\"",
        FaultScript::Use::Server));
    for (const int count : {1, 1000})
        PeerSuite(server.listen()->toString(), count).race();
}

} // namespace redial::bench
