#include "tests/gui/widgets/widget_window.h"
#include "tests/support/suite.h"
#include "ui/widgets/document_undo.h"
#include "ui/widgets/http_lexer.h"
#include "ui/widgets/source_editor.h"

#include <QClipboard>
#include <QLineEdit>
#include <QRandomGenerator>
#include <QSignalSpy>

namespace redial {

/// An editor, and a document that knows only what the editor's signal tells it.
struct EditedSource {
    explicit EditedSource(const QByteArray &content) : document(content)
    {
        QObject::connect(editor, &ui::SourceEditor::edited, editor,
                         [this](qsizetype start, qsizetype end, const QByteArray &text) {
                             document.replace(start, end - start, text);
                             ++edits;
                         });
        editor->setContent(content);
    }

    QByteArray document;
    int edits = 0;
    ui::SourceEditor *editor = new ui::SourceEditor;
    test::WidgetWindow window{{editor}, {600, 400}};
};

namespace {

QByteArray withSourceMark(const QByteArray &text)
{
    return "\xEF\xBB\xBF" + text;
}

} // namespace

class SourceEditorTest : public QObject
{
    Q_OBJECT

    using Window = test::WidgetWindow;

private slots:
    void bytesAreKeptAndNewLinesMatchThem()
    {
        const QByteArray odd("# \xFF\0\r\n", 6);
        EditedSource source(withSourceMark(odd + "  GET /a\r\n"));
        QCOMPARE(source.editor->content(), source.document);
        QCOMPARE(source.editor->bytes().front(), '#');
        QCOMPARE(source.editor->caret(), 3);
        Window::press("Backspace");
        QCOMPARE(source.edits, 0);

        Window::press("Down");
        Window::press("End");
        Window::press("Return");
        QCOMPARE(source.edits, 1);
        Window::press("Shift+Left");
        QGuiApplication::clipboard()->setText("é\nb");
        Window::press("Ctrl+V");
        QCOMPARE(source.edits, 2);
        QCOMPARE(source.document, withSourceMark(odd + "  GET /a\r\n é\r\nb\r\n"));
    }

    void theDocumentFollowsAnyEdits()
    {
        EditedSource source(withSourceMark("### é\r\nGET {{host}}\r\n\r\n{\"a\": \xC3}\n"));
        test::FixedVariables variables;
        source.editor->setVariables(&variables);
        const QStringList keys{"Return",         "Backspace",  "Del", "Left",   "Up",     "Down",
                               "Shift+Right",    "Shift+Down", "Tab", "Ctrl+/", "Ctrl+X", "Ctrl+V",
                               "Ctrl+Backspace", "Ctrl+U",     "{",   "{",      "X"};
        const QList<QByteArray> pieces{"", "é", "\r\n", withSourceMark({}), "abc"};
        QRandomGenerator random(7);
        for (int step = 0; step < 400; ++step) {
            const int edits = source.edits;
            if (step % 4 == 0) {
                const qsizetype start = random.bounded(source.document.size() + 1);
                const qsizetype size =
                    random.bounded(std::min<qsizetype>(source.document.size() - start, 4) + 1);
                const QByteArray &piece = pieces[random.bounded(pieces.size())];
                source.document.replace(start, size, piece);
                source.editor->applyEdit(start, start + size, piece);
                QCOMPARE(source.edits, edits);
            } else {
                Window::press(keys[random.bounded(keys.size())]);
                QVERIFY(source.edits <= edits + 1);
            }
            QCOMPARE(source.editor->content(), source.document);
        }
        QVERIFY(source.edits > 50);
    }

    void anOutsideEditKeepsThePlace()
    {
        const QByteArray text = QByteArray("GET /a\n").repeated(500);
        const EditedSource source(text);
        const QSignalSpy moves(source.editor, &ui::SourceEditor::caretMoved);
        source.editor->showOffset(7 * 300);
        const int top = source.editor->firstVisibleLine();
        QCOMPARE(top, 298);
        source.editor->applyEdit(0, text.size(), "POST" + text.sliced(3));
        source.editor->grab();
        QCOMPARE(source.editor->caret(), 7 * 300 + 1);
        QCOMPARE(source.editor->firstVisibleLine(), top);
        QCOMPARE(moves.size(), 0);

        Window::press("Right");
        QCOMPARE(moves, QList<QVariantList>({{qsizetype{7 * 300 + 2}}}));
        Window::clickAt(*source.editor->viewport(), source.editor->pointOf(7 * 305 + 1) + QPoint(1, 4));
        QCOMPARE(moves.last().first().toInt(), 7 * 305 + 1);
    }

    void aPlaceAskedForWhileHiddenIsShown()
    {
        auto *editor = new ui::SourceEditor;
        editor->setContent(QByteArray("GET /a\n").repeated(100));
        editor->showOffset(7 * 15);
        const Window window({editor}, {400, 100});
        QVERIFY(editor->viewport()->rect().contains(editor->pointOf(7 * 15)));
    }

    void composedTextArrivesOnce()
    {
        const EditedSource source("!");
        for (const char *composing : {"n", "ni", ""}) {
            QInputMethodEvent event(QString::fromUtf8(composing), {});
            if (event.preeditString().isEmpty())
                event.setCommitString("你");
            QCoreApplication::sendEvent(source.editor, &event);
        }
        QCOMPARE(source.document, "你!");
        QVERIFY(!source.editor->isUndoAvailable());
    }

