#include "core/base/files.h"
#include "tests/support/nginx.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

#include <QFile>

namespace redial {

/// The root certifies `ec` and `middle`, and `middle` certifies `rsa`. The servers know only the root.
class ClientCertificateTest : public QObject
{
    Q_OBJECT

    QString pathOf(const QString &name) const { return name.isEmpty() ? name : m_folder.filePath(name); }

    void openssl(const QString &arguments) const
    {
        QProcess process;
        process.setWorkingDirectory(m_folder.path());
        process.start("openssl", arguments.split(u' '));
        QVERIFY2(process.waitForFinished() && process.exitCode() == 0,
                 process.readAllStandardError().constData());
    }

    QByteArray contentsOf(const QString &name) const
    {
        QFile file(pathOf(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    void store(const QString &name, const QByteArray &bytes) const
    {
        QVERIFY(!writeFile(pathOf(name), bytes));
    }

    /// It answers with the name in the client's certificate.
    QString askingServer(const QString &more = {}) const
    {
        return u"ssl_client_certificate \"%1\"; ssl_verify_client optional; ssl_verify_depth 2; %2"
               "location / { return 200 \"[$ssl_client_s_dn]\"; }"_s.arg(pathOf("root.pem"), more);
    }

    RequestSpec specWith(const QString &url, const QString &certificate, const QString &key = {},
                         const QString &password = {}) const
    {
        return {.url = url,
                .certificatePath = pathOf(certificate),
                .keyPath = pathOf(key),
                .keyPassword = password};
    }

    static void addColumns()
    {
        for (const char *name : {"certificate", "key", "password", "expected"})
            QTest::addColumn<QString>(name);
    }

    static void addRow(const char *certificate, const char *key, const char *password, const char *expected)
    {
        QTest::addRow("%s %s %s", certificate, key, password) << certificate << key << password << expected;
    }

    QTemporaryDir m_folder;

private slots:
    void initTestCase()
    {
        const QString curve = "ec -pkeyopt ec_paramgen_curve:prime256v1";
        const auto issue = [this](const QString &name, const QString &kind, const QString &issuer) {
            openssl(u"req -x509 -nodes -days 2 -subj /CN=%1 -keyout %1.key -out %1.pem -newkey %2"_s.arg(name,
                                                                                                         kind)
                    + (issuer.isEmpty() ? QString() : u" -CA %1.pem -CAkey %1.key"_s.arg(issuer)));
        };
        issue("root", curve, {});
        issue("middle", curve, "root");
        issue("ec", curve, "root");
        issue("rsa", "rsa:2048", "middle");
        issue("ed", "ed25519", "root");
        openssl("pkey -in ec.key -aes256 -passout pass:canary -out ec-locked.key");
        openssl("rsa -in rsa.key -traditional -aes256 -passout pass:canary -out rsa-locked.key");
        openssl("pkcs12 -export -in rsa.pem -inkey rsa.key -certfile middle.pem -passout pass:canary -out "
                "rsa.p12");
        openssl("pkcs12 -export -in ec.pem -inkey ec.key -passout pass: -out ec.p12");
        openssl("x509 -in ec.pem -outform der -out ec.der");
        store("chain.pem", contentsOf("rsa.pem") + contentsOf("middle.pem"));
        store("both.pem", contentsOf("ec.pem") + contentsOf("ec.key"));
        store("windows.pem",
              "\xEF\xBB\xBF"
                  + QByteArray(contentsOf("rsa.key") + contentsOf("chain.pem")).replace("\n", "\r\n"));
        store("cut.pem", contentsOf("ec.pem").remove(100, 130));
    }

    void isOffered_data()
    {
        addColumns();
        addRow("ec.pem", "ec.key", "", "[CN=ec]");
        addRow("ec.pem", "ec-locked.key", "canary", "[CN=ec]");
        addRow("both.pem", "", "", "[CN=ec]");
        addRow("chain.pem", "rsa.key", "unneeded", "[CN=rsa]");
        addRow("chain.pem", "rsa-locked.key", "canary", "[CN=rsa]");
        addRow("windows.pem", "", "", "[CN=rsa]");
        addRow("rsa.p12", "", "canary", "[CN=rsa]");
        addRow("ec.p12", "", "", "[CN=ec]");
    }

    void isOffered()
    {
        QFETCH(QString, certificate);
        QFETCH(QString, key);
        QFETCH(QString, password);
        QFETCH(QString, expected);
        const test::Nginx nginx(askingServer());
        const RunRecord record =
            test::runToEnd(test::prepared(specWith(nginx.url(), certificate, key, password)));
        QCOMPARE(test::bodyOf(record), expected.toLatin1());
    }

    void badFilesAreNamed_data()
    {
        addColumns();
        addRow("absent.pem", "", "", "absent.pem");
        addRow("ec.pem", "absent.key", "", "absent.key");
        addRow("", "ec.key", "", "a key but no certificate");
        addRow("ec.pem", "", "", "ec.pem holds no private key");
        addRow("ec.key", "ec.pem", "", "ec.key holds no certificate");
        addRow("ec.der", "ec.key", "", "ec.der holds no certificate in PEM or PKCS#12 form");
        addRow("cut.pem", "ec.key", "", "cut.pem holds a damaged certificate");
        addRow("ed.pem", "ed.key", "", "is not RSA or EC");
        addRow("ec.pem", "ec-locked.key", "", "give its password");
        addRow("chain.pem", "rsa-locked.key", "canary-2", "the password is wrong");
        addRow("rsa.p12", "", "", "it needs a password");
        addRow("rsa.p12", "", "canary-2", "the password is wrong");
    }

    void badFilesAreNamed()
    {
        QFETCH(QString, certificate);
        QFETCH(QString, key);
        QFETCH(QString, password);
        QFETCH(QString, expected);
        const auto request = prepareRequest(specWith("https://127.0.0.1/", certificate, key, password));
        QVERIFY(!request);
        const QString message = request.error().diagnostic.message;
        QVERIFY2(message.startsWith(u"Client certificate: ") && message.contains(expected)
                     && !message.contains(u"canary"),
                 qPrintable(message));
    }

    void anotherCertificatesKeyIsNamed()
    {
        const test::Nginx nginx(askingServer());
        for (const QString &key : QStringList{"root.key", "rsa.key"}) {
            const Hop hop =
                test::lastHopOf(test::runToEnd(test::prepared(specWith(nginx.url(), "ec.pem", key))));
            QVERIFY2(hop.failure->message.contains(u"does not belong to its key"),
                     qPrintable(hop.failure->message));
            QVERIFY(!hop.sent);
        }
    }

    void connectionsAreSharedOnlyByTheSameCertificate()
    {
        const test::Nginx nginx(askingServer());
        Client client;
        for (const bool again : {false, true}) {
            for (const auto &[file, name] : {std::pair<QString, QByteArray>{"both.pem", "[CN=ec]"},
                                             {"windows.pem", "[CN=rsa]"},
                                             {"", "[]"}}) {
                const RunRecord record = test::runToEnd(client, test::prepared(specWith(nginx.url(), file)));
                QCOMPARE(test::bodyOf(record), name);
                QCOMPARE(test::lastHopOf(record).reusedConnection, again);
            }
        }
    }

    void renewedFileIsUsedAtOnce()
    {
        const test::Nginx nginx(askingServer());
        Client client;
        for (const auto &[file, name] :
             {std::pair<QString, QByteArray>{"both.pem", "[CN=ec]"}, {"windows.pem", "[CN=rsa]"}}) {
            store("renewed.pem", contentsOf(file));
            QCOMPARE(
                test::bodyOf(test::runToEnd(client, test::prepared(specWith(nginx.url(), "renewed.pem")))),
                name);
        }
    }

    void staysWithItsOrigin()
    {
        const test::Nginx other(askingServer("location /back { return 302 https://127.0.0.1:$arg_port/; }"));
        const test::Nginx own(
            askingServer(u"location /within { return 302 /; } location /away { return 302 %1; }"
                         "location /round { return 302 %1back?port=$server_port; }"_s.arg(other.url())));
        const auto answerTo = [&](const QString &target) {
            return test::bodyOf(test::runToEnd(test::prepared(specWith(own.url(target), "both.pem"))));
        };
        QCOMPARE(answerTo("/within"), "[CN=ec]");
        QCOMPARE(answerTo("/away"), "[]");
        QCOMPARE(answerTo("/round"), "[]");
    }
};

REDIAL_TEST(ClientCertificateTest)

} // namespace redial

#include "client_certificate_test.moc"
