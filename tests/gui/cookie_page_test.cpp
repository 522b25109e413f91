#include "tests/support/sending.h"
#include "tests/support/suite.h"
#include "ui/auth/cookie_model.h"
#include "ui/auth/cookie_page.h"

#include <QAbstractButton>
#include <QLineEdit>
#include <QTableView>

namespace redial::ui {

class CookiePageTest : public QObject
{
    Q_OBJECT

    std::shared_ptr<CookieJar> m_jar;
    std::unique_ptr<CookiePage> m_page;

    QTableView *table() const { return m_page->findChild<QTableView *>(); }
    QString column(CookieModel::Column which) const
    {
        QStringList cells;
        for (int row = 0; row < table()->model()->rowCount(); ++row)
            cells.append(table()->model()->index(row, which).data().toString());
        return cells.join(u' ');
    }
    void click(const QString &text) const
    {
        for (QAbstractButton *button : m_page->findChildren<QAbstractButton *>()) {
            if (button->text() == text && button->isVisible())
                QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
        }
    }
    void clickRow(int row) const
    {
        QTest::mouseClick(table()->viewport(), Qt::LeftButton, {},
                          table()->visualRect(table()->model()->index(row, 0)).center());
    }

private slots:
    void init()
    {
        m_jar = std::make_shared<CookieJar>();
        m_jar->receive(QUrl("https://shop.example/"),
                       {{"Set-Cookie", "sid=one; Secure; HttpOnly"},
                        {"Set-Cookie", "cart=two; Expires=Wed, 21 Oct 2099 07:28:00 GMT"}});
        m_jar->receive(QUrl("https://bank.example/"), {{"Set-Cookie", "lang=three"}});
        m_page = std::make_unique<CookiePage>(m_jar);
        m_page->resize(1060, 650);
        m_page->show();
        QVERIFY(QTest::qWaitForWindowActive(m_page.get()));
    }
    void cleanup() { m_page.reset(); }

    void masksValuesUntilAskedAndOnceItIsLeft()
    {
        QCOMPARE(column(CookieModel::Name), "lang cart sid");
        QVERIFY(!column(CookieModel::Value).contains("one"));
        click("Show values");
        QCOMPARE(column(CookieModel::Value), "three two one");
        m_page->hide();
        m_page->show();
        QVERIFY(!column(CookieModel::Value).contains("one"));
    }

    void filtersAndDeletesWhatIsSelected()
    {
        QTest::keyClicks(m_page->findChild<QLineEdit *>(), "SHOP");
        QCOMPARE(column(CookieModel::Name), "cart sid");
        clickRow(1);
        m_jar->receive(QUrl("https://shop.example/"), {{"Set-Cookie", "added=1"}});
        QVERIFY(test::eventually([this] { return column(CookieModel::Name) == u"added cart sid"; }));
        QTest::keyClick(table(), Qt::Key_Delete);
        QCOMPARE(column(CookieModel::Name), "added cart");
        clickRow(0);
        click("Delete");
        QCOMPARE(column(CookieModel::Name), "cart");
        QCOMPARE(m_jar->all().size(), 2);
    }

    void clearsOnlyOnceItIsConfirmed()
    {
        click("Clear all");
        QCOMPARE(m_jar->all().size(), 3);
        click("Delete all");
        QVERIFY(m_jar->all().isEmpty());
        QVERIFY(!table()->isVisible());
    }
};

REDIAL_TEST(CookiePageTest)

} // namespace redial::ui

#include "cookie_page_test.moc"
