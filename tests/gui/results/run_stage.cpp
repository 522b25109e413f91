#include "tests/gui/results/run_stage.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTabBar>
#include <QTableView>
#include <QTest>

namespace redial::test {

RunStage::RunStage()
{
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    m_view.resize(1060, 650);
    m_view.show();
    QVERIFY(QTest::qWaitForWindowActive(&m_view));
}

void RunStage::receive(const RawReply &reply, RequestSpec spec, const QStringList &checks,
                       const Secrets &secrets)
{
    const RawServer server({reply});
    spec.url = server.url(u'/' + spec.url);
    RunOptions options{.auth = m_auth};
    for (const QString &check : checks)
        options.checks.append(*Check::parse(check, Check::Kind::Expect));
    m_view.controller().follow(std::shared_ptr<Run>(startRun(m_client, prepared(spec), "none", options)),
                               secrets);
    QVERIFY(eventually([this] { return !m_view.controller().isRunning(); }));
}

QString RunStage::labels() const
{
    QStringList texts;
    for (const QLabel *label : m_view.findChildren<QLabel *>()) {
        if (label->isVisible())
            texts.append(label->text());
    }
    return texts.join(u'\n');
}

QString RunStage::cellsOf(const QString &tableName) const
{
    const QAbstractItemModel &model = *find<QTableView>(tableName).model();
    QString text;
    for (int row = 0; row < model.rowCount(); ++row) {
        for (int column = 0; column < model.columnCount(); ++column)
            text += model.index(row, column).data().toString()
                    + (column + 1 < model.columnCount() ? u'|' : u'\n');
    }
    return text;
}

void RunStage::click(const QString &buttonName) const
{
    QTest::mouseClick(&find<QAbstractButton>(buttonName), Qt::LeftButton);
}

QString RunStage::openTab(const QString &title) const
{
    auto &tabs = find<QTabBar>("Parts of the attempt");
    for (int index = 0; index < tabs.count(); ++index) {
        if (tabs.tabText(index).startsWith(title))
            QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(index).center());
    }
    return tabs.tabText(tabs.currentIndex());
}

void RunStage::enter(const QString &fieldName, const QString &text) const
{
    auto &field = find<QLineEdit>(fieldName);
    field.selectAll();
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
}

QByteArray RunStage::saveAs(const QString &name) const
{
    QFile file(m_folder.filePath(name));
    auto *field = m_view.findChild<QFileDialog *>()->findChild<QLineEdit *>("fileNameEdit");
    field->setText(file.fileName());
    QTest::keyClick(field, Qt::Key_Return);
    const bool written = eventually([&] { return file.exists() && !m_view.findChild<QFileDialog *>(); });
    return written && file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QWidget &RunStage::findWidget(const QMetaObject &type, const QString &name) const
{
    QWidget *found = nullptr;
    const auto isThere = [&] {
        for (QWidget *widget : m_view.findChildren<QWidget *>()) {
            if (type.cast(widget) && widget->isVisible() && widget->accessibleName() == name)
                found = widget;
        }
        return found != nullptr;
    };
    if (!eventually(isThere) || !found)
        qFatal("No %s named %s is shown", type.className(), qPrintable(name));
    return *found;
}

} // namespace redial::test
