#include "tests/support/suite.h"
#include "ui/auth/auth_editor.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSignalSpy>

namespace redial::ui {

class AuthEditorTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<AuthEditor> m_editor;

    QLineEdit *field(const QString &name) const
    {
        for (QLineEdit *line : m_editor->findChildren<QLineEdit *>()) {
            if (line->accessibleName() == name && line->isVisible())
                return line;
        }
        return nullptr;
    }
    void click(const QString &text) const
    {
        for (QAbstractButton *button : m_editor->findChildren<QAbstractButton *>()) {
            if (button->text() == text && button->isVisible())
                QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
        }
    }
    bool says(const QString &text) const
    {
        return std::ranges::any_of(m_editor->findChildren<QLabel *>(), [&text](const QLabel *label) {
            return label->isVisible() && label->text().contains(text);
        });
    }
    void pressOnKind(Qt::Key key) const { QTest::keyClick(m_editor->findChild<QComboBox *>(), key); }
    QString text() const { return m_editor->auth() ? authText(*m_editor->auth()) : u"inherit"_s; }

private slots:
    void init()
    {
        m_editor = std::make_unique<AuthEditor>();
        m_editor->resize(400, 170);
        m_editor->show();
        QVERIFY(QTest::qWaitForWindowActive(m_editor.get()));
    }
    void cleanup() { m_editor.reset(); }

    void isFilledInByKeysAlone()
    {
        // As a document does, which answers each change with what it now holds.
        connect(m_editor.get(), &AuthEditor::changed, this, [this] { m_editor->setAuth(m_editor->auth()); });
        m_editor->setInherited("<b>Bearer</b>, from orders.http");
        QVERIFY(says("from orders.http"));
        QCOMPARE(text(), "inherit");
        pressOnKind(Qt::Key_Down);
        QCOMPARE(text(), "none");
        QVERIFY(!says("from orders.http"));
        pressOnKind(Qt::Key_Down);
        m_editor->setFocus();
        for (const char *typed : {"", "ann", "a b"}) {
            QTest::keyClick(m_editor->focusWidget(), Qt::Key_Tab);
            QTest::keyClicks(m_editor->focusWidget(), QString::fromLatin1(typed));
        }
        QCOMPARE(text(), "basic user=ann password=\"a b\"");

        pressOnKind(Qt::Key_Down);
        QCOMPARE(text(), "bearer");
        pressOnKind(Qt::Key_Up);
        QCOMPARE(text(), "basic user=ann password=\"a b\"");
    }

    void showsASpecWithoutEmittingOrAlteringIt()
    {
        const QSignalSpy changes(m_editor.get(), &AuthEditor::changed);
        for (const char *line :
             {"api-key name=k value=\"a\\u000ab\" in={{where}}", "aws access-key=a secret-key=s", "none",
              "oauth2 auth-url=unused client-id=c"}) {
            m_editor->setAuth(*parseAuth(QString::fromLatin1(line)));
            QCOMPARE(text(), QString::fromLatin1(line));
            QCoreApplication::processEvents();
            QCOMPARE(m_editor->size(), QSize(400, 170));
        }
        m_editor->setAuth(std::nullopt);
        QCOMPARE(text(), "inherit");
        QCOMPARE(changes.size(), 0);
    }

    void theGrantDecidesWhichFieldsShow()
    {
        m_editor->setAuth(AuthSpec{AuthKind::OAuth2});
        QVERIFY(field("Token URL") && !field("Sign-in URL") && !field("Password"));
        const QSignalSpy changes(m_editor.get(), &AuthEditor::changed);
        click("Authorization code");
        QCOMPARE(text(), "oauth2 grant=authorization-code");
        QVERIFY(field("Sign-in URL"));
        QCOMPARE(changes.size(), 1);
    }

    void masksLiteralSecretsAndSaysWhereTheyGo()
    {
        m_editor->setAuth(AuthSpec{AuthKind::Bearer});
        QLineEdit *token = field("Token");
        for (const char key : QByteArray("{{token}}")) {
            QTest::keyClick(token, key);
            QCOMPARE(token->displayText(), token->text());
            QVERIFY(!says("saved in the file"));
        }
        QTest::keyClicks(token, "x");
        QVERIFY(!token->displayText().contains(u'x'));
        QVERIFY(says("saved in the file"));
        click("Show secrets");
        QCOMPARE(token->displayText(), "{{token}}x");

        m_editor->setAuth(*parseAuth("bearer token=another"));
        QVERIFY(!token->displayText().contains("another"));
    }
};

REDIAL_TEST(AuthEditorTest)

} // namespace redial::ui

#include "auth_editor_test.moc"
