#include "core/base/random.h"
#include "tests/gui/results/run_stage.h"
#include "tests/support/suite.h"
#include "ui/results/large_text_view.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QStringEncoder>

namespace redial {

class LargeBodyTest : public QObject
{
    Q_OBJECT

    static QByteArray textInView(const ui::LargeTextView &view)
    {
        QByteArray text;
        for (const ui::LargeText::Row &row : view.rowsInView())
            text += row.startsLine && !text.isEmpty() ? '\n' + row.bytes : row.bytes;
        return text;
    }

    static QByteArray selectionOf(const ui::LargeTextView &view)
    {
        return view.text()->read(view.selectionBegin(), view.selectionEnd() - view.selectionBegin());
    }

    static ui::LargeTextView &largeViewOf(const test::RunStage &stage)
    {
        return stage.find<ui::LargeTextView>("Response body");
    }

private slots:
    void rowsAddUpToTheTextHoweverItCame()
    {
        Random random(5);
        const QByteArrayList parts{"\n", "é", "😀", "€", QByteArray(127, 'a'), QByteArray(128, 'b'), "c"};
        QByteArray whole;
        while (whole.size() < 200'000)
            whole += parts[static_cast<qsizetype>(random.bits() % 7)];
        whole += "end";
        ui::LargeText text;
        for (qsizetype at = 0; at < whole.size();) {
            const QByteArray piece = whole.mid(at, static_cast<qsizetype>(random.bits() % 3000));
            at += piece.size();
            QVERIFY(!text.append(piece, at == whole.size()));
        }

        QByteArray joined;
        qint64 number = 0;
        for (const ui::LargeText::Row &row : text.rows(0, text.rowCount())) {
            joined += row.startsLine && number > 0 ? "\n" : "";
            QCOMPARE(row.offset, joined.size());
            QCOMPARE(text.rowAt(row.offset), number++);
            QVERIFY(row.bytes.size() <= ui::LargeText::LongestRow && row.bytes.isValidUtf8());
            joined += row.bytes;
        }
        QVERIFY(joined == whole);
        QCOMPARE(text.lineCount(), whole.count('\n') + 1);
    }

    void findsAMatchWhereverItLies()
    {
        constexpr qint64 Place = (1 << 20) - 2;
        ui::LargeText text;
        QVERIFY(!text.append(QByteArray(Place, '.') + "Needle" + QByteArray(Place, '.'), true));
        const std::atomic_bool never = false;
        QCOMPARE(text.find({"Needle"}, never), Place);
        QCOMPARE(text.find({"needle", text.size(), true, false}, never), Place);
        QCOMPARE(text.find({"Needle", Place + 1, true}, never), Place);
        QVERIFY(!text.find({"Needle", Place, true}, never));
        QVERIFY(!text.find({"Needle", Place + 1}, never));
        QVERIFY(!text.find({"needle"}, never));
    }

    void allOfALargeJsonIsReachedSearchedAndSaved()
    {
        const QByteArray row = "{\"id\":9007199254740993,\"text\":\"" + QByteArray(4000, 'x') + "\"},";
        const QByteArray json = '[' + row.repeated(9000) + "{\"last\":\"Needle\"}]";
        test::RunStage stage;
        stage.receive(test::RawReply::whole(200, {}, json));
        ui::LargeTextView &view = largeViewOf(stage);
        QVERIFY(textInView(view).startsWith("[\n  {\n    \"id\": 9007199254740993,\n"));

        stage.view().openFind();
        stage.enter("Text to find", "needle");
        QVERIFY(test::eventually([&] { return selectionOf(view) == "Needle"; }));
        QVERIFY(textInView(view).contains("\"last\": \"Needle\""));
        stage.enter("Text to find", "wolf");
        QVERIFY(test::eventually([&] { return stage.labels().contains(u"No match"); }));
        stage.enter("Text to find", "993");
        QVERIFY(test::eventually([&] { return selectionOf(view) == "993"; }));
        QVERIFY(view.selectionBegin() < 100);
        QTest::keyClick(&view, Qt::Key_End, Qt::ControlModifier);
        QVERIFY(textInView(view).endsWith("  }\n]"));

        stage.click("Raw");
        QVERIFY(test::eventually([&] { return view.text() && view.text()->size() == json.size(); }));
        QCOMPARE(view.text()->lineCount(), 1);
        stage.click("Save the body");
        QVERIFY(stage.saveAs("large.json") == json);
    }

    void selectsAndCopiesByKeysAndMouse()
    {
        test::RunStage stage;
        const QByteArray longLine = "é"_ba.repeated(100);
        stage.receive(
            test::RawReply::whole(200, {}, "first line\r\n" + longLine + "\nfiller"_ba.repeated(400'000)));
        ui::LargeTextView &view = largeViewOf(stage);
        QTest::mouseDClick(view.viewport(), Qt::LeftButton, {}, QPoint(1, 4));
        QCOMPARE(selectionOf(view), "first");

        QTest::keyClick(&view, Qt::Key_End);
        QTest::keyClick(&view, Qt::Key_Right);
        QTest::keyClick(&view, Qt::Key_Down, Qt::ShiftModifier);
        QTest::keyClick(&view, Qt::Key_End, Qt::ShiftModifier);
        view.setFocus();
        QTest::keyClick(stage.view().windowHandle(), Qt::Key_C, Qt::ControlModifier);
        QTRY_COMPARE(QGuiApplication::clipboard()->text().toUtf8(), longLine);

        QTest::keyClick(&view, Qt::Key_Home);
        QTest::keyClick(&view, Qt::Key_Left, Qt::ShiftModifier);
        QCOMPARE(selectionOf(view), "é");
    }

    void aLogThatOpensWithABracketIsNotTakenForJson()
    {
        test::RunStage stage;
        stage.receive(test::RawReply::whole(200, {}, "[info]  a, b\n"_ba.repeated(300'000)));
        QVERIFY(textInView(largeViewOf(stage)).startsWith("[info]  a, b\n[info]"));
    }

    void readsACharsetAcrossPieces()
    {
        test::RunStage stage;
        const QString text = u'a' + u"😀"_s.repeated(600'000);
        const QByteArray utf16 = QStringEncoder(QStringConverter::Utf16LE)(text);
        stage.receive(test::RawReply::whole(200, "Content-Type: text/plain; charset=UTF-16LE\r\n", utf16));
        const ui::LargeTextView &view = largeViewOf(stage);
        QVERIFY(test::eventually([&] { return view.text()->read(0, 1 << 30) == text.toUtf8(); }));
    }

    void binaryIsShownAsHex()
    {
        test::RunStage stage;
        stage.receive(test::RawReply::whole(200, {}, QByteArray(3 << 20, '\0')));
        QVERIFY(textInView(largeViewOf(stage)).startsWith("000000  00 00 "));
        QVERIFY(stage.labels().contains(u"Not text, so shown as hex. Showing the first 1 MiB"));
    }

    void secretsAreMaskedToTheEnd()
    {
        test::RunStage stage;
        stage.receive(test::RawReply::whole(200, {}, "canary-77\n"_ba.repeated(300'000)),
                      {.headers = {{"X-Api-Key", "canary-77"}}});
        const ui::LargeTextView &view = largeViewOf(stage);
        QVERIFY(
            test::eventually([&] { return view.text()->read(0, 1 << 30) == "••••\n"_ba.repeated(300'000); }));
    }
};

REDIAL_TEST(LargeBodyTest)

} // namespace redial

#include "large_body_test.moc"
