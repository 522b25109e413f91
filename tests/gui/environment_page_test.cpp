#include "tests/core/base/scratch_folder.h"
#include "tests/gui/widgets/widget_window.h"
#include "tests/support/suite.h"
#include "ui/environments/environment_edits.h"
#include "ui/environments/environment_page.h"
#include "ui/environments/variable_model.h"
#include "ui/widgets/flat_table.h"

#include <QDialog>
#include <QSignalSpy>

namespace redial {

struct OpenEnvironments {
    using Window = test::WidgetWindow;

    explicit OpenEnvironments(const QByteArray &open = R"({"dev": {"host": "h", "port": "1"}})")
        : publicPath(folder.add("http-client.env.json", open))
    {
    }

    void fill(int row, int column, QByteArrayView text) const
    {
        Window::clickCell(*table, row, column);
        Window::type(text);
    }

    void answer(QByteArrayView name)
    {
        QVERIFY(window.enterDialog());
        Window::press("Ctrl+A");
        Window::type(name);
        Window::press("Return");
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        if (!window.findChild<QDialog *>())
            window.activate();
    }

    QString shown(int row) const
    {
        return table->shownText(table->model()->index(row, ui::VariableModel::Value));
    }
    QByteArray publicText() const { return test::bytesOfFile(publicPath); }
    QByteArray privateText() const
    {
        return test::bytesOfFile(folder.filePath("http-client.private.env.json"));
    }

    test::ScratchFolder folder;
    QString publicPath;
    ui::EnvironmentPage *page = new ui::EnvironmentPage(folder.path());
    Window window{{page}, {1000, 600}};
    ui::FormTable *table = window.named<ui::FormTable>("Variables");
};

class EnvironmentPageTest : public QObject
{
    Q_OBJECT

    using Window = test::WidgetWindow;
    using Column = ui::VariableModel::Column;

private slots:
    void aSecretIsMaskedAndNeverPublic()
    {
        const OpenEnvironments open;
        const QByteArray before = open.publicText();
        const QSignalSpy modified(open.page, &ui::EnvironmentPage::modifiedChanged);
        const QSignalSpy saved(open.page, &ui::EnvironmentPage::saved);
        open.fill(2, Column::Name, "plain");
        open.fill(2, Column::Value, "canary-1");
        Window::clickCell(*open.table, 2, Column::Secret);
        open.fill(3, Column::Name, "apiToken");
        open.fill(3, Column::Value, "canary-2");
        QVERIFY(open.page->isModified() && open.privateText().isEmpty());
        open.window.click("Save");
        QCOMPARE(open.publicText(), before);
        QCOMPARE(open.privateText().count("canary"), 2);
        QVERIFY(!open.page->isModified() && modified.size() == 2 && saved.size() == 1);

        const QPoint cell = open.table->visualRect(open.table->model()->index(2, Column::Value)).center();
        QCOMPARE(open.shown(2), QString(8, u'•'));
        QCOMPARE(Window::tipAt(*open.table->viewport(), cell), "");
        open.window.click("Reveal secrets");
        QCOMPARE(open.shown(2), "canary-1");
        open.page->hide();
        QCOMPARE(open.shown(2), QString(8, u'•'));
    }

    void environmentsAreAddedRenamedCopiedAndDeleted()
    {
        OpenEnvironments open;
        open.window.click("Duplicate");
        open.answer("dev");
        QVERIFY(open.window.shows("already an environment"));
        open.answer(" ");
        QVERIFY(open.window.shows("needs a name"));
        open.answer("prod");
        QCOMPARE(open.shown(0), "h");
        open.window.click("Add");
        open.answer("test");
        Window::clickCell(*open.window.named<QAbstractItemView>("Environments"), 3);
        Window::press("F2");
        open.answer("stage");
        open.page->select("dev");
        open.window.click("Delete");
        QCOMPARE(open.window.listed("Environments"), QStringList({"All environments", "prod", "stage"}));

        open.page->select("$shared");
        QVERIFY(!open.window.named("Delete")->isEnabled());
        open.fill(0, Column::Name, "v");
        QVERIFY(open.page->save());
        QCOMPARE(EnvironmentFiles::read(open.folder.path())->environments,
                 QList<Environment>(
                     {{"prod", {{"host", "h"}, {"port", "1"}}}, {"stage"}, {"$shared", {{"v", ""}}}}));
    }

