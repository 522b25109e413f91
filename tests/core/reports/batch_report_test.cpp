#include "core/reports/batch_report.h"
#include "core/reports/markup.h"
#include "tests/support/raw_server.h"
#include "tests/support/recording_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

#include <QBuffer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRandomGenerator>
#include <QTemporaryDir>
#include <QXmlStreamReader>

namespace redial {

class BatchReportTest : public QObject
{
    Q_OBJECT

    /// In the text, HOST stands for the origin.
    static std::unique_ptr<BatchReport> reportOn(QByteArray text, const QString &origin)
    {
        const QTemporaryDir folder;
        Session session({.root = folder.path()});
        const auto source = std::make_shared<const SourceFile>(
            SourceFile{folder.filePath("a.http"), HttpFile::parse(text.replace("HOST", origin.toUtf8()))});
        QList<BatchItem> items;
        for (qsizetype index = 0; index < source->content.requests.size(); ++index)
            items.append({source, index});
        const Batch batch(session, items);
        if (!test::eventually([&batch] { return batch.isFinished(); }))
            qFatal("The batch did not finish");

        auto report = std::make_unique<BatchReport>(
            BatchReport::Heading{"<title>", QDir(folder.path()), {}, QDateTime::currentDateTimeUtc()},
            BatchReport::Bodies::All);
        for (qsizetype place = items.size() - 1; place >= 0; --place)
            report->add(place, batch.results()[place]);
        return report;
    }

    static QByteArray written(bool (*write)(QIODevice &, const BatchReport &), const BatchReport &report)
    {
        QBuffer buffer;
        return buffer.open(QIODevice::WriteOnly) && write(buffer, report) ? buffer.data() : QByteArray();
    }

    /// The names of the elements in order, or why the document is not well formed.
    static QStringList elementsOf(const QByteArray &document)
    {
        QXmlStreamReader reader(document);
        QStringList names;
        while (!reader.atEnd()) {
            if (reader.readNext() == QXmlStreamReader::StartElement)
                names.append(reader.name().toString());
        }
        return reader.hasError() ? QStringList{reader.errorString()} : names;
    }

private slots:
    void junitTellsEachEndingApart()
    {
        const test::RecordingServer server("reset,200,404");
        const auto report =
            reportOn("# @retry fixed delay=0\nGET HOST/a\n###\nGET HOST/b\n###\nGET HOST/{{x}}\n"
                     "###\n# @disabled\nGET HOST/d\n",
                     server.url({}));
        const QByteArray xml = written(writeBatchJUnit, *report);

        QCOMPARE(elementsOf(xml).join(u' '),
                 "testsuites testsuite testcase system-out testcase failure system-out "
                 "testcase error testcase skipped");
        QVERIFY(xml.contains("<testsuite name=\"a.http\" tests=\"4\" failures=\"1\" errors=\"1\""));
        QVERIFY(xml.contains("<system-out>#1 reset in ") && xml.contains("\n#2 200 OK in "));
        QCOMPARE(report->tally().describe(),
                 "1 succeeded (1 after retries), 1 failed, 1 not sent, 1 skipped");
    }

    void anyBytesFromAServerLeaveTheReportsWellFormed()
    {
        QRandomGenerator random(7);
        QByteArray noise = "]]><\x01\xef\xbf\xbf\xed\xa0\x80&";
        for (int i = 0; i < 3000; ++i)
            noise.append(static_cast<char>(random.bounded(1, 256)));
        const test::RawServer server({test::RawReply::whole(200, "X-A: \xff\xef\xbf\xbe<\r\n", noise)});
        const auto report =
            reportOn("# @expect body == a\n# @expect header X-A == a\nGET HOST\n", server.url());

        QCOMPARE(elementsOf(written(writeBatchJUnit, *report)).value(3), "failure");
        QVERIFY(elementsOf(written(writeBatchHtml, *report)).contains("pre"));
        const QJsonValue response =
            QJsonDocument::fromJson(written(writeBatchJson, *report))["requests"][0]["response"];
        QCOMPARE(QByteArray::fromBase64(response["body"].toString().toLatin1()), noise);
    }

