#include "tests/core/cli/program.h"
#include "tests/core/importers/imported.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace redial {

class ImportWriterTest : public QObject
{
    Q_OBJECT

private slots:
    void aFolderInUseGetsANewOneAndKeepsItsAuth()
    {
        test::TrialWorkspace workspace;
        workspace.put("_defaults.http", "# @default auth bearer token=mine");
        workspace.put("requests/a.http", "kept");
        const Collection collection = readImport("curl " + workspace.server.url().toUtf8())->collection;
        const Result<ImportSummary> summary = writeImport(collection, workspace.session.options().root);
        QCOMPARE(summary->folder, workspace.tree.filePath("api/requests-2"));
        QCOMPARE(workspace.tree.bytesOf("api/requests/a.http"), "kept");
        const ReceivedRequest request = workspace.sent(*readSource(summary->folder + "/requests.http"));
        QVERIFY(request.method == "GET" && !request.headers.contains("Authorization"));
    }

    void aFailureLeavesNothing()
    {
        const test::FolderTree tree;
        const QString file = tree.put("a.curl", "curl a.example -u a:canary -d " + QByteArray(100'000, 'x'));
        const QString script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" import \"$1\" --out \"$2\"";
        const test::ProgramResult result =
            test::Program({"-c", script, test::Program::Redial, file, tree.filePath("new/api")}, "/bin/bash")
                .finish();
        QCOMPARE(result.status, 2);
        VERIFY_HAS(result.errors, "Cannot write a.http");
        QCOMPARE(QDir(tree.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 QStringList{"a.curl"});
    }

    void saysWhatAFileIsNot()
    {
        VERIFY_HAS(test::Imported("hello").error, "it is not curl commands, a Postman collection");
        VERIFY_HAS(test::Imported("{\n\"a\": }").error, "line 2: it is not valid JSON");
        VERIFY_HAS(test::Imported("{\"requests\": []}").error, "format 1");
        VERIFY_HAS(test::Imported(" \n").error, "it is empty");
        VERIFY_HAS(test::Imported("{\"item\":" + QByteArray("[{\"item\":").repeated(50'000) + "[]"
                                  + QByteArray("}]").repeated(50'000) + '}')
                       .error,
                   "nested more than 32 deep");
    }

    void aKeyInAQueryIsMaskedInAHar()
    {
        const test::FolderTree tree;
        const test::RecordingServer server;
        QCOMPARE(test::Program({"send", server.url("/?api_key=canary%2F77&page_token=kept"), "--har",
                                tree.filePath("a.har")})
                     .finish()
                     .status,
                 0);
        QVERIFY(!tree.bytesOf("a.har").contains("canary")
                && tree.bytesOf("a.har").contains("page_token=kept"));
    }

    void aRunComesBackFromItsHarAndIsAudited()
    {
        const test::FolderTree tree;
        const QString har = tree.filePath("run.har");
        const test::WitnessServer server("503, reset, 200");
        QCOMPARE(server
                     .send({"-d", "{{a}}", "-H", "Authorization: Bearer canary-77", "--retry",
                            "fixed delay=50ms unsafe=always", "--har", har})
                     .status,
                 0);
        QVERIFY(!test::bytesOfFile(har).contains("canary"));

        const test::ProgramResult audit = test::Program({"audit", har, "--json"}).finish();
        QCOMPARE(audit.status, 1);
        QCOMPARE(audit.column("calls", "attempts"), "[3]");
        QCOMPARE(audit.column("findings", "rule"), "[\"unsafe-repeat\"]");

        const test::ProgramResult imported =
            test::Program({"import", har, "--out", tree.filePath("api"), "--json"}).finish();
        QCOMPARE(imported.json().value(u"requests"), 3);
        QCOMPARE(test::Program({"run", tree.filePath("api"), "--retry", "fixed delay=0 unsafe=always"})
                     .finish()
                     .status,
                 0);
        QCOMPARE(server.requests().last().body, "{{a}}");
    }

    void aRedirectThatWasHeldBackIsDatedWhenItLeft()
    {
        const test::FolderTree tree;
        const test::WitnessServer server("307 location:/b retry-after:0.3, 200");
        QCOMPARE(server.send({"--har", tree.filePath("a.har")}).status, 0);
        const QJsonValue entries = QJsonDocument::fromJson(tree.bytesOf("a.har"))[u"log"][u"entries"];
        const auto startOf = [&entries](int place) {
            return QDateTime::fromString(entries[place][u"startedDateTime"].toString(), Qt::ISODateWithMs);
        };
        QVERIFY(startOf(0).msecsTo(startOf(1)) >= 299);
    }

    void formsWithOnlyTheirFieldsAreToldApart()
    {
        const QByteArray entry =
            "{`startedDateTime`: `2027-01-01T00:00:0#Z`, `time`: 1, `response`: {`status`: 503}, "
            "`request`: {`method`: `POST`, `url`: `http://h.example/`, `postData`: "
            "{`params`: [{`name`: `n`, `value`: `#`}]}}}";
        const test::FolderTree tree;
        tree.put("a.har", test::jsonOf("{`log`: {`entries`: [" + QByteArray(entry).replace('#', '0') + ','
                                       + QByteArray(entry).replace('#', '1') + "]}}"));
        QCOMPARE(
            test::Program({"audit", tree.filePath("a.har"), "--json"}).finish().column("calls", "attempts"),
            "[1,1]");
    }

    /// The corpus is not part of this project.
    void publicFilesGiveTheirRequests()
    {
        const QString folder = QString::fromUtf8(REDIAL_SOURCE_DIR "/../shared/corpus/");
        const QByteArray table = test::bytesOfFile(folder + "files.tsv");
        if (table.isEmpty())
            QSKIP("There is no corpus");
        for (const QByteArray &row : table.trimmed().split('\n').sliced(1)) {
            const QByteArrayList cells = row.split('\t');
            if (cells[1].isEmpty() || row.startsWith("http/") || row.startsWith("jsonpath/"))
                continue;
            const test::Imported imported(test::bytesOfFile(folder + QString::fromUtf8(cells[0])));
            QVERIFY2(imported.error.isEmpty() && imported.items.size() == cells[1].toInt(),
                     cells[0].constData());
            for (const BatchItem &item : imported.items)
                QVERIFY2(!item.request().problem, cells[0].constData());
        }
    }
};

REDIAL_TEST(ImportWriterTest)

} // namespace redial

#include "import_writer_test.moc"
