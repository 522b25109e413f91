#include "core/base/text.h"
#include "tests/core/cli/program.h"
#include "tests/support/certificate.h"
#include "tests/support/nginx.h"
#include "tests/support/suite.h"

namespace redial {

class CliCredentialsTest : public QObject
{
    Q_OBJECT

private slots:
    void sendMasksCredentialsButLeavesTheBody()
    {
        const test::WitnessServer server("200 x-echo:canary-77 set-cookie:id=canary-88 body:canary-77");
        const test::ProgramResult result =
            server.send({"-H", "Authorization: Bearer canary-77", "--until", "body == x", "--retry",
                         "fixed attempts=2 delay=0", "--json"});
        QCOMPARE(result.status, 1);
        QVERIFY2(!result.errors.contains("canary"), qPrintable(result.errors));
        QCOMPARE(result.json().value("response")["body"], "canary-77");
        QCOMPARE(result.output.count("canary"), 1);
    }

    void sendGoesThroughTheGivenProxy()
    {
        const test::WitnessServer origin("200 body:direct");
        const test::WitnessServer proxy("200 body:relayed");
        QCOMPARE(origin.send({"--proxy", proxy.url({})}).output, "relayed");
        QCOMPARE(QByteArray(proxy.request(0).origin + proxy.request(0).target), origin.url().toUtf8());
        QCOMPARE(origin.send({"--proxy", "none"}).output, "direct");
    }

    void sendOffersAClientCertificate()
    {
        const test::Certificate client;
        const test::Nginx nginx(
            u"ssl_verify_client on; ssl_client_certificate \"%1\"; return 200 $ssl_client_verify;"_s.arg(
                client.path()));
        const QStringList arguments{"send", nginx.url(), "-k", "--retry", "none"};
        QCOMPARE(test::Program(arguments).finish().status, 1);
        const QStringList identity{"--cert", client.path(), "--key", client.keyPath()};
        QCOMPARE(test::Program(arguments + identity).finish().output, "SUCCESS");
    }
};

REDIAL_TEST(CliCredentialsTest)

} // namespace redial

#include "cli_credentials_test.moc"