    void markupTakesEveryCodeUnit()
    {
        QString text;
        for (int unit = 0xffff; unit >= 0; --unit)
            text.append(QChar(unit));
        QBuffer buffer;
        QVERIFY(buffer.open(QIODevice::WriteOnly));
        Markup xml(buffer, Markup::Kind::Xml);
        xml.leaf("a", text + u"🙂"_s, {{"b", text}});
        QVERIFY(xml.finish());
        QCOMPARE(elementsOf(buffer.data()), QStringList{"a"});
        QVERIFY(buffer.data().contains("🙂</a>"));
    }

    void htmlKeepsTextAsTextAndLoadsNothing()
    {
        const test::RecordingServer server("503,200 body:</pre><script>alert(1)</script>");
        const auto report =
            reportOn("### \"><img src=x>\n# @retry fixed delay=0\n# @expect body == <iframe>\nGET HOST\n",
                     server.url());
        const QByteArray html = written(writeBatchHtml, *report);
        const QStringList elements = elementsOf(html);

        QCOMPARE(elements.count("svg"), 2);
        QCOMPARE(elements.count("rect"), 4);
        for (const char *name : {"script", "img", "iframe", "link"})
            QVERIFY2(!elements.contains(QLatin1String(name)), name);
        QVERIFY(html.contains("&lt;script&gt;alert(1)"));
        QVERIFY(!html.contains("url(") && !html.contains("href=\"http"));
        QVERIFY(!html.first(html.indexOf("</style>")).sliced(html.indexOf("<style>")).contains('&'));
    }

    void inACrowdNoSuccessIsDrawnOverAFailure()
    {
        const test::RecordingServer server("200,404,200");
        const auto report = reportOn(QByteArray("###\nGET HOST\n").repeated(70), server.url());
        const QByteArray html = written(writeBatchHtml, *report);
        const QByteArray timeline = html.first(html.indexOf("</svg>"));
        QCOMPARE(timeline.count("<rect"), 70);
        QVERIFY(timeline.sliced(timeline.lastIndexOf("<rect")).startsWith("<rect class=\"bad\""));
    }

    void aValueIsMaskedEvenBeforeItIsUsedAsACredential()
    {
        const test::RecordingServer server("200 body:\"{\\\"v\\\":\\\"canary-77\\\"}\",200");
        const auto report = reportOn(
            "# @capture v = $.v\nGET HOST/a\n###\nGET HOST/b\nAuthorization: Bearer {{v}}\n", server.url({}));
        QCOMPARE(server.request(1).headers.value("Authorization").value_or(""), "Bearer canary-77");
        for (const auto write : {writeBatchJson, writeBatchJUnit, writeBatchHtml}) {
            const QByteArray text = written(write, *report);
            QVERIFY2(!text.isEmpty() && !text.contains("canary"), text.constData());
        }
    }

    void reportsForPeopleListTheEndsOfALongRun()
    {
        const test::RecordingServer server("503*249,200");
        const auto report = reportOn("# @retry fixed attempts=250 delay=0\nGET HOST\n", server.url());
        const QByteArray xml = written(writeBatchJUnit, *report);
        QVERIFY(xml.contains("\n(50 attempts not listed)\n#151 503") && xml.contains("\n#250 200 OK"));
        QCOMPARE(QJsonDocument::fromJson(written(writeBatchJson, *report))["requests"][0]["attempts"]
                     .toArray()
                     .size(),
                 250);
    }

    void theSpoolGivesBackEachBody()
    {
        const QByteArrayList contents{"first", QByteArray(3 * BodyStore::MostInMemory + 1, 'x'), "", "last"};
        BodySpool spool;
        QList<BodySpool::Ticket> tickets;
        for (const QByteArray &content : contents) {
            BodyStore body;
            QVERIFY(!body.append(content));
            tickets.append(spool.put(body).value_or(BodySpool::Ticket()));
        }
        for (qsizetype i = 0; i < contents.size(); ++i)
            QCOMPARE(spool.get(tickets[i])->readAll(), contents[i]);
    }

    void aFailedWriteIsReported()
    {
        const test::RecordingServer server;
        const auto report = reportOn("GET HOST\n", server.url());
        for (const auto write : {writeBatchJson, writeBatchJUnit, writeBatchHtml}) {
            QFile full("/dev/full");
            QVERIFY(full.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
            QVERIFY(!write(full, *report));
        }
    }
};

REDIAL_TEST(BatchReportTest)

} // namespace redial

#include "batch_report_test.moc"
