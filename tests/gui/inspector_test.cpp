#include "tests/driver/app_driver.h"
#include "tests/support/raw_server.h"
#include "tests/support/suite.h"
#include "ui/models/field_model.h"
#include "ui/widgets/code_editor.h"

#include <QApplication>
#include <QBuffer>
#include <QClipboard>

#include <QLabel>
#include <QTableView>

namespace redial {

class InspectorTest : public QObject
{
    Q_OBJECT

    static void receive(test::AppDriver &app, const QByteArray &headers, const QByteArray &body)
    {
        const test::RawServer server({test::RawReply::whole(200, headers, body)});
        app.type("URL", server.url());
        app.press(Qt::Key_Return, Qt::ControlModifier);
        QVERIFY(app.waitForEnd());
    }

    static ui::CodeEditor &bodyOf(const test::AppDriver &app)
    {
        return app.find<ui::CodeEditor>("Response body");
    }

    /// Right-clicks the body's line that has this text, past its end, and chooses from the menu.
    static void chooseForValue(test::AppDriver &app, const QByteArray &text, const QString &title)
    {
        const ui::CodeEditor &body = bodyOf(app);
        QTRY_VERIFY(body.bytes().contains(text));
        const QPoint point(body.viewport()->width() - 20,
                           body.pointOf(static_cast<int>(body.bytes().indexOf(text))).y() + 4);
        QContextMenuEvent click(QContextMenuEvent::Mouse, point, body.viewport()->mapToGlobal(point));
        QCoreApplication::sendEvent(body.viewport(), &click);
        app.chooseFromMenu(title);
        delete QApplication::activePopupWidget();
    }

private slots:
    void aValueInTheBodyBecomesACaptureOrACheck()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", "GET http://old.example/\n"}});
        app.clickInTree({"a.http"});
        const QByteArray json = R"({"job": {"id": "j-7", "note": "{{id}}"}, "secretCode": "canary-77"})";
        receive(app, {}, json);
        chooseForValue(app, "j-7", "Capture as {{id}}");
        QTRY_VERIFY(app.shows("{{id}} has this value now"));
        QCOMPARE(app.page().workspace().session().describe(app.page().document().source(), 0, "id").value,
                 "j-7");

        chooseForValue(app, "note", "Expect $.job.note");
        chooseForValue(app, "secretCode", "Expect $.secretCode exists");
        QVERIFY(app.page().document().file().text.startsWith(
            "# @capture id = $.job.id\n# @expect $.job.note == "));
        receive(app, {}, json);
        QVERIFY(app.record()->succeeded());
        QCOMPARE(app.record()->attempts().back().details->checks.size(), 3);
    }

