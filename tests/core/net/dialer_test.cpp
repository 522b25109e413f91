#include "core/net/dialer.h"
#include "tests/support/raw_server.h"
#include "tests/support/suite.h"

#include <QSignalSpy>
#include <QTcpSocket>

namespace redial {

class DialerTest : public QObject
{
    Q_OBJECT

private slots:
    void aFailedLookupIsADnsFailure()
    {
        // Qt fails an empty name without asking a name server.
        Dialer dialer({}, 80, nullptr);
        QSignalSpy failures(&dialer, &Dialer::failed);
        dialer.start();
        QTRY_COMPARE(failures.size(), 1);
        QCOMPARE(failures[0][0].value<Failure>().kind, FailureKind::Dns);
    }

    void reachesANameAtWhicheverAddressListens()
    {
        const test::RawServer server({test::RawReply::whole(200)});
        Dialer dialer("localhost", server.serverPort(), nullptr);
        QSignalSpy connections(&dialer, &Dialer::connected);
        dialer.start();
        QTRY_COMPARE(connections.size(), 1);
        QCOMPARE(connections[0][0].value<QTcpSocket *>()->peerAddress(), server.serverAddress());
    }
};

REDIAL_TEST(DialerTest)

} // namespace redial

#include "dialer_test.moc"
