#include "tests/driver/app_driver.h"
#include "tests/support/suite.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLineEdit>

namespace redial {

class PolicyEditorTest : public QObject
{
    Q_OBJECT

private slots:
    void theFormWritesTheText()
    {
        test::AppDriver app;
        const auto &text = app.find<QLineEdit>("Policy text");
        app.type("Attempt timeout", "5s");
        app.type("Factor", "3");
        QCOMPARE(text.text(), "exponential timeout=5s factor=3");

        app.find("Jitter").setFocus();
        app.press(Qt::Key_Tab);
        app.click("Fixed");
        app.type("Delay", "250 ms");
        QCOMPARE(text.text(), "fixed timeout=5s delay=250ms");
        app.type("Delay", "");
        QCOMPARE(text.text(), "fixed timeout=5s");

        app.click("Scheduled");
        app.type("Every", "2s");
        app.type("Or these waits", "1s, 5s");
        app.click("Advanced");
        app.find("Repeat POST, PATCH").setFocus();
        app.press(Qt::Key_Down);
        QCOMPARE(text.text(), "scheduled timeout=5s waits=1s,5s unsafe=always");
    }

    void theTextFillsTheForm()
    {
        test::AppDriver app;
        app.type("Policy text", "Linear retries=6 step=1500ms jitter=full");
        QVERIFY(app.find<QAbstractButton>("Linear").isChecked());
        QCOMPARE(app.find<QLineEdit>("Attempts").text(), "7");
        QCOMPARE(app.find<QLineEdit>("Step").text(), "1.5s");
        QCOMPARE(app.find<QComboBox>("Jitter").currentText(), "full");
    }

    void aWrongFieldIsExplainedInPlace()
    {
        test::AppDriver app;
        app.type("Delay", "5");
        QVERIFY(app.shows("delay needs a unit, such as 5s"));
        app.press(Qt::Key_S);
        QVERIFY(!app.shows("needs a unit"));
    }

    void thePreviewGivesTheTotals_data()
    {
        QTest::addColumn<QString>("policy");
        QTest::addColumn<QString>("totals");
        QTest::newRow("default")
            << "exponential"
            << "Up to 4 attempts, with 7 s to 10 s of waiting.\nWorst case, with timeouts: 2 min 10 s.";
        QTest::newRow("scheduled") << "scheduled"
                                   << "Up to 20 attempts, with 57 s of waiting.";
        QTest::newRow("deadline") << "fixed deadline=8s"
                                  << "Worst case, with timeouts: 8 s.";
        QTest::newRow("no timeout") << "none timeout=none"
                                    << "One attempt. With no timeout, it could hang for good.";
        QTest::newRow("endless") << "fixed attempts=unlimited"
                                 << "10,000 attempts; the policy goes on. It has no time limit.";
        // The last attempt can start just inside the limit, and then take its whole timeout.
        QTest::newRow("time limit") << "scheduled every=3s for=60s timeout=30s"
                                    << "Worst case, with timeouts: 90 s.";
    }
    void thePreviewGivesTheTotals()
    {
        QFETCH(QString, policy);
        QFETCH(QString, totals);
        test::AppDriver app;
        app.type("Policy text", policy);
        QVERIFY2(app.shows(totals), qPrintable(app.find("Preview of the waits").accessibleDescription()));
    }
};

REDIAL_TEST(PolicyEditorTest)

} // namespace redial

#include "policy_editor_test.moc"
