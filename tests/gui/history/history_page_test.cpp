#include "tests/core/base/scratch_folder.h"
#include "tests/core/history/answered_run.h"
#include "tests/core/history/history_calls.h"
#include "tests/support/suite.h"
#include "ui/history/history_model.h"
#include "ui/history/history_page.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QLabel>
#include <QSignalSpy>
#include <QTableView>

namespace redial {
namespace {

/// The page alone, on a history of its own.
struct HistoryDesk {
    explicit HistoryDesk(HistoryLimits limits = {}) : history(folder.path(), limits) {}

    void add(const QString &label, const QList<test::RawReply> &replies = {test::RawReply::whole(200)})
    {
        history.add({.label = label, .requestText = u"### "_s + label}, test::answeredRun(replies), {});
    }

    void open()
    {
        page.resize(1060, 650);
        page.show();
        page.activateWindow();
        if (!QTest::qWaitForWindowActive(&page))
            qFatal("the page was not shown");
        page.focusSearch();
    }

    template <typename Widget>
    Widget *find(const QString &name) const
    {
        for (Widget *widget : page.findChildren<Widget *>()) {
            if (widget->accessibleName() == name && widget->isVisible())
                return widget;
        }
        return nullptr;
    }

    QString column(const QString &tableName, int column) const
    {
        const auto *table = find<QTableView>(tableName);
        QStringList cells;
        for (int row = 0; table && row < table->model()->rowCount(); ++row)
            cells.append(table->model()->index(row, column).data().toString());
        return cells.join(u'|');
    }

    QString titles() const { return column("Past runs", 0); }

    bool shows(const QString &text) const
    {
        return std::ranges::any_of(page.findChildren<QLabel *>(), [&text](const QLabel *label) {
            return label->isVisible() && label->text().contains(text);
        });
    }

    void clickRow(int row, Qt::KeyboardModifiers modifiers = {}) const
    {
        const auto *table = find<QTableView>("Past runs");
        QTest::mouseClick(table->viewport(), Qt::LeftButton, modifiers,
                          table->visualRect(table->model()->index(row, 0)).center());
    }

    void click(const QString &name) const { QTest::mouseClick(find<QAbstractButton>(name), Qt::LeftButton); }
    static void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::keyClick(QApplication::focusWidget(), key, modifiers);
    }

    test::ScratchFolder folder;
    History history;
    ui::HistoryPage page{history};
};

} // namespace

class HistoryPageTest : public QObject
{
    Q_OBJECT

private slots:
    void readsNothingUntilItIsShown()
    {
        const QTemporaryDir folder;
        {
            History history(folder.path());
            const ui::HistoryPage page(history);
        }
        QVERIFY(QDir(folder.path()).isEmpty());
        HistoryDesk desk;
        desk.open();
        QTRY_VERIFY(desk.shows("No runs yet"));
        desk.add("First");
        QTRY_COMPARE(desk.titles(), "First");
    }

    void searchesOpensAndSendsAgain()
    {
        HistoryDesk desk;
        desk.add("<b>Orders</b>", {test::RawReply::whole(503), test::RawReply::whole(200)});
        desk.add("Users");
        desk.open();
        QTRY_COMPARE(desk.titles(), "Users|<b>Orders</b>");
        QTest::keyClicks(QApplication::focusWidget(), "orderz");
        QTRY_VERIFY(desk.shows("No run matches"));
        HistoryDesk::press(Qt::Key_Backspace);
        QTRY_COMPARE(desk.titles(), "<b>Orders</b>");

        HistoryDesk::press(Qt::Key_Down);
        QTRY_VERIFY(desk.shows("Succeeded on attempt 2"));
        QCOMPARE(desk.column("Attempts", 1), "503|200");
        QStringList sent;
        connect(&desk.page, &ui::HistoryPage::sendAgain, this,
                [&sent](const HistoryEntry &entry) { sent.append(entry.requestText); });
        desk.click("Send again");
        QCOMPARE(sent, QStringList{"### <b>Orders</b>"});
    }

    void aNewRunLeavesTheSelectionAlone()
    {
        HistoryDesk desk;
        desk.add("Old", {test::RawReply::whole(404)});
        desk.open();
        QTRY_COMPARE(desk.titles(), "Old");
        desk.clickRow(0);
        desk.add("New");
        QTRY_COMPARE(desk.titles(), "New|Old");
        QCOMPARE(desk.find<QTableView>("Past runs")->selectionModel()->selectedRows().value(0).row(), 1);
        QTRY_VERIFY(desk.shows("404"));
    }

