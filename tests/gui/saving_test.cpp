#include "tests/driver/app_driver.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QProcess>
#include <QScopeGuard>

#include <csignal>
#include <sys/resource.h>

namespace redial {

class SavingTest : public QObject
{
    Q_OBJECT

    static constexpr auto Original = "GET http://localhost/original\n";
    static constexpr auto Mine = "GET http://localhost/mine\n";
    static constexpr auto Theirs = "GET http://localhost/theirs\n";

    static void openAndEdit(test::AppDriver &app)
    {
        app.openWorkspace({{"a.http", Original}});
        app.clickInTree({"a.http"});
        app.type("URL", "http://localhost/mine");
    }

    static qsizetype draftsWith(const test::AppDriver &app, const QByteArray &text)
    {
        const QFileInfoList drafts = QDir(app.dataFolder() + u"/drafts"_s).entryInfoList({"*.json"});
        return std::ranges::count_if(drafts, [&text](const QFileInfo &draft) {
            const Result<ui::FileContent> content = ui::contentOnDisk(draft.filePath());
            return content && content->value_or("").contains(text.toBase64());
        });
    }

private slots:
    void aCleanFileFollowsTheDisk()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", Original}});
        app.clickInTree({"a.http"});
        for (const char *text : {Theirs, Mine}) {
            app.writeToWorkspace("a.http", text);
            QTRY_COMPARE(app.page().document().file().text, text);
        }
        QCOMPARE(app.page().form().url, "http://localhost/mine");
        QCOMPARE(app.tabTitles().last(), "a.http");
    }

    void aSaveNeverOverwritesAnOutsideChangeUnasked()
    {
        test::AppDriver app;
        openAndEdit(app);
        app.writeToWorkspace("a.http", Theirs);
        app.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(app.readFromWorkspace("a.http"), Theirs);
        QVERIFY(app.shows("has changed on disk"));
        app.click("Overwrite");
        QCOMPARE(app.readFromWorkspace("a.http"), Mine);
        QVERIFY(!app.shows("has changed on disk"));
    }

    void aReloadCanBeUndone()
    {
        test::AppDriver app;
        openAndEdit(app);
        app.writeToWorkspace("a.http", Theirs);
        app.click("Reload");
        QCOMPARE(app.page().form().url, "http://localhost/theirs");
        app.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(app.page().form().url, "http://localhost/mine");
    }

