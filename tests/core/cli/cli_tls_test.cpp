#include "core/base/files.h"
#include "tests/core/cli/program.h"
#include "tests/support/certificate.h"
#include "tests/support/nginx.h"
#include "tests/support/suite.h"

namespace redial {

class CliTlsTest : public QObject
{
    Q_OBJECT

    test::ProgramResult send(const QStringList &options) const
    {
        return test::Program(QStringList{"send", m_nginx.url()} + options).finish();
    }

    test::Nginx m_nginx{"return 200 hello;"};

private slots:
    void verifiesByDefault()
    {
        const test::ProgramResult result = send({"--json"});
        QCOMPARE(result.status, 1);
        QCOMPARE(result.column("attempts", "error"), "[\"tls\"]");
    }

    void skipsVerifyingOnlyWhenTold() { QCOMPARE(send({"-k"}).output, "hello"); }

    void trustsAFileHoweverItWasSaved_data()
    {
        const QByteArray pem = test::Certificate::ofServers().pem();
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("clean") << pem;
        QTest::newRow("CRLF") << QByteArray(pem).replace("\n", "\r\n");
        QTest::newRow("BOM") << "\xEF\xBB\xBF" + pem;
        QTest::newRow("no last line end") << pem.trimmed();
        QTest::newRow("comments and blank lines") << "# Our CA\n\n" + pem + "\n\n";
        QTest::newRow("trailing spaces") << QByteArray(pem).replace("\n", " \n");
    }
    void trustsAFileHoweverItWasSaved()
    {
        QFETCH(QByteArray, content);
        const QTemporaryDir folder;
        QVERIFY(!writeFile(folder.filePath("ca.pem"), content));
        QCOMPARE(send({"--cacert", folder.filePath("ca.pem")}).output, "hello");
    }
};

REDIAL_TEST(CliTlsTest)

} // namespace redial

#include "cli_tls_test.moc"
