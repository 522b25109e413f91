#include "core/net/gate.h"
#include "tests/support/raw_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

#include <QTcpSocket>

namespace redial {

class GateTest : public QObject
{
    Q_OBJECT

    static void knock(QTcpSocket &client, const QNetworkProxy &gate, const QByteArray &secret)
    {
        client.setProxy(QNetworkProxy::NoProxy);
        client.connectToHost(QHostAddress::LocalHost, gate.port());
        client.write("CONNECT 127.0.0.1:" + QByteArray::number(test::releasedPort())
                     + " HTTP/1.1\r\nProxy-Authorization: " + secret + "\r\n\r\n");
    }

private slots:
    void refusesAClientWithoutItsSecret()
    {
        test::RawServer server({test::RawReply::whole(200)});
        Gate gate({QUrl(server.url())}, nullptr);
        QTcpSocket client;

        knock(client, *gate.listen(), "Bearer guess");

        QVERIFY(test::eventually([&] { return client.state() == QAbstractSocket::UnconnectedState; }));
        QCOMPARE(client.readAll(), "");
        QVERIFY(!gate.dialTimes().started);
    }

    void leadsOnlyToItsOwnOrigin()
    {
        test::RawServer server({test::RawReply::whole(200)});
        Gate gate({QUrl(server.url())}, nullptr);
        const QNetworkProxy proxy = *gate.listen();
        QTcpSocket client;

        knock(client, proxy, proxy.rawHeader("Proxy-Authorization"));

        QVERIFY(test::eventually([&] { return client.bytesAvailable() > 0 && server.acceptedCount() == 1; }));
        QVERIFY(client.readAll().startsWith("HTTP/1.1 200"));
    }
};

REDIAL_TEST(GateTest)

} // namespace redial

#include "gate_test.moc"
