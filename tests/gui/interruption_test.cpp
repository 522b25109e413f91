#include "core/base/files.h"
#include "tests/driver/app_driver.h"
#include "tests/support/recording_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"
#include "ui/shell/importer.h"

#include <QThreadPool>

namespace redial {

class InterruptionTest : public QObject
{
    Q_OBJECT

    static constexpr int Imported = 500;

    static void begin(test::AppDriver &app, const QString &work)
    {
        if (work == "import") {
            QVERIFY(
                !writeFile(app.scratchPath("many.sh"), QByteArray("curl a.example\n").repeated(Imported)));
            app.workbench().importer().importFile(app.scratchPath("many.sh"));
        } else if (work == "simulation") {
            app.workbench().openPath(app.workspacePath("b.sim"));
        } else if (work == "file") {
            app.workbench().run(
                {&app.page().workspace(), ui::Place::Kind::File, app.workspacePath("a.http")});
        } else if (work == "code") {
            app.page().toggleCode();
        } else {
            app.page().send();
        }
    }

    static bool isQuiet(const test::RecordingServer &server)
    {
        const qsizetype before = server.count();
        QTest::qWait(20);
        return server.count() == before;
    }

private slots:
    /// Most telling under the sanitizers.
    void workCanBeLeftAtAnyMoment_data()
    {
        QTest::addColumn<QString>("work");
        QTest::addColumn<QString>("leaving");
        for (const char *work :
             {"hang", "trickle", "wait", "storm", "file", "import", "code", "simulation"}) {
            for (const char *leaving : {"tab", "folder", "quit"})
                QTest::addRow("%s, %s", work, leaving) << work << leaving;
        }
    }
    void workCanBeLeftAtAnyMoment()
    {
        QFETCH(QString, work);
        QFETCH(QString, leaving);
        const test::RecordingServer server(work == "hang" || work == "trickle" ? work : "503");
        const QByteArray request = u"###\n# @retry fixed attempts=unlimited delay=%1\nGET %2\n"_s
                                       .arg(work == "storm" ? u"0" : u"1m", server.url())
                                       .toUtf8();
        for (const int milliseconds : {0, 4, 40}) {
            test::AppDriver app;
            app.openWorkspace(
                {{"a.http", request.repeated(2)}, {"b.sim", "scenario = overload\nclients = 200000\n"}});
            app.workbench().openPath(app.workspacePath("a.http"));
            begin(app, work);
            QTest::qWait(milliseconds);
            if (leaving == "tab")
                app.workbench().closeTab(*app.workbench().tabs().current());
            else if (leaving == "folder")
                app.workbench().openFolder({});
            else
                app.restart();

            QThreadPool::globalInstance()->waitForDone();
            QTRY_VERIFY(isQuiet(server));
            // An import that goes on has a hidden folder until it ends.
            const auto folders = [&app] {
                return QDir(app.workspacePath()).entryList(QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot);
            };
            QTRY_VERIFY_WITH_TIMEOUT(folders().isEmpty() || folders() == QStringList{"many"}, 60'000);
            QVERIFY(!folders().contains("many")
                    || app.readFromWorkspace("many/many.http").count("###") == Imported);
        }
    }
};

REDIAL_TEST(InterruptionTest)

} // namespace redial

#include "interruption_test.moc"
