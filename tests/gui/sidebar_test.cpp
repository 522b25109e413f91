#include "tests/driver/app_driver.h"
#include "tests/support/suite.h"
#include "ui/sidebar/sidebar.h"
#include "ui/sidebar/workspace_tree.h"

#include <QApplication>
#include <QDir>

namespace redial {

class SidebarTest : public QObject
{
    Q_OBJECT

    static constexpr auto Orders = "### List orders\nGET http://localhost/orders\n\n### Create order\n# A "
                                   "note\nPOST http://localhost/orders\n";

    static void openShop(test::AppDriver &app)
    {
        app.openWorkspace({{"orders.http", Orders},
                           {"admin/users.rest", "GET http://ann:hunter2@localhost/users?key=hunter2\n"},
                           {"node_modules/x.http", "GET http://localhost/\n"},
                           {"notes.txt", "GET http://localhost/\n"}});
        // A folder opens on its first file.
        QCOMPARE(app.tabTitles(), QStringList({"Scratch", "users.rest"}));
        app.press(Qt::Key_W, Qt::ControlModifier);
        app.workbench().sidebar().tree().collapseAll();
    }

    /// Without the scratch file's.
    static QStringList folderRows(const test::AppDriver &app)
    {
        QStringList rows = app.treeRows();
        if (rows.value(0) == u"Scratch") {
            do
                rows.removeFirst();
            while (rows.value(0).startsWith(u' '));
        }
        return rows;
    }

private slots:
    void showsTheRequestFilesAndNoCredentials()
    {
        test::AppDriver app;
        openShop(app);
        QCOMPARE(folderRows(app), QStringList({"admin", "orders.http"}));
        app.clickInTree({"admin", "users.rest"});
        QCOMPARE(folderRows(app), QStringList({"admin", " users.rest", "  /users", "orders.http"}));
        QCOMPARE(app.tabTitles(), QStringList({"Scratch", "users.rest"}));
    }

    void followsFilesThatComeAndGo()
    {
        test::AppDriver app;
        openShop(app);
        app.writeToWorkspace("billing.http", Orders);
        QVERIFY(QDir(app.workspacePath("admin")).removeRecursively());
        QTRY_COMPARE(folderRows(app), QStringList({"billing.http", "orders.http"}));
    }

    void theFilterFindsByNameMethodAndUrl()
    {
        test::AppDriver app;
        openShop(app);
        app.type("Filter requests", "ORDERS post");
        QCOMPARE(app.treeRows(), QStringList({"orders.http", " Create order"}));
        app.press(Qt::Key_Return);
        QCOMPARE(app.page().form().title, "Create order");
        app.type("Filter requests", "admin");
        QCOMPARE(app.treeRows(), QStringList({"admin", " users.rest", "  /users"}));
        app.type("Filter requests", "hunter2");
        QVERIFY(app.shows("Nothing matches"));
    }

    void makesFoldersFilesAndRequests()
    {
        test::AppDriver app;
        app.openWorkspace({});
        QVERIFY(app.shows("No .http files here yet"));
        app.chooseFromMenu("New folder");
        app.answer("Folder name", "api");
        app.clickInTree({"api"});
        app.chooseFromMenu("New file");
        app.answer("File name", "../escape");
        QVERIFY(app.shows("cannot have a slash"));
        app.answer("File name", "ping");
        app.type("URL", "http://localhost/a");
        app.press(Qt::Key_N, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), "http://localhost/b");
        app.press(Qt::Key_S, Qt::ControlModifier);

        const HttpFile file = HttpFile::parse(app.readFromWorkspace("api/ping.http"));
        QCOMPARE(file.requests.size(), 2);
        QCOMPARE(file.requests[1].url, "http://localhost/b");
        QCOMPARE(folderRows(app), QStringList({"api", " ping.http", "  /a", "  /b"}));
    }

    void aRenamedFileKeepsItsEditsAndReplacesNoOther()
    {
        test::AppDriver app;
        openShop(app);
        app.writeToWorkspace("taken.http", "# kept");
        app.clickInTree({"orders.http"});
        app.type("URL", "http://localhost/edited");
        app.clickInTree({"orders.http"});
        app.press(Qt::Key_F2);
        app.answer("New name", "taken");
        QVERIFY(app.shows("is there already"));
        app.answer("New name", "sales");
        QCOMPARE(app.tabTitles().last(), u"sales.http •"_s);
        app.restart();
        app.press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(app.readFromWorkspace("sales.http").contains("/edited"));
        QVERIFY(!QFile::exists(app.workspacePath("orders.http")));
        QCOMPARE(app.readFromWorkspace("taken.http"), "# kept");
    }

    void requestsAreRenamedDuplicatedAndDeleted()
    {
        test::AppDriver app;
        openShop(app);
        app.clickInTree({"orders.http", "Create order"});
        app.press(Qt::Key_F2);
        app.answer("New name", "Place order");
        app.press(Qt::Key_D, Qt::ControlModifier);
        app.clickInTree({"orders.http", "List orders"});
        app.press(Qt::Key_Delete);
        QCOMPARE(folderRows(app),
                 QStringList({"admin", "orders.http", " Place order", " Place order (copy)"}));
        QCOMPARE(app.readFromWorkspace("orders.http").count("# A note"), 2);

        for (int step = 0; step < 3; ++step)
            app.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(app.page().document().file().text, Orders);
    }

