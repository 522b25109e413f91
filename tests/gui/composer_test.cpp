#include "core/base/files.h"
#include "core/httpfile/parameters.h"
#include "tests/driver/app_driver.h"
#include "tests/support/recording_server.h"
#include "tests/support/suite.h"
#include "ui/models/field_model.h"
#include "ui/widgets/source_editor.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>

namespace redial {

class ComposerTest : public QObject
{
    Q_OBJECT

    using Column = ui::FieldModel::Column;

    static ReceivedRequest sent(test::AppDriver &app, const test::RecordingServer &server)
    {
        const qsizetype before = server.count();
        app.press(Qt::Key_Return, Qt::ControlModifier);
        return app.waitForEnd() ? server.request(before) : ReceivedRequest();
    }

private slots:
    void parametersFollowTheUrlAndBack()
    {
        test::AppDriver app;
        const auto &url = app.find<QLineEdit>("URL");
        app.type("URL", "{{lab}}/s?q=red+fox&n=%41#top");
        QCOMPARE(app.page().form().parameters, QList<Field>({{"q", "red fox"}, {"n", "A"}}));

        app.typeInCell("Query parameters", 2, Column::Name, "lang");
        app.typeInCell("Query parameters", 2, Column::Value, "c++ & 100%");
        QCOMPARE(url.text(), "{{lab}}/s?q=red+fox&n=%41&lang=c%2B%2B%20%26%20100%25#top");

        app.clickCell("Query parameters", 2, Column::Remove);
        app.clickCell("Query parameters", 0, Column::Enabled);
        QCOMPARE(url.text(), "{{lab}}/s?n=%41#top");
        app.type("URL", "{{lab}}/s?n=2");
        QCOMPARE(app.page().form().parameters, QList<Field>({{"q", "red fox", false}, {"n", "2"}}));
    }

    void anyParameterSurvivesTheUrl()
    {
        const QString alphabet = u"a=&#?%+ /é\"{}1"_s;
        Random random(7);
        const auto word = [&] {
            QString text;
            for (std::uint64_t length = 1 + random.bits() % 6; length > 0; --length)
                text += alphabet[static_cast<qsizetype>(random.bits() % alphabet.size())];
            return text;
        };
        for (int round = 0; round < 2000; ++round) {
            const QList<Field> fields{{word(), word()}, {word(), word()}};
            QCOMPARE(parametersOf(withParameters("http://h/p?x=1#f", fields), {}), fields);
        }
    }

    void aHeaderStillBeingTypedIsSent()
    {
        test::RecordingServer server;
        test::AppDriver app;
        app.type("URL", server.url());
        app.openTab("Parts of the request", "Headers");
        for (int row = 0; row < 3; ++row) {
            app.typeInCell("Request headers", row, Column::Name, "X-A");
            app.typeInCell("Request headers", row, Column::Value, QString::number(row + 1));
        }
        QCOMPARE(sent(app, server).headers.value("X-A"), "1, 2, 3");
        app.clickCell("Request headers", 1, Column::Enabled);
        QCOMPARE(sent(app, server).headers.value("X-A"), "1, 3");
    }

    void aBadHeaderIsShownInItsLine()
    {
        test::AppDriver app;
        app.openTab("Parts of the request", "Headers");
        app.typeInCell("Request headers", 0, Column::Name, "X A");
        app.openTab("Parts of the request", "Params");
        app.click("Send");
        QVERIFY(app.shows("header's name is not valid"));
        app.click("Show that line");
        const auto &source = app.find<ui::SourceEditor>("Source");
        QVERIFY(source.content().mid(source.caret()).split('\n').first().contains("X A"));
    }

    void everyKindOfBodyArrives()
    {
        test::RecordingServer server;
        test::AppDriver app;
        const QString path = app.scratchPath("note.txt");
        QVERIFY(!writeFile(path, "from disk"_ba));
        app.type("Method", "post");
        app.type("URL", server.url());
        app.openTab("Parts of the request", "Body");

        app.click("JSON");
        app.type("Request body", "[9007199254740993]");
        ReceivedRequest request = sent(app, server);
        QCOMPARE(request.method, "POST");
        QCOMPARE(request.body, "[9007199254740993]");
        QCOMPARE(request.headers.value("Content-Type"), "application/json");
        app.click("Text");
        QCOMPARE(sent(app, server).headers.value("Content-Type"), "text/plain; charset=utf-8");

        app.click("Form");
        app.typeInCell("Form fields", 0, Column::Name, "a");
        app.typeInCell("Form fields", 0, Column::Value, "1&2");
        QCOMPARE(sent(app, server).body, "a=1%262");

        app.click("Multipart");
        app.typeInCell("Form fields", 1, Column::Name, "upload");
        app.clickCell("Form fields", 1, Column::IsFile);
        app.answerFileDialog(path);
        request = sent(app, server);
        QVERIFY(request.body.contains("name=\"a\"\r\n\r\n1&2\r\n"));
        QVERIFY(
            request.body.contains("filename=\"note.txt\"\r\nContent-Type: text/plain\r\n\r\nfrom disk\r\n"));

        app.click("Form");
        app.press(Qt::Key_Return, Qt::ControlModifier);
        QVERIFY(app.shows("A form cannot hold a file"));

        app.click("File");
        app.type("Body file", path);
        QCOMPARE(sent(app, server).body, "from disk");
    }

    void aScenarioDoesNotLoseTheUsersRequest()
    {
        test::AppDriver app;
        app.type("URL", "http://localhost/mine");
        app.chooseFromMenu("Unreliable network");
        app.chooseFromMenu("Slow body");
        app.chooseFromMenu("Unreliable network");
        app.restart();
        QCOMPARE(app.page().form().title, "Unreliable network");
        QCOMPARE(app.page().document().file().requests.size(), 3);
        app.clickInTree({"Scratch", "Two server errors, then success"});
        QCOMPARE(app.page().form().url, "http://localhost/mine");
    }

    void rowsCanBeTypedWithoutTheMouse()
    {
        test::AppDriver app;
        app.openTab("Parts of the request", "Headers");
        app.typeInCell("Request headers", 0, Column::Name, "A");
        const auto then = [&app](Qt::Key key, const QString &text) {
            app.press(key);
            QCoreApplication::processEvents();
            QTest::keyClicks(QApplication::focusWidget(), text);
        };
        then(Qt::Key_Tab, "1");
        then(Qt::Key_Tab, "B");
        then(Qt::Key_Return, "2");
        then(Qt::Key_Return, "oops");
        then(Qt::Key_Escape, "");
        QApplication::clipboard()->setText("C");
        app.press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(app.page().form().headers, QList<Field>({{"A", "1"}, {"B", "2"}, {"C", ""}}));
    }

    void aPasteThatWouldFreezeTheEditorIsRefused()
    {
        test::AppDriver app;
        app.openTab("Parts of the request", "Body");
        app.click("Text");
        app.type("Request body", "kept");
        QApplication::clipboard()->setText(QString(1 << 20, u'a'));
        app.press(Qt::Key_A, Qt::ControlModifier);
        app.press(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(app.shows("Nothing was pasted"));
        QCOMPARE(app.page().form().body.text, "kept");
    }
};

REDIAL_TEST(ComposerTest)

} // namespace redial

#include "composer_test.moc"