    void badNamesAreRefused()
    {
        const OpenEnvironments open;
        const QByteArray before = open.publicText();
        const auto noteAt = [&open](int row) {
            return open.table->model()
                ->index(row, Column::Name)
                .data(ui::FormTable::NoteRole)
                .value<ui::FormTable::Note>()
                .text;
        };
        open.fill(2, Column::Value, "x");
        QVERIFY(noteAt(2).contains("needs a name"));
        open.fill(2, Column::Name, "host ");
        QVERIFY(noteAt(2).contains("has this name"));
        open.page->select("$shared");
        QVERIFY(!open.page->save());
        QVERIFY(open.window.shows("marked name in dev"));
        QCOMPARE(open.table->currentIndex().row(), 2);
        open.window.click("Discard changes");
        QVERIFY(!open.page->isModified() && !open.window.shows("Not saved"));
        QCOMPARE(open.publicText(), before);
    }

    void outsideChangesLoseNothing()
    {
        const OpenEnvironments open;
        open.folder.add("http-client.env.json", R"({"dev": {"host": "h", "port": "2"}})");
        QTRY_COMPARE_WITH_TIMEOUT(open.shown(1), "2", 30'000);
        open.fill(0, Column::Value, "mine");
        const QByteArray theirs = R"({"dev": {"host": "h", "port": "3"}, "new": {}})";
        open.folder.add("http-client.env.json", theirs);
        QVERIFY(!open.page->save());
        QCOMPARE(open.publicText(), theirs);
        open.window.click("Merge");
        QVERIFY(open.page->save());
        QCOMPARE(open.publicText(), QByteArray(theirs).replace("\"h\"", "\"mine\""));
    }

    void mergingNeverPublishesASecret_data()
    {
        // A value, with ! if it is secret.
        QTest::addColumn<QString>("baseMineTheirsResult");
        for (const char *row : {"a b a! b!", "a a! c c!", "a! a c! c!", "a! b! a b!", "a! a a! a",
                                "a! a! a a", "a - c c", "a b - b", "a - a -", "- b c! b!"})
            QTest::newRow(row) << QString::fromUtf8(row);
    }
    void mergingNeverPublishesASecret()
    {
        QFETCH(QString, baseMineTheirsResult);
        const auto side = [&](int place) -> QList<Environment> {
            const QString word = baseMineTheirsResult.section(u' ', place, place);
            if (word == u"-")
                return {Environment{"dev"}};
            return {Environment{"dev", {{"v", word.left(1), word.size() > 1}}}};
        };
        QCOMPARE(ui::mergeEnvironmentEdits(side(0), side(1), side(2)), side(3));
    }

    void anUnreadableFileIsNeverOverwritten()
    {
        const OpenEnvironments open("{\"dev\": ");
        QVERIFY(open.window.shows("http-client.env.json") && !open.table->isEnabled());
        open.folder.add("http-client.env.json", R"({"dev": {"host": "h"}})");
        QTRY_VERIFY_WITH_TIMEOUT(open.table->isEnabled(), 30'000);
        QVERIFY(!open.window.shows("Nothing is saved"));

        open.fill(0, Column::Value, "mine");
        open.folder.add("http-client.env.json", "<<<<<<<");
        open.window.click("Save");
        QVERIFY(open.window.shows("Nothing is saved") && open.page->isModified());
        QCOMPARE(open.publicText(), "<<<<<<<");
        QCOMPARE(open.shown(0), "mine");
    }
};

REDIAL_TEST(EnvironmentPageTest)

} // namespace redial

#include "environment_page_test.moc"
