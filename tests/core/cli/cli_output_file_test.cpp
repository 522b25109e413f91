#include "tests/core/base/scratch_folder.h"
#include "tests/core/cli/program.h"
#include "tests/support/suite.h"

#include <QDir>

namespace redial {

class CliOutputFileTest : public QObject
{
    Q_OBJECT

private slots:
    void aLargeBodyGetsTheUsualPermissionsAndLeavesNothingBehind()
    {
        const QByteArray body(3'000'000, 'x');
        const test::WitnessServer server(u"200 body:"_s + QString::fromLatin1(body));
        const test::ScratchFolder folder;
        const QFile::Permissions usual = QFile::permissions(folder.add("linked", "old"));
        QVERIFY(QFile::setPermissions(folder.add("private", "old"), QFile::ReadOwner | QFile::WriteOwner));
        QVERIFY(QFile::link(folder.filePath("linked"), folder.filePath("link")));
        for (const QString &name : QStringList{"new", "private", "link"}) {
            const test::ProgramResult result = server.send({"-o", folder.filePath(name), "--json"});
            QCOMPARE(result.json().value(u"response")[u"body"].toString().size(), body.size());
            QVERIFY(test::bytesOfFile(folder.filePath(name)) == body);
        }
        QCOMPARE(QFile::permissions(folder.filePath("new")), usual);
        QVERIFY(!(QFile::permissions(folder.filePath("private")) & QFile::ReadOther));
        QVERIFY(QFileInfo(folder.filePath("link")).isSymLink());
        QCOMPARE(QDir(folder.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot).size(),
                 4);
    }

    void theHarCannotReplaceTheBody()
    {
        const test::WitnessServer server("200");
        const test::ScratchFolder folder;
        QVERIFY(QFile::link(folder.path(), folder.filePath("here")));
        const test::ProgramResult result =
            server.send({"-o", folder.filePath("out"), "--har", folder.filePath("here/out")});
        QVERIFY2(result.errors.contains("a file of its own"), qPrintable(result.errors));
        QCOMPARE(result.status, 2);
        QCOMPARE(server.requests().size(), 0);
    }
};

REDIAL_TEST(CliOutputFileTest)

} // namespace redial

#include "cli_output_file_test.moc"
