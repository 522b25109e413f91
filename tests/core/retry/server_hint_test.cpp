#include "core/retry/server_hint.h"
#include "tests/support/suite.h"

#include <QScopeGuard>

#include <ctime>

namespace redial {
namespace {

/// Read at 08:49:30.250 UTC on Sunday 6 November 2033, which is 2014879770 s since 1970.
QString describeHintIn(int status, const QString &lines)
{
    Headers headers;
    for (const QString &line : lines.split(u'|', Qt::SkipEmptyParts))
        headers.append(line.section(u':', 0, 0).toLatin1(), line.section(u':', 1).trimmed().toLatin1());
    const ServerHint hint = readServerHint(status, headers, QDateTime::fromMSecsSinceEpoch(2014879770250));

    QStringList words;
    if (hint.isValid())
        words.append(hint.wait == Forever ? u"forever"_s : durationText(hint.wait));
    if (hint.malformed != HintHeader::None)
        words.append(u"malformed "_s + nameOf(HintHeaderNames, hint.malformed));
    return words.join(", ");
}

void setLocalTimeZone(const QByteArray &zone)
{
    if (zone.isEmpty())
        qunsetenv("TZ");
    else
        qputenv("TZ", zone);
    ::tzset();
}

} // namespace

class ServerHintTest : public QObject
{
    Q_OBJECT

private slots:
    void readsAlikeInEveryTimeZone_data()
    {
        QTest::addColumn<QString>("headers");
        QTest::addColumn<QString>("hint");
        const auto row = [](const char *headers, const char *hint) {
            QTest::newRow(headers) << headers << hint;
        };
        row("Server: none", "");
        row("retry-after: 120", "2m");
        row("Retry-After: 0", "0");
        row("Retry-After: 1.5", "1.5s");
        row("Retry-After: 2|Retry-After: 7", "7s");
        row("Retry-After: 99999999999999999999999", "forever");
        row("Retry-After: Sun, 06 Nov 2033 08:49:37 GMT", "6.75s");
        row("Retry-After: Sunday, 06-Nov-33 08:49:37 GMT", "6.75s");
        row("Retry-After: Sun Nov  6 08:49:37 2033", "6.75s");
        row("Retry-After: Sun, 06 Nov 1994 08:49:37 GMT", "0");

        row("Retry-After: Sun, 06 Nov 2033 08:49:37 GMT|Date: Sun, 06 Nov 2033 08:49:30 GMT", "6.75s");
        row("Retry-After: Sun, 06 Nov 2033 08:49:36 GMT|Date: Sun, 06 Nov 2033 08:49:29 GMT", "7s");
        row("Retry-After: Sun, 06 Nov 2033 07:00:07 GMT|Date: Sun, 06 Nov 2033 07:00:00 GMT", "7s");
        row("Retry-After: Sun, 06 Nov 2033 11:00:07 GMT|Date: Sun, 06 Nov 2033 11:00:00 GMT", "7s");
        row("Retry-After: Sun, 06 Nov 2033 08:49:37 GMT|Date: today", "6.75s");

        for (const char *bad : {"Retry-After: 2m30s", "Retry-After: -5", "Retry-After:", "Retry-After: 1e3",
                                "Retry-After: inf", "Retry-After: Sun, 31 Nov 2033 08:49:37 GMT"})
            row(bad, "malformed Retry-After");

        row("Retry-After: 2|retry-after-ms: 1500", "1.5s");
        row("Retry-After: 2|retry-after-ms: soon", "2s, malformed retry-after-ms");
        row("X-RateLimit-Reset: 60|Retry-After: 2", "2s");
        row(R"(RateLimit: "day";r=90;t=8000, "burst";r=0;t=5)", "5s");
        row(R"(RateLimit: "a";r=0;t=5, "b";r=0;t=9)", "9s");
        row("RateLimit: limit=10, remaining=0, reset=5", "5s");
        row("RateLimit: \"burst\";r=0", "malformed RateLimit");
        row("RateLimit-Reset: 4", "4s");
        row("X-RateLimit-Reset: 30", "30s");
        row("X-RateLimit-Reset: 2014879773", "2.75s");
        row("X-RateLimit-Reset: 2014879773000", "2.75s");
        row("X-RateLimit-Reset: 2014870000", "0");
    }
    void readsAlikeInEveryTimeZone()
    {
        QFETCH(QString, headers);
        const auto restore = qScopeGuard([zone = qgetenv("TZ")] { setLocalTimeZone(zone); });
        for (const char *zone : {"UTC0", "JST-9", "PST8PDT,M3.2.0,M11.1.0"}) {
            setLocalTimeZone(zone);
            QTEST(describeHintIn(429, headers), "hint");
        }
    }

    void quotaHeadersCountOnlyOnA429()
    {
        QCOMPARE(describeHintIn(503, "RateLimit: reset=5|X-RateLimit-Reset: 30"), "");
        QCOMPARE(describeHintIn(503, "retry-after-ms: 20"), "20ms");
    }
};

REDIAL_TEST(ServerHintTest)

} // namespace redial

#include "server_hint_test.moc"
