#include "tests/gui/widgets/widget_window.h"
#include "tests/support/suite.h"
#include "ui/models/field_model.h"
#include "ui/widgets/code_editor.h"
#include "ui/widgets/flat_table.h"
#include "ui/widgets/variable_assist.h"

#include <QSignalSpy>

namespace redial {

class VariableAssistTest : public QObject
{
    Q_OBJECT

    using Window = test::WidgetWindow;

private slots:
    void aFieldCompletesNames_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QByteArray>("typed");
        QTest::addColumn<QString>("result");
        QTest::newRow("closes the braces") << "é/"
                                           << "/x" << QByteArray("{{to") << "é/{{token}}|/x";
        QTest::newRow("keeps closed braces") << "{{"
                                             << "}}/x" << QByteArray("t") << "{{token}}|/x";
        QTest::newRow("replaces the rest of a name") << "{{ "
                                                     << "old }}" << QByteArray("T") << "{{ token }}|";
        QTest::newRow("leaves the next variable") << ""
                                                  << "/{{b}}" << QByteArray("{{hn") << "{{hostName}}|/{{b}}";
        QTest::newRow("in a JSON string") << "{\"a\":{\"b\":\""
                                          << "\"}}" << QByteArray("{{t") << "{\"a\":{\"b\":\"{{token}}|\"}}";
    }
    void aFieldCompletesNames()
    {
        QFETCH(QString, before);
        QFETCH(QString, after);
        QFETCH(QByteArray, typed);
        QFETCH(QString, result);
        test::FixedVariables variables;
        auto *field = new QLineEdit(before + after);
        auto *editor = new ui::CodeEditor("Body");
        const Window window({field, editor});
        ui::assistVariables(*field, &variables);
        editor->setVariables(&variables);

        field->setCursorPosition(static_cast<int>(before.size()));
        Window::type(typed);
        Window::press("Return");
        Window::type("|");
        QCOMPARE(field->text(), result);

        editor->setText(before + after);
        editor->setFocus();
        editor->setCursorPosition(0, static_cast<int>(before.size()));
        Window::type(typed);
        Window::press("Tab");
        Window::type("|");
        QCOMPARE(editor->text(), result);
    }

    void eachKeyDoesOneThing()
    {
        test::FixedVariables variables;
        auto *field = new QLineEdit;
        Window window({field, nullptr});
        window.addShortcut("Esc");
        window.addShortcut("Ctrl+Return");
        ui::assistVariables(*field, &variables);
        const QSignalSpy returns(field, &QLineEdit::returnPressed);

        Window::type("{{");
        QCOMPARE(window.listed(), QStringList({"host", "hostName", "token"}));
        Window::press("Esc");
        QVERIFY(window.listed().isEmpty() && window.fired.isEmpty());
        Window::press("Esc");
        Window::type("h");
        Window::press("Ctrl+Return");
        QCOMPARE(window.fired, QStringList({"Esc", "Ctrl+Return"}));
        QVERIFY(window.listed().isEmpty());

        Window::type("o");
        Window::press("Down");
        Window::press("Return");
        QCOMPARE(field->text(), "{{hostName}}");
        QCOMPARE(returns.size(), 0);
        Window::press("Return");
        QCOMPARE(returns.size(), 1);

        Window::type("{{");
        Window::clickCell(*window.named<QAbstractItemView>("Suggestions"), 2);
        QCOMPARE(field->text(), "{{hostName}}{{token}}");
        QVERIFY(field->hasFocus());
    }

    void aFieldMarksAndExplains()
    {
        auto variables = std::make_unique<test::FixedVariables>();
        auto *field = new QLineEdit(QString(300, u'x') + QStringLiteral("{{host}}"));
        const Window window({field, nullptr});
        field->clearFocus();
        const QImage plain = field->grab().toImage();
        ui::assistVariables(*field, variables.get());
        const QImage defined = field->grab().toImage();
        QVERIFY(defined != plain);
        QCOMPARE(Window::tipAt(*field, {field->width() - 30, 10}), "<b>local</b>");
        QCOMPARE(Window::tipAt(*field, {30, 10}), "");

        variables->values.clear();
        QVERIFY(field->grab().toImage() != defined);
        ui::assistVariables(*field, nullptr);
        QCOMPARE(field->grab().toImage(), plain);
        ui::assistVariables(*field, variables.get());
        variables.reset();
        QCOMPARE(field->grab().toImage(), plain);
    }

    void aPasswordFieldGivesNothingAway()
    {
        test::FixedVariables variables;
        auto *field = new QLineEdit;
        field->setEchoMode(QLineEdit::Password);
        const Window window({field, nullptr});
        ui::assistVariables(*field, &variables);
        Window::type("{{host}}{{");
        QVERIFY(window.listed().isEmpty());
        QCOMPARE(variables.lookUps, 0);
    }

    void anEditorLooksOnlyAtWhatIsInView()
    {
        test::FixedVariables variables;
        auto *editor = new ui::CodeEditor("Body");
        editor->setText(QString("é {{host}}\n").repeated(20'000) + QStringLiteral("{{gone}}"));
        editor->setVariables(&variables);
        const Window window({editor});
        const auto marksAt = [editor](int position) {
            editor->grab();
            return editor->SendScintilla(QsciScintilla::SCI_INDICATORALLONFOR, position);
        };
        const long defined = marksAt(5);
        QVERIFY(defined != 0);
        QCOMPARE(marksAt(1), 0);
        QCOMPARE(Window::tipAt(*editor->viewport(), editor->pointOf(5) + QPoint(2, 4)), "<b>local</b>");

        Window::press("Ctrl+End");
        QVERIFY(marksAt(editor->length() - 3) != 0 && marksAt(editor->length() - 3) != defined);
        variables.values.insert("gone", "back");
        emit variables.changed();
        QCOMPARE(marksAt(editor->length() - 3), defined);
        QVERIFY(variables.lookUps < 1000);
    }

    void aCellCompletesWithoutEndingItsEdit()
    {
        test::FixedVariables variables;
        ui::FieldModel model;
        auto *table = new ui::FormTable("Headers", &model);
        const Window window({table});
        table->setVariables(&variables);
        Window::clickCell(*table, 0, ui::FieldModel::Value);
        Window::type("{{");
        Window::press("Esc");
        Window::type("t");
        Window::press("Return");
        Window::type("!");
        QCOMPARE(model.fields().first().value, "{{token}}!");
        Window::press("Return");
        const QRect cell = table->visualRect(model.index(0, ui::FieldModel::Value));
        QCOMPARE(Window::tipAt(*table->viewport(), cell.topLeft() + QPoint(20, 10)), "from dev");
    }
};

REDIAL_TEST(VariableAssistTest)

} // namespace redial

#include "variable_assist_test.moc"
