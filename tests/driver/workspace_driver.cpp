// The parts of AppDriver that work on a folder of requests.

#include "core/base/files.h"
#include "tests/driver/app_driver.h"
#include "ui/documents/side_files.h"

#include <QDir>
#include <QTabBar>
#include <QTreeView>

namespace redial::test {

void AppDriver::openWorkspace(const QMap<QString, QByteArray> &files)
{
    QDir().mkpath(workspacePath());
    for (const QString &name : files.keys())
        writeToWorkspace(name, files[name]);
    m_window.reset();
    open(workspacePath());
    if (!QTest::qWaitFor([this] { return workbench().studio().folder()->hasScanned(); }, 30'000))
        qFatal("The workspace was not read");
}

QString AppDriver::workspacePath(const QString &name) const
{
    return QDir::cleanPath(scratchPath(u"work/"_s + name));
}

void AppDriver::writeToWorkspace(const QString &name, const QByteArray &content) const
{
    QDir().mkpath(QFileInfo(workspacePath(name)).path());
    if (const std::optional<QString> problem = writeFile(workspacePath(name), content))
        qFatal("%s", qPrintable(*problem));
}

QByteArray AppDriver::readFromWorkspace(const QString &name) const
{
    const Result<ui::FileContent> content = ui::contentOnDisk(workspacePath(name));
    return content ? content->value_or("") : "";
}

void AppDriver::clickInTree(const QStringList &names) const
{
    auto &tree = find<QTreeView>("Requests");
    QModelIndex row;
    for (const QString &name : names) {
        const auto match = [&] {
            return tree.model()
                ->match(tree.model()->index(0, 0, row), Qt::DisplayRole, name, 1, Qt::MatchExactly)
                .value(0);
        };
        if (!QTest::qWaitFor([&] { return match().isValid(); }, 30'000))
            qFatal("The tree has no row %s", qPrintable(name));
        row = match();
        if (&name != &names.last() && tree.isExpanded(row))
            continue;
        tree.scrollTo(row);
        tree.setFocus();
        QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, tree.visualRect(row).center());
    }
}

QStringList AppDriver::treeRows() const
{
    const auto &tree = find<QTreeView>("Requests");
    QStringList rows;
    for (QModelIndex row = tree.model()->index(0, 0); row.isValid(); row = tree.indexBelow(row)) {
        QString text = row.data().toString();
        for (QModelIndex above = row.parent(); above.isValid(); above = above.parent())
            text.prepend(u' ');
        rows.append(text);
    }
    return rows;
}

QStringList AppDriver::tabTitles() const
{
    const auto &tabs = find<QTabBar>("Open tabs");
    QStringList titles;
    for (int index = 0; index < tabs.count(); ++index)
        titles.append(tabs.tabText(index));
    return titles;
}

} // namespace redial::test
