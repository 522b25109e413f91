#include "core/base/files.h"
#include "core/run/har_report.h"
#include "tests/driver/app_driver.h"
#include "tests/support/recording_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"
#include "ui/widgets/code_editor.h"

#include <QClipboard>
#include <QDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QTabBar>
#include <QTableView>

namespace redial {

class ImportExportTest : public QObject
{
    Q_OBJECT

private slots:
    void aPastedCommandFillsTheRequestAndUndoesInOneStep()
    {
        test::AppDriver app;
        const test::RecordingServer server("503, 200");
        app.openWorkspace({{"a.http", "### Mine\n# @retry fixed delay=0\nGET http://old.example/\n"}});
        app.clickInTree({"a.http", "Mine"});
        QGuiApplication::clipboard()->setText(
            "curl -X PUT " + server.url("/a")
            + " \\\n -H 'Authorization: Bearer canary-77' -d $'a\\nb' --resolve x");
        app.page().focusUrlEnd();
        app.press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(app.find<QLineEdit>("URL").text(), server.url("/a"));
        QVERIFY(app.shows("--resolve has no counterpart"));
        QVERIFY(!app.page().document().file().text.contains("canary"));

        app.click("Send");
        QVERIFY(app.waitForEnd());
        QCOMPARE(server.requestLines(), "PUT /a, PUT /a");
        QCOMPARE(server.request(1).body, "a\nb");
        QCOMPARE(server.request(1).headers.value("Authorization"), "Bearer canary-77");
        app.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(app.page().document().file().text, app.readFromWorkspace("a.http"));
    }

    void theCodeFollowsTheForm()
    {
        test::AppDriver app;
        app.click("Show as code");
        const QTabBar &languages = app.find<QTabBar>("Languages");
        QTRY_VERIFY(languages.rect().contains(languages.tabRect(languages.count() - 1)));
        app.openTab("Languages", "Python");
        app.type("URL", "https://example.com/new");
        const ui::CodeEditor &editor = app.find<ui::CodeEditor>("Code of the request");
        QTRY_VERIFY(editor.bytes().contains("url = \"https://example.com/new\""));
        app.click("Copy the code");
        QCOMPARE(QGuiApplication::clipboard()->text().toUtf8(), editor.bytes());
        app.type("URL", "{{lab}}/");
        app.click("Send");
        QVERIFY(!editor.isVisible());
    }

    void aDroppedRecordingIsImportedAndAudited()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", "GET http://old.example/\n"}});
        const test::RecordingServer server("503, 200");
        const RunRecord run =
            test::runToEnd(test::requestTo(server.url("/pay"), "POST"), "fixed delay=20ms unsafe=always");
        QVERIFY(!writeFile(app.scratchPath("pay.har"),
                           [&run](QIODevice &file) { return writeHarReport(file, run); }));
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(app.scratchPath("pay.har"))});
        QDragEnterEvent enter({}, Qt::CopyAction, &data, {}, {});
        QDropEvent drop({}, Qt::CopyAction, &data, {}, {});
        QCoreApplication::sendEvent(&app.window(), &enter);
        QCoreApplication::sendEvent(&app.window(), &drop);
        QTRY_VERIFY(app.shows("Imported a HAR recording: 2 requests in 1 file"));
        QTRY_VERIFY(app.shows("POST /pay  ·  2 attempts") && app.shows("may have been applied"));
        QCOMPARE(app.workbench().currentPlace().path, app.workbench().studio().folder()->root());
        app.click("Open the first request");
        QCOMPARE(app.page().document().path(), app.workspacePath("pay/pay.http"));
        QCOMPARE(server.count(), 2);
    }

    void withNoFolderItAsksForOne()
    {
        test::AppDriver app;
        QVERIFY(QDir().mkpath(app.scratchPath("new")));
        QGuiApplication::clipboard()->setText("nothing");
        app.chooseFromMenu("Import from the clipboard");
        QTRY_VERIFY(app.shows("it is not curl commands"));

        QGuiApplication::clipboard()->setText("curl a.example --ntlm\ncurl b.example");
        app.chooseFromMenu("Import from the clipboard");
        QTRY_VERIFY(app.window().findChild<QDialog *>());
        app.answerFileDialog(app.scratchPath("new"));
        QCOMPARE(app.find<QTableView>("Warnings of the import").model()->index(0, 0).data(), "line 1");
        QTRY_VERIFY(app.treeRows().join(' ').contains("requests.http"));
    }
};

REDIAL_TEST(ImportExportTest)

} // namespace redial

#include "import_export_test.moc"
