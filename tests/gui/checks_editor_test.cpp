#include "tests/gui/widgets/widget_window.h"
#include "tests/support/suite.h"
#include "ui/checks/check_model.h"
#include "ui/checks/checks_editor.h"
#include "ui/widgets/flat_table.h"

#include <QMenu>
#include <QSignalSpy>

namespace redial {
namespace {

struct OpenChecks {
    explicit OpenChecks(const QList<CheckLine> &checks = {})
    {
        // As a document would.
        QObject::connect(editor, &ui::ChecksEditor::changed, editor,
                         [this] { editor->setChecks(editor->checks()); });
        editor->setChecks(checks);
    }

    ui::FormTable::Note note(int row) const
    {
        return table->model()
            ->index(row, ui::CheckModel::Text)
            .data(ui::FormTable::NoteRole)
            .value<ui::FormTable::Note>();
    }

    ui::ChecksEditor *editor = new ui::ChecksEditor;
    test::WidgetWindow window{{editor}, {400, 300}};
    QTableView *table = window.named<QTableView>("Checks");
    QSignalSpy changes{editor, &ui::ChecksEditor::changed};
};

} // namespace

class ChecksEditorTest : public QObject
{
    Q_OBJECT

    using Window = test::WidgetWindow;
    using Kind = CheckLine::Kind;
    using Column = ui::CheckModel::Column;

private slots:
    void suggestionsLeadThroughACheck()
    {
        const OpenChecks open;
        Window::clickCell(*open.table, 0, Column::Text);
        QCOMPARE(open.window.listed().first(), "status");
        Window::type("h");
        Window::press("Return");
        Window::type("loc");
        Window::press("Tab");
        Window::type("e");
        Window::press("Return");
        QCOMPARE(open.editor->checks(), QList<CheckLine>({{Kind::Expect, "header Location exists"}}));

        Window::press("Return");
        Window::type("duration ");
        QVERIFY(open.window.listed().contains("<") && !open.window.listed().contains("contains"));
        Window::type("< 5");
        QVERIFY(open.note(1).text.contains("unit"));
        QVERIFY(open.table->rowHeight(1) > open.table->rowHeight(0));
        Window::type("s ");
        QCOMPARE(open.note(1).text, "");
        QCOMPARE(open.editor->checks().last().text, "duration < 5s");
    }

    void untouchedTextStaysAsWritten()
    {
        QList<CheckLine> checks{{Kind::Expect, "STATUS==200 "},
                                {Kind::Until, ""},
                                {Kind::Expect, "job  =  $.id"},
                                {Kind::Expect, "body exists"}};
        const OpenChecks open(checks);
        Window::clickCell(*open.table, 0, Column::Text);
        Window::press("Tab");
        Window::press("Esc");
        QCOMPARE(open.changes.size(), 0);

        Window::clickCell(*open.table, 0, Column::Enabled);
        Window::clickCell(*open.table, 3, Column::Remove);
        QVERIFY(open.note(2).text.startsWith("Unknown subject"));
        Window::clickCell(*open.table, 2, Column::Kind);
        auto *menu = open.window.findChild<QMenu *>();
        QTest::keyClick(menu, Qt::Key_Up);
        QTest::keyClick(menu, Qt::Key_Return);
        checks[0].enabled = false;
        checks[2].kind = Kind::Capture;
        checks.removeLast();
        QCOMPARE(open.editor->checks(), checks);
        QCOMPARE(open.note(2).text, "");
        QCOMPARE(open.changes.size(), 3);
    }

    void readyMadeRowsAreValid()
    {
        const OpenChecks open;
        open.window.click("Status");
        Window::type("201");
        for (const QString &title : QStringList{"Header", "JSONPath", "Poll", "Capture"})
            open.window.click(title);
        Window::type("job");
        QCOMPARE(open.editor->checks().size(), 5);
        QCOMPARE(open.editor->checks().last().text, "job = $.id");
        QCOMPARE(open.editor->checks().first().text, "status == 201");
        for (int row = 0; row < 5; ++row)
            QCOMPARE(open.note(row).text, "");
    }

    void variablesAreCompletedAndNotJudged()
    {
        test::FixedVariables variables;
        const OpenChecks open;
        open.editor->setVariables(&variables);
        Window::clickCell(*open.table, 0, Column::Text);
        Window::type("status == {{t");
        Window::press("Return");
        QCOMPARE(open.editor->checks().first().text, "status == {{token}}");
        QCOMPARE(open.note(0).text, "");
    }

    void resultsFollowTheText()
    {
        const OpenChecks open({{Kind::Expect, "status == 200"},
                               {Kind::Until, "$.n > 1"},
                               {Kind::Capture, "id = $.id"},
                               {Kind::Capture, "token = $.t"}});
        open.editor->setResults({{"$.n > 1", true, "2"},
                                 {"status == 200", false, "503"},
                                 {"capture id = $.id", true, "7"},
                                 {"capture token = $.t", true, "canary"}});
        QCOMPARE(open.note(0).text, "Failed: found 503");
        QVERIFY(open.note(1).tone == ui::Tone::Success && open.note(1).text == u"2");
        QCOMPARE(open.note(2).text, "7");
        QCOMPARE(open.note(3).text, "passed");
        QCOMPARE(open.changes.size(), 0);
        Window::clickCell(*open.table, 0, Column::Text);
        Window::type("status == 503");
        QCOMPARE(open.note(0).text, "");
    }
};

REDIAL_TEST(ChecksEditorTest)

} // namespace redial

#include "checks_editor_test.moc"
