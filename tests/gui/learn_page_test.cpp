#include "tests/driver/app_driver.h"
#include "tests/support/suite.h"
#include "ui/sidebar/sidebar.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

namespace redial {

class LearnPageTest : public QObject
{
    Q_OBJECT

    static QString verdict(const test::AppDriver &app) { return app.find<QLabel>("Verdict").text(); }

private slots:
    void everyLessonIsPlayedAndRemembered()
    {
        test::AppDriver app;
        app.click("Learn");
        QVERIFY(!app.shows("Many faults pass"));
        app.click("200");
        QVERIFY(app.shows("No: 500. The 200 was one attempt away") && app.shows("Many faults pass"));
        for (int lesson = 1; lesson <= 8; ++lesson) {
            app.click("Run");
            QTRY_VERIFY_WITH_TIMEOUT(verdict(app).startsWith(u"Not yet."), 30'000);
            app.click("Show a solution");
            app.click("Run");
            QTRY_VERIFY_WITH_TIMEOUT(verdict(app).startsWith(u"Solved."), 30'000);
            app.click("Next lesson");
        }
        app.restart();
        app.click("Learn");
        QVERIFY(app.shows("8 of 8 solved") && app.shows("No: 500."));
    }

    void aPolicyIsKeptWhileAnotherLessonIsOpen()
    {
        test::AppDriver app;
        app.click("Learn");
        app.type("Policy A", "fixed attempts=3 delay=1ms");
        for (int lesson = 1; lesson <= 8; ++lesson)
            app.click("Next lesson");
        QCOMPARE(app.find<QLineEdit>("Policy A").text(), "fixed attempts=3 delay=1ms");
        app.press(Qt::Key_Return, Qt::ControlModifier);
        QTRY_VERIFY(verdict(app).startsWith(u"Solved."));
    }

    void aKnobRunsItAndTheDiagramFollows()
    {
        test::AppDriver app;
        app.click("Learn");
        QTest::keyClick(&app.find<QComboBox>("attempts"), Qt::Key_Down);
        QCOMPARE(app.find<QLineEdit>("Policy A").text(), "fixed attempts=3 delay=300ms");
        QTRY_COMPARE(verdict(app),
                     "Solved.\n✓ success 100% (was 100%)\n✓ attempts in an outage at most 5 (was 3)");
        QCOMPARE(app.find("Sequence diagram").accessibleDescription(), "500, 500, 200");

        app.type("Policy A", "fixed delay=1m");
        app.click("Run");
        app.click("Stop");
        QTRY_VERIFY(app.find("Time").isEnabled());
        QCOMPARE(verdict(app), "Run it to check.");
        app.click("Run");
        app.type("Policy A", "fixd");
        QTRY_VERIFY(app.find("Time").isEnabled());
        app.click("Run");
        QVERIFY(verdict(app).contains(u"did you mean fixed?"));
    }

    void otherPoliciesTakeTheChartAway()
    {
        test::AppDriver app;
        app.click("Learn");
        for (const QString &button : QStringList{"Show a solution", "Start again"}) {
            app.click("Run");
            const QWidget &chart = app.find("Timelines of the policies");
            QTRY_VERIFY(verdict(app).contains(u"(was "));
            app.click(button);
            QVERIFY(!chart.isVisible() && app.shows("Press Run to see"));
        }
    }

    void presentingEnlargesItUntilEsc()
    {
        test::AppDriver app;
        app.click("Learn");
        app.click("Run");
        const auto &chart = app.find<ui::ChartView>("Timelines of the policies");
        const double usual = app.find("Verdict").font().pointSizeF();
        app.click("Present");
        QVERIFY(app.find("Verdict").font().pointSizeF() > usual * 1.4 && chart.transform().m11() > 1.4);
        QVERIFY(app.workbench().sidebar().isHidden());
        app.press(Qt::Key_Escape);
        QVERIFY(app.find("Verdict").font().pointSizeF() == usual && app.workbench().sidebar().isVisible());
    }

    void presentingLeavesTheSidebarAsItWas()
    {
        test::AppDriver app;
        app.click("Learn");
        app.click("Present");
        app.chooseFromMenu("Close the tab");
        QVERIFY(app.workbench().sidebar().isVisible());

        app.workbench().openLessons();
        app.chooseFromMenu("Show or hide the sidebar");
        app.click("Present");
        app.click("Present");
        QVERIFY(app.workbench().sidebar().isHidden());
    }

    void aTeacherCopiesOneAndEditsIt()
    {
        test::AppDriver app;
        app.openWorkspace({{"a.http", "GET http://127.0.0.1/"}});
        app.click("Learn");
        app.click("Copy to the workspace");
        QCOMPARE(app.find<QComboBox>("Lesson").currentText(), "9. Transient faults");
        app.click("500");
        const QString name = "lessons/1-transient-faults.lesson";
        QByteArray text = app.readFromWorkspace(name);
        for (const auto &[from, to, shown] :
             {std::tuple{"Many faults", "<b>Ours</b>", "<b>Ours</b> pass by"},
              {"ask =", "aks =", "1-transient-faults.lesson: Line 4: Unknown key"}}) {
            app.writeToWorkspace(name, text.replace(from, to));
            app.click("History");
            app.click("Learn");
            QVERIFY2(app.shows(QString::fromLatin1(shown)), shown);
        }
    }
};

REDIAL_TEST(LearnPageTest)

} // namespace redial

#include "learn_page_test.moc"
