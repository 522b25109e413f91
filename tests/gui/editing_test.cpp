#include "tests/driver/app_driver.h"
#include "tests/support/recording_server.h"
#include "tests/support/suite.h"
#include "ui/models/field_model.h"
#include "ui/widgets/source_editor.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QLineEdit>

namespace redial {

/// The form and the source as two views of one text.
class EditingTest : public QObject
{
    Q_OBJECT

    using Column = ui::FieldModel::Column;

    static QByteArray windowsFile()
    {
        return "\xef\xbb\xbf// Orders\r\n@host = http://localhost\r\n\r\n### One\r\n# @unknown  thing\r\n"
               "get {{host}}/one HTTP/1.1\r\nAccept:   */*\r\n\r\n> {% client.log(1) %}\r\n\r\n"
               "### Two\r\nPOST {{host}}/two\r\nContent-Type: application/json\r\n\r\n{\r\n  \"a\": 1\r\n}";
    }

    static void paste(test::AppDriver &app, const QString &editor, const QString &text)
    {
        app.find(editor).setFocus();
        QApplication::clipboard()->setText(text);
        app.press(Qt::Key_A, Qt::ControlModifier);
        app.press(Qt::Key_V, Qt::ControlModifier);
    }

private slots:
    void lookingAtEveryTabChangesNothing()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", windowsFile()}});
        for (const QString &request : QStringList{"One", "Two", "One"}) {
            app.clickInTree({"a.http", request});
            for (const QString &tab :
                 QStringList{"Headers", "Body", "Auth", "Checks", "Options", "Source", "Params"})
                app.openTab("Parts of the request", tab);
        }
        QCOMPARE(app.page().document().undoStack().count(), 0);
        app.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(app.readFromWorkspace("a.http"), windowsFile());
    }

