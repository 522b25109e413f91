#include "tests/gui/widgets/widget_window.h"
#include "tests/support/suite.h"
#include "ui/models/field_model.h"
#include "ui/widgets/flat_table.h"

#include <QLineEdit>

namespace redial {

class FormTableTest : public QObject
{
    Q_OBJECT

    using Window = test::WidgetWindow;
    using Model = ui::FieldModel;

private slots:
    void tabLandsOnTheBlankRow()
    {
        Model model;
        auto *before = new QLineEdit;
        auto *table = new ui::FormTable("Headers", &model);
        const Window window({before, table});
        before->setFocus();
        Window::press("Tab");
        QVERIFY(table->hasFocus());
        QCOMPARE(table->currentIndex(), model.index(0, Model::Name));
        QTest::keyClick(table, Qt::Key_Enter, Qt::KeypadModifier);
        QVERIFY(window.named<QLineEdit>("Name"));
        Window::type("a");
        QCOMPARE(model.fields().value(0).name, "a");
    }

    void onlyTheBlankRowInvitesAnother()
    {
        Model model;
        model.setFields({{"Accept", ""}});
        const auto placeholderAt = [&model](int row, int column) {
            return model.index(row, column).data(ui::FormTable::PlaceholderRole);
        };
        QVERIFY(!placeholderAt(0, Model::Value).isValid());
        QVERIFY(placeholderAt(1, Model::Name).toString().startsWith(u"Add a row"));
        QVERIFY(placeholderAt(1, Model::Value).isValid());
    }

    void aCredentialIsNeitherShownNorSpoken_data()
    {
        QTest::addColumn<QString>("value");
        QTest::addColumn<bool>("isMasked");
        QTest::newRow("a token") << "Bearer canary" << true;
        QTest::newRow("pasted with a space") << "canary " << true;
        QTest::newRow("a variable") << "Bearer {{token}} " << false;
    }

    void aCredentialIsNeitherShownNorSpoken()
    {
        QFETCH(QString, value);
        QFETCH(bool, isMasked);
        Model model;
        model.setFields({{"Authorization", value}});
        const ui::FormTable table("Headers", &model);
        const QModelIndex cell = model.index(0, Model::Value);
        QCOMPARE(table.shownText(cell) != value, isMasked);
        QCOMPARE(cell.data(Qt::AccessibleTextRole).toString() == u"Secret value", isMasked);
    }
};

REDIAL_TEST(FormTableTest)

} // namespace redial

#include "form_table_test.moc"
