#include "tests/gui/results/run_stage.h"
#include "tests/support/suite.h"
#include "ui/results/run_source.h"
#include "ui/widgets/code_editor.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMenu>

namespace redial {

class ResponseViewTest : public QObject
{
    Q_OBJECT

    static QByteArray bodyIn(const test::RunStage &stage)
    {
        return stage.find<ui::CodeEditor>("Response body").bytes();
    }

    static test::RawReply echoingReply()
    {
        return test::RawReply::whole(200, "X-Echo: canary-1\r\nSet-Cookie: id=canary-3-cookie\r\n",
                                     "{\"a\":\"canary-1\",\"b\":\"canary-2" + QByteArray(200, 'x') + "\"}");
    }

    /// A variable's secret, a token too long for a check to quote whole, and a cookie.
    static void receiveSecrets(test::RunStage &stage)
    {
        Secrets secrets;
        secrets.add("canary-1");
        stage.receive(echoingReply(),
                      {.method = "POST",
                       .url = "canary-1?key=canary-1",
                       .headers = {{"Authorization", u"Bearer canary-2"_s + QString(200, u'x')}},
                       .body = {BodyKind::Text, "canary-1"}},
                      {"$.b == \"canary-1\""}, secrets);
    }

    /// The names of the places that show a secret.
    static QStringList leaksIn(test::RunStage &stage)
    {
        QStringList places;
        const auto look = [&](const QString &place, const QString &text) {
            if (text.contains(u"canary"))
                places.append(place);
        };
        stage.openTab("Body");
        look("body", QString::fromUtf8(bodyIn(stage)));
        look("labels", stage.labels());
        stage.openTab("Headers");
        look("headers", stage.cellsOf("Response headers"));
        stage.openTab("Sent");
        look("sent", stage.find<ui::CodeEditor>("Request as sent").text());
        stage.openTab("Checks");
        look("checks", stage.cellsOf("Check results"));
        look("tooltip", ui::RunSource(stage.view().controller()).tip(1, ui::TimelineSource::Part::Attempt));
        stage.openTab("Body");
        return places;
    }

private slots:
    void filtersWithExactNumbers()
    {
        test::RunStage stage;
        stage.receive(test::RawReply::whole(
            200, {}, "[{\"id\":9007199254740992},{\"id\":9007199254740993,\"n\":2.50}]"));
        stage.click("Filter with JSONPath");
        stage.enter("JSONPath filter", "$[?@.id == 9007199254740993].*");
        QTRY_COMPARE(bodyIn(stage), "[\n  9007199254740993,\n  2.50\n]");
        QVERIFY(stage.labels().contains(u"2 values"));
        stage.click("Copy the body");
        QTRY_COMPARE(QGuiApplication::clipboard()->text(), "[\n  9007199254740993,\n  2.50\n]");
        stage.enter("JSONPath filter", "$[0].id");
        QTRY_COMPARE(bodyIn(stage), "9007199254740992");

        stage.receive(test::RawReply::whole(200, {}, "[{\"id\":7}]"));
        QTRY_COMPARE(bodyIn(stage), "7");
        stage.enter("JSONPath filter", "$.absent");
        QTRY_VERIFY(stage.labels().contains(u"0 values"));
        QCOMPARE(bodyIn(stage), "");
        QTest::keyClick(&stage.find<QLineEdit>("JSONPath filter"), Qt::Key_Escape);
        QTRY_COMPARE(bodyIn(stage), "[\n  {\n    \"id\": 7\n  }\n]");
    }

    void filterSaysWhatIsWrongAboveTheWholeBody()
    {
        test::RunStage stage;
        stage.receive(test::RawReply::whole(200, {}, "<html>"));
        stage.click("Filter with JSONPath");
        stage.enter("JSONPath filter", "$.a[");
        QTRY_VERIFY(stage.labels().contains(u"Column 5: "));
        stage.enter("JSONPath filter", "$.a");
        QTRY_VERIFY(stage.labels().contains(u"The body is not JSON: at byte 1, "));
        QCOMPARE(bodyIn(stage), "<html>");
    }

    void checksShowExpectedAgainstActual()
    {
        test::RunStage stage;
        const test::RawReply reply = test::RawReply::whole(200, {}, "{\"n\":2}");
        stage.receive(reply, {}, {"status == 200", "$.n > 5"});
        QCOMPARE(stage.openTab("Checks"), "Checks (1 failed)");
        QCOMPARE(stage.cellsOf("Check results"), "Passed|status == 200|200\nFailed|$.n > 5|2\n");
        stage.receive(reply, {}, {"status == 200", "$.n > 1"});
        QCOMPARE(stage.openTab("Checks"), "Checks (2 passed)");
        stage.receive(reply);
        QCOMPARE(stage.openTab("Checks"), "Checks");
        QVERIFY(stage.labels().contains(u"No checks were made"));
    }

    void resendForAChallengeIsNotCalledARedirect()
    {
        test::RunStage stage;
        stage.setAuth(*parseAuth("digest user=ann password=canary-4"));
        stage.receive(test::RawReply::whole(401, "WWW-Authenticate: Digest realm=\"r\", nonce=\"n\"\r\n"));
        stage.openTab("Sent");
        const QString sent = stage.find<ui::CodeEditor>("Request as sent").text();
        QVERIFY2(sent.contains(u"\n# Again, to answer the Digest challenge: ")
                     && sent.contains(u": Digest ••••"),
                 qPrintable(sent));
        stage.openTab("Headers");
        QVERIFY(stage.cellsOf("Response headers").contains(u"Before that|401"));
    }

    void secretsAreMaskedUntilEachRunIsRevealed()
    {
        test::RunStage stage;
        for (int run = 0; run < 2; ++run) {
            receiveSecrets(stage);
            QTRY_COMPARE(bodyIn(stage), "{\n  \"a\": \"••••\",\n  \"b\": \"••••\"\n}");
            QCOMPARE(leaksIn(stage), QStringList());
            stage.click("Reveal");
            QTRY_VERIFY(bodyIn(stage).contains("canary-1"));
            QCOMPARE(leaksIn(stage), QStringList({"body", "labels", "headers", "sent", "checks", "tooltip"}));
        }
        stage.click("Reveal");
        QCOMPARE(leaksIn(stage), QStringList());
    }

    void hexAndTheFilterAreMaskedToo()
    {
        test::RunStage stage;
        receiveSecrets(stage);
        stage.click("Filter with JSONPath");
        stage.enter("JSONPath filter", "$.a");
        QTRY_COMPARE(bodyIn(stage), "\"••••\"");
        stage.click("Hex");
        QTRY_VERIFY(bodyIn(stage).startsWith("000000  7b 22 61 22 3a 22 ** **  {\"a\":\"**\n"));
    }

    void exportsAreMaskedAndTheSavedBodyIsNot()
    {
        test::RunStage stage;
        receiveSecrets(stage);
        stage.click("Save the body");
        QVERIFY(echoingReply().bytes.endsWith("\r\n\r\n" + stage.saveAs("body.json")));

        stage.click("Reveal");
        for (const QString &format : QStringList{"SVG", "CSV", "JSON"}) {
            for (QAction *action : stage.view().exportMenu()->actions()) {
                if (action->text().contains(format))
                    action->trigger();
            }
            const QByteArray exported = stage.saveAs(u"export."_s + format.toLower());
            QVERIFY2(exported.contains("200") && !exported.contains("canary"), exported.constData());
        }
    }
};

REDIAL_TEST(ResponseViewTest)

} // namespace redial

#include "response_view_test.moc"
