#include "tests/core/base/scratch_folder.h"
#include "tests/support/recording_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"
#include "ui/batch/batch_model.h"
#include "ui/batch/batch_page.h"
#include "ui/charts/timeline_chart.h"

#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSignalSpy>
#include <QTableView>

namespace redial {

/// The page alone, with a server and a folder for its requests.
struct BatchBench {
    explicit BatchBench(const QString &script) : server(script)
    {
        page.resize(1060, 650);
        page.show();
        page.activateWindow();
    }

    /// In the text, HOST stands for the server's origin.
    QList<BatchItem> itemsOf(QByteArray text) const
    {
        const auto source = std::make_shared<const SourceFile>(SourceFile{
            folder.filePath("a.http"), HttpFile::parse(text.replace("HOST", server.url({}).toUtf8()))});
        QList<BatchItem> items;
        for (qsizetype index = 0; index < source->content.requests.size(); ++index)
            items.append({source, index});
        return items;
    }

    template <typename Widget>
    Widget &find(const QString &name) const
    {
        for (Widget *widget : page.findChildren<Widget *>()) {
            if (widget->accessibleName() == name)
                return *widget;
        }
        qFatal("Nothing is named %s", qPrintable(name));
    }

    QTableView &table() const { return find<QTableView>("Requests of the run"); }
    ui::TimelineChart &chart() const { return find<ui::TimelineChart>("Timeline of all requests"); }
    QString cell(int row, int column) const { return table().model()->index(row, column).data().toString(); }
    void click(const QString &name) const
    {
        // Lays out what has just been shown.
        QCoreApplication::processEvents();
        QTest::mouseClick(&find<QAbstractButton>(name), Qt::LeftButton);
    }
    void clickRow(int row) const
    {
        QTest::mouseClick(table().viewport(), Qt::LeftButton, {},
                          table().visualRect(table().model()->index(row, ui::BatchModel::Name)).center());
    }
    bool shows(const QString &text) const
    {
        return std::ranges::any_of(page.findChildren<QLabel *>(), [&text](const QLabel *label) {
            return label->isVisible() && label->text().contains(text);
        });
    }
    [[nodiscard]] bool waitForEnd() const
    {
        return test::eventually([this] { return !page.isRunning(); });
    }
    void exportTo(int format, const QString &path) const
    {
        find<QPushButton>("Export a report").menu()->actions().at(format)->trigger();
        auto *name = page.findChildren<QFileDialog *>().last()->findChild<QLineEdit *>("fileNameEdit");
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
    }

    test::RecordingServer server;
    test::ScratchFolder folder;
    Session session{{.root = folder.path()}};
    ui::BatchPage page{session};
};

class BatchPageTest : public QObject
{
    Q_OBJECT

    static constexpr auto Mixed = "### Flaky\n# @retry fixed delay=100ms\nGET HOST/a\n"
                                  "### Wrong\n# @expect status == 201\nGET HOST/b\n"
                                  "### Broken\nGET HOST/{{nobody}}\n";

private slots:
    void listsEachOutcomeOrProblem()
    {
        BatchBench bench("503,200");
        int heard = 0;
        connect(&bench.page, &ui::BatchPage::requestFinished, this, [&heard] { ++heard; });
        bench.page.start("a.http", bench.itemsOf(Mixed));
        QVERIFY(bench.page.isRunning());
        QVERIFY(bench.waitForEnd());

        QCOMPARE(heard, 3);
        QVERIFY(bench.shows("2 of 3 requests did not succeed"));
        QCOMPARE(bench.cell(0, ui::BatchModel::Result), "200 on #2");
        QCOMPARE(bench.cell(1, ui::BatchModel::Details), "Expected status == 201, but found 200");
        QCOMPARE(bench.cell(2, ui::BatchModel::Result), "not sent");
        QVERIFY(bench.cell(2, ui::BatchModel::Details).startsWith("a.http:8: "));
    }

    void choosingShowsTheRunOrWhyThereWasNone()
    {
        BatchBench bench("503,200");
        QSignalSpy opened(&bench.page, &ui::BatchPage::openRequested);
        bench.page.start("a.http", bench.itemsOf(Mixed));
        QVERIFY(bench.waitForEnd());

        const QPointF bar = bench.chart().positionOf(1, 0.05);
        QVERIFY(bench.chart().tipAt(bar).startsWith("Flaky\na.http:3"));
        QTest::mouseClick(bench.chart().viewport(), Qt::LeftButton, {}, bar.toPoint());
        QVERIFY(bench.shows("Succeeded on attempt 2"));
        QTest::keyClick(&bench.table(), Qt::Key_Down);
        QVERIFY(bench.shows("A check failed"));
        QTest::keyClick(&bench.table(), Qt::Key_Down);
        QVERIFY(bench.shows("nobody"));
        bench.click("Open in editor");
        QCOMPARE(opened.value(0), QVariantList({bench.folder.filePath("a.http"), 8}));
        QTest::keyClick(&bench.table(), Qt::Key_Escape);
        QVERIFY(!bench.shows("nobody"));
    }