    void commentsToggle()
    {
        const QByteArray text = "### A\r\n\r\n  GET /\xE9\r\nlast";
        const EditedSource source(text);
        for (int line = 0; line < 3; ++line)
            Window::press("Shift+Down");
        Window::press("Ctrl+/");
        QCOMPARE(source.document, "# ### A\r\n\r\n#   GET /\xE9\r\nlast");
        Window::press("Ctrl+/");
        QCOMPARE(source.document, text);
        QCOMPARE(source.edits, 2);
        Window::press("Ctrl+End");
        Window::press("Ctrl+/");
        Window::type("!");
        QVERIFY(source.document.endsWith("\r\n# last!"));
    }

    void notesStandUnderTheirLines()
    {
        const EditedSource source("one\ntwo\nthree");
        source.editor->setNotes(
            {{2, false, "Odd"}, {2, true, "<b>Bad</b>"}, {99, false, QString("word ").repeated(40)}});
        QCOMPARE(source.editor->annotation(1), "Error: <b>Bad</b>\nWarning: Odd");
        QVERIFY(source.editor->markersAtLine(1) != 0);
        QVERIFY(source.editor->annotation(2).contains(u'\n'));
        Window::press("Return");
        source.editor->setNotes({});
        for (int line = 0; line < 4; ++line)
            QVERIFY(source.editor->annotation(line).isEmpty() && source.editor->markersAtLine(line) == 0);
    }

    void onlyWhatIsInViewIsStyled()
    {
        const QByteArray request = "### A\nGET /a\n";
        const EditedSource source(request.repeated(20'000));
        const qsizetype far = request.size() * 15'000;
        const auto styleAt = [&source](qsizetype offset) {
            source.editor->grab();
            return static_cast<ui::HttpStyle>(
                source.editor->SendScintilla(QsciScintilla::SCI_GETSTYLEAT, static_cast<int>(offset)));
        };
        source.editor->setActiveSpan(far, far + request.size());
        source.editor->showOffset(far);
        QVERIFY(styleAt(far + 6) == ui::HttpStyle::Method);
        QVERIFY(styleAt(request.size() * 7'000 + 6) == ui::HttpStyle::Text);
        QVERIFY(source.editor->markersAtLine(30'001) != 0 && source.editor->markersAtLine(30'002) == 0);
    }

    void eachPartHasItsStyle()
    {
        // A letter for each HttpStyle, in its order.
        const QByteArray letters = " STcdvmnsike";
        const QList<std::pair<QByteArray, QByteArray>> lines{
            {"@a = 1", "vv e  "},
            {"### Hi", "SSSTTT"},
            {"// @name x", "cc ddddd  "},
            {"# note", "cccccc"},
            {"post /a HTTP/2", "mmmm    eeeeee"},
            {"  ?q=a:b", "        "},
            {"X-A: 1", "nnne  "},
            {"", ""},
            {"{\"a\": [\"b\", -1, null, {{v1}}]}", "ennne essse iie kkkke       ee"},
            {"> {% a", "cccccc"},
            {"1 %}", "cccc"},
            {"###", "SSS"},
            {"http://h", "        "},
            {"", ""},
            {"< ./f", "d sss"},
            {"plain: 1", "        "}};
        QByteArray text;
        QByteArray expected;
        for (const auto &[line, styles] : lines) {
            text += line + '\n';
            expected += styles + ' ';
        }
        QByteArray found = ui::styleHttp(text, ui::HttpStart::Request);
        for (char &style : found)
            style = letters[style];
        QCOMPARE(found, expected);
    }

    void theWindowKeepsItsShortcuts()
    {
        EditedSource source("a\nb");
        QStringList keys{"Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Y"};
        for (const QString &key : QString("K L S W N O T E H R F D Return PgUp PgDown").split(u' '))
            keys << QString("Ctrl+%1").arg(key) << QString("Ctrl+Shift+%1").arg(key);
        Window::type("x");
        for (const QString &key : std::as_const(keys)) {
            Window::press(key);
            source.window.addShortcut(key);
            Window::press(key);
        }
        QCOMPARE(source.window.fired, keys);
        QCOMPARE(source.document, "xa\nb");
    }

    void aFormLeavesUndoToTheWindow()
    {
        QWidget *form = ui::wrap(ui::makeColumn({}));
        auto *outside = new QLineEdit;
        Window window({form, outside});
        ui::leaveUndoToWindow(*form);
        QAction *undo = window.addShortcut("Ctrl+Z");
        window.addShortcut("Ctrl+E");
        for (QWidget *field : std::initializer_list<QWidget *>{new QLineEdit, new ui::CodeEditor("Body")}) {
            form->layout()->addWidget(field);
            field->show();
            field->setFocus();
            Window::type("a");
            for (const bool enabled : {false, true}) {
                undo->setEnabled(enabled);
                Window::press("Ctrl+Z");
            }
            Window::press("Ctrl+E");
            QCOMPARE(std::exchange(window.fired, {}), QStringList({"Ctrl+Z", "Ctrl+E"}));
            const auto *editor = qobject_cast<ui::CodeEditor *>(field);
            QCOMPARE(editor ? editor->text() : field->property("text").toString(), "a");
        }
        outside->setFocus();
        Window::type("a");
        Window::press("Ctrl+Z");
        QVERIFY(outside->text().isEmpty() && window.fired.isEmpty());
    }
};

REDIAL_TEST(SourceEditorTest)

} // namespace redial

#include "source_editor_test.moc"
