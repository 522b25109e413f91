#include "tests/gui/widgets/widget_window.h"
#include "tests/support/suite.h"
#include "ui/widgets/command_palette.h"

#include <QLineEdit>

namespace redial {

struct OpenPalette {
    OpenPalette()
    {
        window.addShortcut("Esc");
        window.addShortcut("Ctrl+Return");
        open();
    }

    void open()
    {
        QList<ui::CommandPalette::Entry> entries;
        for (const QString &title :
             QStringList{"Resend", "Send request", "Send", "New folder", "Café menu", "List orders"})
            entries.append(
                {title, title.startsWith(u'L') ? QString("GET shop.http") : QString(), {}, [this, title] {
                     ran.append(field->hasFocus() ? title : QString("without focus"));
                 }});
        palette->open(entries);
    }

    QLineEdit *field = new QLineEdit;
    test::WidgetWindow window{{field, nullptr}};
    ui::CommandPalette *palette = new ui::CommandPalette(&window);
    QStringList ran;
};

class CommandPaletteTest : public QObject
{
    Q_OBJECT

    using Window = test::WidgetWindow;

private slots:
    void matchesAreRanked_data()
    {
        QTest::addColumn<QByteArray>("query");
        QTest::addColumn<QString>("matches");
        QTest::newRow("whole, start, inside") << QByteArray("SEND") << "Send,Send request,Resend";
        QTest::newRow("initials") << QByteArray("nf") << "New folder";
        QTest::newRow("title and detail, in any order") << QByteArray("shop  list") << "List orders";
        QTest::newRow("no accent") << QByteArray("cafe") << "Café menu";
        QTest::newRow("a typo") << QByteArray("fodler") << "New folder";
        QTest::newRow("nothing") << QByteArray("zzz") << "";
    }
    void matchesAreRanked()
    {
        QFETCH(QByteArray, query);
        QFETCH(QString, matches);
        const OpenPalette open;
        Window::type(query);
        QCOMPARE(open.window.listed("Matches").join(u','), matches);
        QCOMPARE(open.window.shows("Nothing matches"), matches.isEmpty());
        Window::press("Return");
        QCOMPARE(open.ran.value(0), matches.section(u',', 0, 0));
    }

    void keysAndMouseChooseOrClose()
    {
        OpenPalette open;
        Window::press("Up");
        Window::press("Ctrl+Return");
        open.open();
        Window::clickCell(*open.window.named<QAbstractItemView>("Matches"), 3);
        QCOMPARE(open.ran, QStringList({"List orders", "New folder"}));

        open.open();
        Window::press("Esc");
        QVERIFY(open.palette->isHidden() && open.field->hasFocus());
        open.open();
        Window::clickAt(open.window, {3, 390});
        QVERIFY(open.palette->isHidden() && open.field->hasFocus());
        open.open();
        open.field->setFocus();
        QVERIFY(open.palette->isHidden());
        QVERIFY(open.window.fired.isEmpty() && open.ran.size() == 2);
    }

    void oneOfTenThousandCanOpenItAgain()
    {
        OpenPalette open;
        QList<ui::CommandPalette::Entry> entries;
        for (int number = 0; number < 10'000; ++number)
            entries.append({.title = QString("Request %1").arg(number), .run = [&open] { open.open(); }});
        open.palette->open(entries);
        Window::type("9876");
        QCOMPARE(open.window.listed("Matches"), QStringList{"Request 9876"});
        Window::press("Return");
        Window::press("Return");
        QCOMPARE(open.ran, QStringList{"Resend"});
    }
};

REDIAL_TEST(CommandPaletteTest)

} // namespace redial

#include "command_palette_test.moc"