    void aRunningRequestIsShownLiveAndCanBeCancelled()
    {
        BatchBench bench("503");
        bench.page.start("a.http", bench.itemsOf("# @retry fixed delay=10m\nGET HOST/a\n###\nGET HOST/b\n"));
        bench.clickRow(0);
        QVERIFY(test::eventually([&] { return bench.shows("Attempt 2 of 3 starts in"); }));
        bench.click("Cancel");
        QVERIFY(bench.waitForEnd());

        QVERIFY(bench.shows("Cancelled after 0 of 2 requests"));
        QVERIFY(bench.shows("Cancelled after 1 attempt"));
        QCOMPARE(bench.server.requestLines(), "GET /a");
    }

    void aRunCanBeReplacedOrClosedWhileItIsWatched()
    {
        BatchBench bench("hang");
        for (qsizetype round = 1; round <= 2; ++round) {
            bench.page.start("a.http", bench.itemsOf("GET HOST/a\n###\nGET HOST/b\n"));
            bench.clickRow(0);
            QVERIFY(
                test::eventually([&] { return bench.server.count() == round && bench.shows("in flight"); }));
        }
        QCOMPARE(bench.server.requestLines(), "GET /a, GET /a");
    }

    void runsAgainFromTheFileAsItNowStands()
    {
        BatchBench bench("200");
        bench.page.start("a.http", bench.itemsOf(Mixed));
        QVERIFY(bench.waitForEnd());
        const QList<BatchItem> edited = bench.itemsOf("GET HOST/a2\n###\nGET HOST/b2\n");
        bench.page.setRefresher([&edited](const BatchItem &item) {
            return item.index < edited.size() ? std::optional(edited[item.index]) : std::nullopt;
        });

        bench.click("Run failed again");
        QVERIFY(bench.waitForEnd());
        QVERIFY(bench.shows("1 request succeeded") && bench.shows("Left out 1 request"));
        bench.click("Run again");
        QVERIFY(bench.waitForEnd());
        QCOMPARE(bench.server.requestLines(), "GET /a, GET /b, GET /b2, GET /a2, GET /b2");
    }

    void asksForTrustOnce()
    {
        BatchBench bench("200");
        QSignalSpy asked(&bench.page, &ui::BatchPage::trustNeeded);
        bench.page.start(
            "a.http", bench.itemsOf("GET HOST/{{$processEnv HOME}}\n###\nGET HOST/{{$processEnv HOME}}\n"));
        QVERIFY(bench.waitForEnd());
        QCOMPARE(asked.size(), 1);
        QCOMPARE(bench.server.count(), 0);
    }

    void exportsEachReportWithNoSecret()
    {
        BatchBench bench("200 body:canary-77");
        bench.folder.add(".env", "KEY=canary-77\n");
        bench.page.start("a.http", bench.itemsOf("# @expect body == x\nGET HOST/{{$dotenv KEY}}\n"));
        QVERIFY(bench.waitForEnd());
        QCOMPARE(bench.server.requestLines(), "GET /canary-77");
        QVERIFY(!bench.cell(0, ui::BatchModel::Details).contains("canary"));

        const QByteArrayList marks{"<svg", "<testsuites", "\"requests\":["};
        for (int format = 0; format < marks.size(); ++format) {
            const QString path = bench.folder.filePath(u"report.%1"_s.arg(format));
            bench.exportTo(format, path);
            QVERIFY(test::eventually([&path] { return QFile::exists(path); }));
            const QByteArray report = test::bytesOfFile(path);
            QVERIFY2(report.contains(marks[format]) && !report.contains("canary"), report.constData());
        }
    }

    void oneFailureAmongThousandsShowsOnTheTimeline()
    {
        BatchBench bench("200");
        const QByteArray skipped = QByteArray("###\n# @disabled\nGET HOST/a\n").repeated(5000);
        bench.page.start("a.http", bench.itemsOf(skipped + "###\nGET HOST/{{nobody}}\n" + skipped));
        QVERIFY(bench.waitForEnd());
        QVERIFY(bench.shows("1 of 10,001 requests did not succeed"));

        QVERIFY(bench.table().viewport()->rect().intersects(
            bench.table().visualRect(bench.table().model()->index(5000, 0))));
        const QImage picture = bench.chart().grab().toImage();
        bool found = false;
        for (int pixel = 0; pixel < picture.width() * picture.height(); ++pixel)
            found |=
                picture.pixelColor(pixel % picture.width(), pixel / picture.width()) == ui::colors().error;
        QVERIFY(found);
    }
};

REDIAL_TEST(BatchPageTest)

} // namespace redial

#include "batch_page_test.moc"