    void aFileThatIsDeletedOutsideCanBeSavedAgain()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", Original}});
        app.clickInTree({"a.http"});
        QVERIFY(QFile::remove(app.workspacePath("a.http")));
        QTRY_COMPARE(app.tabTitles().last(), u"a.http •"_s);
        app.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(app.readFromWorkspace("a.http"), Original);
    }

    void aFileThatIsGoneForAMomentIsNoConflict()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", Original}});
        app.clickInTree({"a.http"});
        QVERIFY(QFile::remove(app.workspacePath("a.http")));
        QTRY_COMPARE(app.tabTitles().last(), u"a.http •"_s);
        app.writeToWorkspace("a.http", Theirs);
        QTRY_COMPARE(app.page().form().url, "http://localhost/theirs");
        QCOMPARE(app.tabTitles().last(), "a.http");
    }

    void aReadOnlyFileLosesNothing()
    {
        test::AppDriver app;
        openAndEdit(app);
        QVERIFY(QFile::setPermissions(app.workspacePath("a.http"), QFile::ReadOwner));
        app.press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(app.shows("a.http is read-only"));
        QCOMPARE(app.readFromWorkspace("a.http"), Original);
        app.restart();
        QCOMPARE(app.page().document().file().text, Mine);
    }

    void aFullDiskLosesNothing()
    {
        test::AppDriver app;
        openAndEdit(app);
        QTRY_COMPARE(draftsWith(app, Mine), 1);
        {
            // A limit on the size of files fails a write part of the way through, as a full disk does.
            rlimit usual{};
            QCOMPARE(getrlimit(RLIMIT_FSIZE, &usual), 0);
            const rlimit tight{8, usual.rlim_max};
            std::ignore = std::signal(SIGXFSZ, SIG_IGN);
            const auto restore = qScopeGuard([&usual] { setrlimit(RLIMIT_FSIZE, &usual); });
            setrlimit(RLIMIT_FSIZE, &tight);
            app.press(Qt::Key_S, Qt::ControlModifier);
        }
        QVERIFY(app.shows("Not saved: cannot write"));
        QCOMPARE(app.readFromWorkspace("a.http"), Original);
        QCOMPARE(QDir(app.workspacePath()).entryList(QDir::Files | QDir::Hidden), QStringList{"a.http"});
        app.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(app.readFromWorkspace("a.http"), Mine);
        QTRY_COMPARE(draftsWith(app, Mine), 0);
    }

    /// It runs itself in a second process, which is the one that is killed.
    void unsavedEditsSurviveAKill()
    {
        if (const QString folder = qEnvironmentVariable("REDIAL_TEST_VICTIM"); !folder.isEmpty()) {
            test::AppDriver victim(folder);
            openAndEdit(victim);
            victim.clickInTree({"Scratch"});
            victim.type("URL", "http://localhost/scratch");
            QTRY_COMPARE(draftsWith(victim, Mine) + draftsWith(victim, victim.page().document().file().text),
                         2);
            std::ignore = std::raise(SIGKILL);
        }
        const QTemporaryDir folder;
        QProcess victim;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("REDIAL_TEST_VICTIM", folder.path());
        environment.insert("TMPDIR", folder.path());
        victim.setProcessEnvironment(environment);
        victim.start(QCoreApplication::applicationFilePath(), {"SavingTest", "unsavedEditsSurviveAKill"});
        QVERIFY(victim.waitForFinished(120'000));
        QCOMPARE(victim.exitCode(), SIGKILL);

        test::AppDriver app(folder.path());
        QCOMPARE(app.tabTitles(), QStringList({"Scratch", u"a.http •"_s}));
        QCOMPARE(app.page().document().file().text, Mine);
        QCOMPARE(app.readFromWorkspace("a.http"), Original);
        app.clickInTree({"Scratch"});
        QCOMPARE(app.page().form().url, "http://localhost/scratch");
    }

    void aDraftDoesNotOverwriteWhatChangedMeanwhile()
    {
        test::AppDriver app;
        openAndEdit(app);
        app.restart([&app] { app.writeToWorkspace("a.http", Theirs); });
        app.restart();
        QCOMPARE(app.page().document().file().text, Mine);
        QVERIFY(app.shows("has changed on disk"));
        app.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(app.readFromWorkspace("a.http"), Theirs);
    }

    void aSecondWindowLeavesTheFirstsDraftsAlone()
    {
        test::AppDriver first;
        openAndEdit(first);
        QTRY_COMPARE(draftsWith(first, Mine), 1);
        test::AppDriver second(first.scratchPath({}));
        second.workbench().openPath(second.workspacePath("a.http"));
        QCOMPARE(second.page().document().file().text, Original);
        QCOMPARE(draftsWith(first, Mine), 1);
    }

    void aDamagedDraftIsSetAside()
    {
        test::AppDriver app;
        app.restart([&app] { app.writeToWorkspace("../data/drafts/x.json", "{\"version\": 1, "); });
        QTRY_VERIFY(app.shows("x.json.damaged"));
        QCOMPARE(app.readFromWorkspace("../data/drafts/x.json.damaged"), "{\"version\": 1, ");
    }

    void closingATabAsksAboutItsEdits_data()
    {
        QTest::addColumn<QString>("choice");
        QTest::addColumn<QByteArray>("stored");
        QTest::newRow("save") << "Save" << QByteArray(Mine);
        QTest::newRow("discard") << "Discard" << QByteArray(Original);
    }
    void closingATabAsksAboutItsEdits()
    {
        QFETCH(QString, choice);
        QFETCH(QByteArray, stored);
        test::AppDriver app;
        openAndEdit(app);
        app.press(Qt::Key_W, Qt::ControlModifier);
        QCOMPARE(app.tabTitles().size(), 2);
        app.click(choice);
        QCOMPARE(app.tabTitles(), QStringList{"Scratch"});
        QCOMPARE(app.readFromWorkspace("a.http"), stored);
        app.restart();
        QCOMPARE(app.tabTitles(), QStringList{"Scratch"});
    }

    void editsWaitInAFolderThatIsClosed()
    {
        test::AppDriver app;
        openAndEdit(app);
        app.chooseFromMenu("Close the folder");
        QCOMPARE(app.tabTitles(), QStringList{"Scratch"});
        QCoreApplication::processEvents();
        app.chooseFromMenu(app.workspacePath());
        QCOMPARE(app.page().document().file().text, Mine);
    }
};

REDIAL_TEST(SavingTest)

} // namespace redial

#include "saving_test.moc"