    void requestsAndFilesMove()
    {
        test::AppDriver app;
        openShop(app);
        app.clickInTree({"orders.http", "Create order"});
        app.chooseFromMenu("Move to");
        app.answer("To the file", "../elsewhere");
        QVERIFY(app.shows("has no such folder"));
        app.answer("To the file", "admin/users.rest");
        QVERIFY(app.readFromWorkspace("admin/users.rest").contains("# A note\nPOST"));
        QVERIFY(!app.readFromWorkspace("orders.http").contains("POST"));

        ui::Workspace *folder = app.workbench().studio().folder();
        emit app.workbench().sidebar().tree().dropped(
            {folder, ui::Place::Kind::File, app.workspacePath("orders.http")},
            {folder, ui::Place::Kind::Folder, app.workspacePath("admin")});
        QTRY_VERIFY(app.readFromWorkspace("admin/orders.http").contains("List orders"));
        QTRY_VERIFY(!folderRows(app).contains("orders.http"));
    }

    void aMoveToAnotherFileCannotLoseTheRequest()
    {
        test::AppDriver app;
        openShop(app);
        app.clickInTree({"admin", "users.rest"});
        app.type("URL", "http://localhost/edited");
        app.clickInTree({"orders.http", "Create order"});
        app.chooseFromMenu("Move to");
        app.answer("To the file", "admin/users.rest");
        QVERIFY(app.shows("has unsaved edits"));
        app.workbench().saveAll();
        app.answer("To the file", "admin/users.rest");
        app.workbench().tabs().removeIf(
            [](const ui::Tab &tab) { return tab.document->path().endsWith(u"orders.http"); });

        app.press(Qt::Key_Z, Qt::ControlModifier);
        app.chooseFromMenu("Save all");
        QCOMPARE(app.readFromWorkspace("orders.http"), Orders);
        QVERIFY(!app.readFromWorkspace("admin/users.rest").contains("POST"));
    }

    void aCopyHasANameOfItsOwn()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", "# @name login\nPOST http://localhost/\n"}});
        app.clickInTree({"a.http", "login"});
        app.press(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(folderRows(app), QStringList({"a.http", " login", " login2"}));
    }

    void keysGoToThePageThatIsShown()
    {
        test::AppDriver app;
        openShop(app);
        app.clickInTree({"orders.http", "List orders"});
        app.press(Qt::Key_H, Qt::ControlModifier);
        app.press(Qt::Key_Delete);
        app.clickInTree({"orders.http", "List orders"});
        app.press(Qt::Key_L, Qt::ControlModifier);
        app.press(Qt::Key_U, Qt::ControlModifier);
        QCOMPARE(app.page().document().file().text, Orders);
        QVERIFY(app.find("Source").isVisible());
    }

    void aScratchRequestMovesIntoANewFile()
    {
        test::AppDriver app;
        openShop(app);
        app.chooseFromMenu("Move to");
        app.answer("To the file", "kept");
        QVERIFY(app.readFromWorkspace("kept.http").contains("GET {{lab}}/orders"));
        QCOMPARE(app.workbench().studio().scratchDocument()->file().requests.size(), 0);
        app.clickInTree({"Scratch"});
        app.type("URL", "{{lab}}/again");
        app.click("Send");
        QVERIFY(app.waitForEnd());
    }

    void aFileIsDuplicatedAndTrashed()
    {
        test::AppDriver app;
        QVERIFY(QDir().mkpath(app.scratchPath("home")));
        qputenv("XDG_DATA_HOME", app.scratchPath("home").toUtf8());
        openShop(app);
        app.clickInTree({"orders.http"});
        app.press(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(app.readFromWorkspace("orders-2.http"), Orders);

        app.type("URL", "edited");
        app.clickInTree({"orders-2.http"});
        app.press(Qt::Key_Delete);
        QVERIFY(app.shows("edits that the trash would not keep"));
        app.clickInTree({"orders.http"});
        app.press(Qt::Key_Delete);
        QVERIFY(!QFile::exists(app.workspacePath("orders.http")));
        QCOMPARE(app.readFromWorkspace("../home/Trash/files/orders.http"), Orders);
        QCOMPARE(app.tabTitles(), QStringList({"Scratch", u"orders-2.http •"_s}));
    }

    void thePaletteOpensRequestsAndRunsCommands()
    {
        test::AppDriver app;
        openShop(app);
        for (const QString &words : QStringList{"create order", "dark theme"}) {
            app.press(Qt::Key_K, Qt::ControlModifier);
            QTest::keyClicks(QApplication::focusWidget(), words);
            app.press(Qt::Key_Return);
            QCoreApplication::processEvents();
        }
        QCOMPARE(app.page().form().title, "Create order");
        QCOMPARE(ui::currentScheme(), ui::Scheme::Dark);
    }

    void tabsComeBackAfterARestart()
    {
        test::AppDriver app;
        openShop(app);
        app.clickInTree({"orders.http", "Create order"});
        app.clickInTree({"admin", "users.rest"});
        app.press(Qt::Key_PageUp, Qt::ControlModifier);
        app.restart();
        QCOMPARE(app.tabTitles(), QStringList({"Scratch", "orders.http", "users.rest"}));
        QVERIFY(app.find("Open tabs").height() > 20);
        QCOMPARE(app.page().form().title, "Create order");
        QVERIFY(!app.record());
    }

    void aPathThatIsNoWorkspaceIsNamed()
    {
        test::AppDriver app;
        app.workbench().openPath(app.scratchPath("nowhere"));
        QVERIFY(app.shows(u"no file or folder at "_s + app.scratchPath("nowhere")));
    }
};

REDIAL_TEST(SidebarTest)

} // namespace redial

#include "sidebar_test.moc"