    void aFormEditReplacesOnlyItsOwnSpan()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", windowsFile()}});
        app.clickInTree({"a.http", "One"});
        app.type("URL", "{{host}}/uno");
        QCOMPARE(app.tabTitles().last(), u"a.http •"_s);
        QCOMPARE(app.readFromWorkspace("a.http"), windowsFile());
        app.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(app.readFromWorkspace("a.http"), windowsFile().replace("/one", "/uno"));
        QCOMPARE(app.tabTitles().last(), "a.http");
    }

    void theSourceAndTheFormFollowEachOther()
    {
        test::AppDriver app;
        app.openWorkspace(
            {{"a.http", "### One\nGET http://localhost/one\n\n### Two\nGET http://localhost/two"}});
        app.clickInTree({"a.http", "One"});
        app.press(Qt::Key_U, Qt::ControlModifier);
        auto &source = app.find<ui::SourceEditor>("Source");
        source.setFocus();
        app.press(Qt::Key_End, Qt::ControlModifier);
        QTRY_COMPARE(app.page().form().title, "Two");
        QTest::keyClicks(&source, "?a=1");
        QCOMPARE(app.find<QLineEdit>("URL").text(), "http://localhost/two?a=1");

        app.type("Method", "PUT");
        QVERIFY(source.text().endsWith("PUT http://localhost/two?a=1"));
        QCOMPARE(source.content(), app.page().document().file().text);
    }

    void undoGoesBackThroughBothViews()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", windowsFile()}});
        app.clickInTree({"a.http", "Two"});
        app.type("URL", "{{host}}/dos");
        app.openTab("Parts of the request", "Headers");
        app.typeInCell("Request headers", static_cast<int>(app.page().form().headers.size()), Column::Name,
                       "X-New");
        app.press(Qt::Key_U, Qt::ControlModifier);
        app.find("Source").setFocus();
        QTest::keyClicks(&app.find("Source"), "junk");
        const QByteArray edited = app.page().document().file().text;

        const int steps = app.page().document().undoStack().count();
        for (int step = 0; step < steps; ++step)
            app.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(app.page().document().file().text, windowsFile());
        QCOMPARE(app.tabTitles().last(), "a.http");
        app.find("URL").setFocus();
        for (int step = 0; step < steps; ++step)
            app.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(app.page().document().file().text, edited);
    }

    void aBodyThatTheFormatCannotHoldSurvives()
    {
        const QString body = "# Title\n### Section\n< not a file\nGET /also-not\n";
        test::RecordingServer server;
        test::AppDriver app;
        app.openWorkspace(
            {{"a.http", "### One\nPOST " + server.url().toUtf8() + "\n\n### Two\nGET http://localhost/\n"}});
        app.clickInTree({"a.http", "One"});
        app.openTab("Parts of the request", "Body");
        app.click("Text");
        paste(app, "Request body", body);
        app.click("Send");
        QVERIFY(app.waitForEnd());
        QCOMPARE(server.request(0).body, body.toUtf8());
        QCOMPARE(QDir(app.workspacePath()).entryList(QDir::Files), QStringList{"a.http"});

        app.restart();
        QCOMPARE(app.page().form().body.text, body.toUtf8());
        app.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(app.readFromWorkspace("a-1.body"), body.toUtf8());
        QCOMPARE(app.page().document().file().requests.size(), 2);

        app.press(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(app.page().form().body.text, body.toUtf8());
        paste(app, "Request body", "### other");
        app.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(app.readFromWorkspace("a-1.body"), body.toUtf8());
        QCOMPARE(app.readFromWorkspace("a-2.body"), "### other");
    }

    void aTextCannotAimTheBodyEditorAtAnotherFolder()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", "POST http://localhost/\n"}, {"../outside.txt", "private"}});
        app.clickInTree({"a.http"});
        app.openTab("Parts of the request", "Body");
        app.click("Text");
        paste(app, "Request body", "### held beside");
        app.press(Qt::Key_S, Qt::ControlModifier);
        app.writeToWorkspace("a.http",
                             app.readFromWorkspace("a.http").replace("./a-1.body", "../outside.txt"));
        QTRY_COMPARE(app.page().form().body.kind, BodyKind::File);

        app.click("Text");
        paste(app, "Request body", "### again");
        app.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(app.readFromWorkspace("../outside.txt"), "private");
        app.restart();
        QCOMPARE(app.page().form().body.text, "### again");
    }

    void rowsThatAreOffSurviveASave()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", "GET http://localhost/?a=1&b=2\nX-A: 1\n"}});
        app.clickInTree({"a.http"});
        app.clickCell("Query parameters", 0, Column::Enabled);
        app.openTab("Parts of the request", "Headers");
        app.clickCell("Request headers", 0, Column::Enabled);
        app.press(Qt::Key_S, Qt::ControlModifier);
        app.restart();
        QCOMPARE(app.page().form().url, "http://localhost/?b=2");
        QCOMPARE(app.page().form().parameters, QList<Field>({{"a", "1", false}, {"b", "2"}}));
        QCOMPARE(app.page().form().headers, QList<Field>({{"X-A", "1", false}}));
    }

    void aBrokenRequestIsNamedAndItsNeighbourWorks()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", "### Bad\n# @timeout 5\nGET {{lab}}/\n\n### Good\nGET {{lab}}/\n"}});
        app.clickInTree({"a.http", "Bad"});
        app.click("Send");
        QVERIFY(app.shows("ambiguous"));
        QVERIFY(app.shows("a.http, line 2"));
        app.clickInTree({"a.http", "Good"});
        app.press(Qt::Key_Return, Qt::ControlModifier);
        QVERIFY(app.waitForEnd());
        QVERIFY(app.record()->succeeded());
    }

    void aRunStaysWithItsRequest()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", "### One\n# @lab 201\nGET {{lab}}/\n\n### Two\nGET {{lab}}/2\n"}});
        app.clickInTree({"a.http", "One"});
        app.click("Send");
        QVERIFY(app.waitForEnd());
        app.chooseFromMenu("Move down");
        QCOMPARE(app.treeRows().mid(app.treeRows().indexOf("a.http")),
                 QStringList({"a.http", " Two", " One"}));
        app.clickInTree({"a.http", "Two"});
        QVERIFY(!app.record());
        app.clickInTree({"a.http", "One"});
        QCOMPARE(app.record()->response()->status, 201);
    }
};

REDIAL_TEST(EditingTest)

} // namespace redial

#include "editing_test.moc"