    void aCapturedCredentialIsMaskedBesideItsCapture()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", "# @capture t = $.access_token\nGET http://old.example/\n"}});
        app.clickInTree({"a.http"});
        receive(app, "Content-Type: application/json\r\n", R"({"access_token": "canary-77"})");
        app.openTab("Parts of the request", "Checks");
        const QAbstractItemModel &checks = *app.find<QTableView>("Checks").model();
        QTRY_VERIFY(checks.index(0, 2).data(Qt::ToolTipRole).toString().contains(u"••••"));
    }

    void formatsJsonWithoutChangingADigit()
    {
        test::AppDriver app;
        const QByteArray json = "{\"z\":18446744073709551615,\"a\":2.0}";
        receive(app, {}, json);
        QTRY_COMPARE(bodyOf(app).bytes(), "{\n  \"z\": 18446744073709551615,\n  \"a\": 2.0\n}");
        app.click("Raw");
        QTRY_COMPARE(bodyOf(app).bytes(), json);
    }

    void readsTheCharset()
    {
        test::AppDriver app;
        receive(app, "Content-Type: text/plain; charset=ISO-8859-1\r\n", "caf\xe9");
        QTRY_COMPARE(bodyOf(app).text(), u"café"_s);
        app.click("Copy the body");
        QTRY_COMPARE(QGuiApplication::clipboard()->text(), u"café"_s);
    }

    void finds()
    {
        test::AppDriver app;
        receive(app, {}, "one Fox\ntwo fox");
        QTRY_VERIFY(bodyOf(app).length() > 0);
        app.press(Qt::Key_F, Qt::ControlModifier);
        app.type("Text to find", "fox");
        QCOMPARE(bodyOf(app).selectedText(), "Fox");
        app.press(Qt::Key_Return);
        QCOMPARE(bodyOf(app).selectedText(), "fox");
        app.type("Text to find", "wolf");
        QVERIFY(app.shows("No match"));
    }

    void showsBinaryAsHexAndSavesItWhole()
    {
        QByteArray noise(3 << 20, '\0');
        Random random(3);
        std::generate(noise.begin() + 2, noise.end(), [&random] { return static_cast<char>(random.bits()); });
        test::AppDriver app;
        receive(app, {}, noise);
        QTRY_VERIFY(app.shows("Not text"));

        QFile saved(app.scratchPath("noise.bin"));
        app.click("Save the body");
        app.answerFileDialog(saved.fileName());
        QTRY_VERIFY(saved.exists());
        QVERIFY(saved.open(QIODevice::ReadOnly));
        QVERIFY(saved.readAll() == noise);

        // A start shows no response, so none can slow it.
        app.restart();
        QVERIFY(!app.record());
    }

    void showsAnImage()
    {
        QImage picture(40, 30, QImage::Format_RGB32);
        picture.fill(Qt::red);
        QBuffer png;
        picture.save(&png, "PNG");
        test::AppDriver app;
        receive(app, "Content-Type: image/png\r\n", png.data());
        QWidget &view = app.find("Response image");
        QCOMPARE(view.grab().toImage().pixelColor(view.rect().center()), QColor(Qt::red));
    }

    void breaksALongLine()
    {
        test::AppDriver app;
        receive(app, "Content-Type: text/plain\r\n", QByteArray(1 << 20, 'a'));
        QTRY_VERIFY(app.shows("Long lines are broken"));
        QTRY_VERIFY(bodyOf(app).length() > (1 << 20));
        QVERIFY(bodyOf(app).lineLength(0) < 5000);
    }

    void showsABodyAsItArrives()
    {
        test::AppDriver app;
        app.play("trickle", "none");
        QTRY_VERIFY(bodyOf(app).text().startsWith("{\"m"));
        QVERIFY(app.page().controller().isRunning());
    }

    void showsTheHeadersOfARequestInFlight()
    {
        test::AppDriver app;
        app.play("hang", "none");
        app.openTab("Parts of the attempt", "Sent");
        QVERIFY(app.find<ui::CodeEditor>("Request as sent").text().contains("\nUser-Agent: Redial/"));
    }

    void saysThatABodyIsCut()
    {
        test::AppDriver app;
        app.play("truncate", "none");
        QVERIFY(app.waitForEnd());
        QVERIFY(app.shows("Incomplete: the server closed the connection after "));
    }

    void listsEachCookieOnItsOwnRow()
    {
        test::AppDriver app;
        receive(app, "Set-Cookie: a=1; Expires=Wed, 21 Oct 2037 07:28:00 GMT\r\nSet-Cookie: b=2\r\n", "ok");
        app.click("Reveal");
        app.openTab("Parts of the attempt", "Headers");
        const QAbstractItemModel *rows = app.find<QTableView>("Response headers").model();
        QStringList cookies;
        for (const QModelIndex &name : rows->match(rows->index(0, 0), Qt::DisplayRole, "Set-Cookie", -1))
            cookies.append(name.siblingAtColumn(1).data().toString());
        QCOMPARE(cookies, QStringList({"a=1; Expires=Wed, 21 Oct 2037 07:28:00 GMT", "b=2"}));
    }

    void listsRedirectsAndMasksCredentials()
    {
        test::AppDriver app;
        app.openTab("Parts of the request", "Headers");
        app.typeInCell("Request headers", 0, ui::FieldModel::Name, "Authorization");
        app.typeInCell("Request headers", 0, ui::FieldModel::Value, "Bearer canary-77");
        app.play("302 location:/moved, 200", "none");
        QVERIFY(app.waitForEnd());

        app.openTab("Parts of the attempt", "Headers");
        const QAbstractItemModel *rows = app.find<QTableView>("Response headers").model();
        QCOMPARE(rows->match(rows->index(0, 1), Qt::DisplayRole, "/moved", -1).size(), 1);
        app.openTab("Parts of the attempt", "Timing");
        QVERIFY(app.find("Timing").accessibleDescription().contains(
            QRegularExpression("New.*Connect.*Reused.*Waiting")));
        app.openTab("Parts of the attempt", "Sent");
        const auto &sent = app.find<ui::CodeEditor>("Request as sent");
        QVERIFY(sent.text().startsWith("GET /orders?status=open HTTP/1.1\nHost: 127.0.0.1:"));
        QVERIFY(sent.text().contains("GET /moved HTTP/1.1"));
        QVERIFY(!sent.text().contains("canary-77"));
        app.click("Reveal");
        QVERIFY(sent.text().contains("Authorization: Bearer canary-77"));
    }

    void aServersTextStaysText()
    {
        const test::RawServer server({{"<h1>Not HTTP</h1>\r\n", test::RawReply::Then::Close}});
        test::AppDriver app;
        app.type("URL", server.url());
        app.click("Send");
        QVERIFY(app.waitForEnd());
        QVERIFY(app.shows("<h1>Not HTTP</h1>"));
        for (const QLabel *label : app.window().findChildren<QLabel *>())
            QCOMPARE(label->textFormat(), Qt::PlainText);
    }
};

REDIAL_TEST(InspectorTest)

} // namespace redial

#include "inspector_test.moc"