    void comparesTwoRuns()
    {
        HistoryDesk desk;
        desk.add("Job", {test::RawReply::whole(200, {}, "{\"state\":\"busy\"}")});
        desk.add("Job", {test::RawReply::whole(200, {}, "{\"state\":\"done\"}")});
        desk.open();
        QTRY_COMPARE(desk.titles(), "Job|Job");
        HistoryDesk::press(Qt::Key_Return);
        HistoryDesk::press(Qt::Key_Down, Qt::ShiftModifier);
        QTRY_VERIFY(
            desk.column("Differences", 3).endsWith("Body|{|  \"state\": \"busy\"|  \"state\": \"done\"|}"));
        QVERIFY(desk.column("Differences", 2).endsWith(u"||−|+|"));
    }

    void saysThatABodyWasCut()
    {
        HistoryDesk desk({.bodyBytes = 1024});
        desk.add("Large", {test::RawReply::whole(200, {}, QByteArray(4096, 'x'))});
        desk.open();
        QTRY_COMPARE(desk.titles(), "Large");
        desk.clickRow(0);
        QTRY_VERIFY(desk.shows("The response of attempt 1 is cut to 1 KiB of its 4 KiB."));
    }

    void deletesOneAtOnceAndMoreAfterAsking()
    {
        HistoryDesk desk;
        for (const QString &label : QStringList{"a", "b", "c", "d"})
            desk.add(label);
        desk.open();
        QTRY_COMPARE(desk.titles(), "d|c|b|a");
        desk.clickRow(1);
        HistoryDesk::press(Qt::Key_Delete);
        QTRY_COMPARE(desk.titles(), "d|b|a");
        QVERIFY(desk.shows("Select a run"));

        desk.clickRow(0);
        desk.clickRow(2, Qt::ControlModifier);
        desk.click("Delete");
        QCOMPARE(test::labelsIn(desk.history), "d,b,a");
        desk.click("Delete 2 runs");
        QTRY_COMPARE(desk.titles(), "b");
    }

    void clearsOnlyAfterAsking()
    {
        HistoryDesk desk;
        desk.add("a");
        desk.open();
        QTRY_COMPARE(desk.titles(), "a");
        desk.click("Clear all");
        HistoryDesk::press(Qt::Key_Space);
        QVERIFY(!desk.shows("cannot be undone"));
        QCOMPARE(test::labelsIn(desk.history), "a");
        desk.click("Clear all");
        desk.click("Erase all");
        QTRY_VERIFY(desk.shows("No runs yet"));
    }

    void fetchesPagesAsItScrolls()
    {
        HistoryDesk desk;
        const auto record = test::answeredRun();
        for (int run = 0; run < 450; ++run)
            desk.history.add({.label = QString::number(run)}, record, {});
        desk.open();
        QTRY_VERIFY(desk.titles().startsWith("449|"));
        auto *table = desk.find<QTableView>("Past runs");
        QCOMPARE(table->model()->rowCount(), 200);
        QVERIFY(test::eventually([table] {
            table->scrollToBottom();
            return table->model()->rowCount() == 450;
        }));
        desk.add("new");
        QTRY_COMPARE(table->model()->rowCount(), 451);
        QVERIFY(desk.titles().startsWith("new|449|") && desk.titles().endsWith("|1|0"));
    }

    void theListFollowsEverySearch()
    {
        HistoryDesk desk;
        const auto record = test::answeredRun();
        for (const QString &label : QStringList{"x", "xy", "y", "z", "xz", "yz", "xyz"})
            desk.history.add({.label = label}, record, {});
        ui::HistoryModel model(desk.history);
        const QAbstractItemModelTester tester(&model);
        QSignalSpy answers(&model, &ui::HistoryModel::answered);
        for (const QString &text : QStringList{"x", "y", "z", "x y", "", "q", "z"}) {
            model.search(text);
            QVERIFY(answers.wait(30'000));
            QStringList labels;
            for (int row = 0; row < model.rowCount(); ++row)
                labels.append(model.entryAt(row).label);
            QCOMPARE(labels.join(u','), test::labelsIn(desk.history, {text}));
        }
    }

    void saysWhyItCannotBeRead()
    {
        HistoryDesk desk;
        QVERIFY(QDir(desk.folder.path()).mkdir("history.sqlite"));
        desk.open();
        QTRY_VERIFY(desk.shows("History cannot be read"));
    }
};

REDIAL_TEST(HistoryPageTest)

} // namespace redial

#include "history_page_test.moc"
