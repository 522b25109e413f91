#include "tests/core/cli/program.h"
#include "tests/support/suite.h"

namespace redial {

class RealPresetTest : public QObject
{
    Q_OBJECT

private slots:
    void doesWhatTheInstalledClientDoes_data()
    {
        QTest::addColumn<QString>("preset");
        QTest::addColumn<QString>("method");
        QTest::addColumn<QString>("script");
        const auto row = [](const char *preset, const char *method, const char *script) {
            QTest::addRow("%s %s %s", preset, method, script)
                << QString::fromLatin1(preset) << QString::fromLatin1(method) << QString::fromLatin1(script);
        };
        row("curl", "POST", "503, 408, 200");
        row("curl", "GET", "500 retry-after:2, 501");
        row("curl", "GET", "reset, 200");
        row("curl", "GET", "truncate, 200");
        row("urllib3", "GET", "503, 200");
        row("urllib3", "GET", "close, 413 retry-after:1, reset");
        row("urllib3", "POST", "reset, 200");
        row("requests-adapter", "POST", "503, 500 retry-after:0, 200");
        row("requests-adapter", "PUT", "503, 200");
        row("requests-adapter", "GET", "429 retry-after:1.5, 200");
    }
    void doesWhatTheInstalledClientDoes()
    {
        QFETCH(QString, preset);
        QFETCH(QString, method);
        QFETCH(QString, script);
        const QStringList command =
            preset == u"curl"
                ? QStringList{"curl", "-q", "--retry", "3", "-X", method, "{{lab}}"}
                : QStringList{"/usr/bin/python3",
                              REDIAL_SOURCE_DIR "/tests/core/cli/clients/urllib3_preset.py", preset, method};
        const QJsonValue real =
            test::Program(QStringList{"lab", "--json", "--script", script, "--"} + command)
                .finish()
                .json()
                .value(u"calls")[0];
        const QJsonValue plan =
            test::Program({"plan", preset, "--json", "--script", script, "--method", method})
                .finish()
                .json()
                .value(u"plans")[0];

        QVERIFY(real[u"attempts"].toInt() > 0);
        QCOMPARE(real[u"attempts"], plan[u"attempts"]);
        // Their waits are whole seconds.
        for (int wait = 0; wait + 1 < plan[u"attempts"].toInt(); ++wait)
            QCOMPARE(static_cast<int>((real[u"waits_ms"][wait].toDouble() + 50) / 1000) * 1000,
                     plan[u"waits_ms"][wait][0].toInt());
    }
};

REDIAL_TEST(RealPresetTest)

} // namespace redial

#include "real_preset_test.moc"
