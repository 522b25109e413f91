#include "core/workspace/file_reading.h"
#include "core/workspace/workspace.h"
#include "tests/core/workspace/folder_tree.h"
#include "tests/support/suite.h"

#include <QProcess>

namespace redial::test {

class WorkspaceWalkTest : public QObject
{
    Q_OBJECT

    static QString walk(const FolderTree &tree, const QString &folder = {})
    {
        const Result<QStringList> files = findRequestFiles(tree.filePath(folder));
        return files ? files->join(u' ').remove(tree.path() + u'/') : files.error().message;
    }

private slots:
    void readsASource()
    {
        const FolderTree tree;
        const Result<SharedSource> source = readSource(tree.put("a.http", "GET http://localhost/a\n"));
        QVERIFY(source);
        QCOMPARE((*source)->path, tree.filePath("a.http"));
        QCOMPARE((*source)->content.requests.size(), 1);
    }

    void namesWhatItCannotRead()
    {
        const FolderTree tree;
        QVERIFY(readSource(tree.filePath("gone.http")).error().message.contains("gone.http: No such file"));

        QCOMPARE(QProcess::execute("mkfifo", {tree.filePath("pipe.http")}), 0);
        QVERIFY(readSource(tree.filePath("pipe.http"))
                    .error()
                    .message.endsWith("pipe.http is not a regular file"));

        QVERIFY(QFile::resize(tree.put("huge.http"), LargestSourceFile + 1));
        QVERIFY(readSource(tree.filePath("huge.http")).error().message.contains("over the limit of 64"));
    }

    void walksInNaturalOrder()
    {
        const FolderTree tree;
        for (const QString &name :
             QStringList{"10-last.http", "2-orders/b.REST", "2-orders/A.http", "01-login.http",
                         "_defaults.http", "notes.txt", ".git/a.http", "node_modules/a.http", "._a.http"})
            tree.put(name);
        QCOMPARE(walk(tree), "01-login.http 2-orders/A.http 2-orders/b.REST 10-last.http");
        QVERIFY(walk(tree, "notes.txt").endsWith("is not a folder"));
    }

    void ordersEveryPairOneWay()
    {
        const QStringList sorted{
            "",  "0", "01", "1",   "1a", "2", "10", "99999999999999999999", "100000000000000000000",
            "A", "a", "a2", "A10", "b"};
        for (qsizetype i = 0; i < sorted.size(); ++i) {
            for (qsizetype j = 0; j < sorted.size(); ++j)
                QVERIFY2(comesBefore(sorted[i], sorted[j]) == (i < j),
                         qPrintable(sorted[i] + u' ' + sorted[j]));
        }
    }

    void followsALinkOnce()
    {
        const FolderTree tree;
        tree.put("api/real/a.http");
        tree.put("common/b.http");
        tree.link("api/alias", tree.filePath("api/real"));
        tree.link("api/real/loop", tree.filePath("api"));
        tree.link("api/up", tree.path());
        tree.link("api/x", tree.filePath("common"));
        tree.link("api/y", tree.filePath("common"));
        tree.link("common/again", tree.filePath("common"));
        QCOMPARE(walk(tree, "api"), "api/real/a.http api/x/b.http");

        tree.link("door", tree.filePath("common"));
        QCOMPARE(walk(tree, "door"), "door/b.http");
    }

    void findsTheOutermostRoot()
    {
        const FolderTree tree;
        const QString file = tree.put("repo/api/orders/a.http");
        QCOMPARE(workspaceRootOf(file), tree.filePath("repo/api/orders"));
        tree.put("repo/api/_defaults.http");
        QCOMPARE(workspaceRootOf(file), tree.filePath("repo/api"));
        tree.put("repo/http-client.env.json");
        tree.put(".env");
        QCOMPARE(workspaceRootOf(tree.filePath("repo/api/orders/")), tree.path());
        tree.put("repo/.git/HEAD");
        QCOMPARE(workspaceRootOf(file), tree.filePath("repo"));
    }

    void neverTakesAnOpenFolderOrHomeForTheRoot()
    {
        const FolderTree tree;
        const QString file = tree.put("open/mine/a.http");
        tree.put("open/_defaults.http");
        const QString open = tree.filePath("open");
        const QFile::Permissions usual = QFile::permissions(open);
        QVERIFY(QFile::setPermissions(open, usual | QFile::WriteOther));
        QCOMPARE(workspaceRootOf(file), tree.filePath("open/mine"));

        QVERIFY(QFile::setPermissions(open, usual & ~QFile::Permissions(QFile::WriteOther)));
        QCOMPARE(workspaceRootOf(file), open);
        const auto restore = qScopeGuard([home = qgetenv("HOME")] { qputenv("HOME", home); });
        qputenv("HOME", open.toLocal8Bit());
        QCOMPARE(workspaceRootOf(file), tree.filePath("open/mine"));
    }
};

REDIAL_TEST(WorkspaceWalkTest)

} // namespace redial::test

#include "workspace_walk_test.moc"
