#include "core/base/files.h"
#include "tests/core/base/scratch_folder.h"
#include "tests/support/suite.h"

#include <QDir>

namespace redial {

class FilesTest : public QObject
{
    Q_OBJECT

private slots:
    void replacesTheFile()
    {
        const test::ScratchFolder folder;
        const QString path = folder.add("a", "old and longer");
        QCOMPARE(writeFile(path, "new"), std::nullopt);
        QCOMPARE(test::bytesOfFile(path), "new");
    }

    void aFailedWriteLeavesTheOldFileAndNothingElse()
    {
        const test::ScratchFolder folder;
        const QString path = folder.add("a", "old");
        QVERIFY(writeFile(path, [](QIODevice &file) { return file.write("half") < 0; }));
        QCOMPARE(test::bytesOfFile(path), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"a"});
    }

    void ownerOnlyHoldsForNewAndOldFiles()
    {
        const test::ScratchFolder folder;
        for (const QString &path : {folder.filePath("new"), folder.add("old", "open to all")}) {
            QCOMPARE(writeFile(path, "secret", FileAccess::OwnerOnly), std::nullopt);
            QVERIFY(!QFile::permissions(path).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
        }
    }

    void writesThroughALink()
    {
        const test::ScratchFolder folder;
        const QString target = folder.add("target", "old");
        QVERIFY(QFile::link(target, folder.filePath("link")));
        QCOMPARE(writeFile(folder.filePath("link"), "new"), std::nullopt);
        QCOMPARE(test::bytesOfFile(target), "new");
    }

    void aBadPathIsNamed()
    {
        const test::ScratchFolder folder;
        for (const QString &path : {folder.filePath("missing/a"), folder.path()}) {
            QVERIFY(whyUnwritable(path).value_or("").contains(path));
            QCOMPARE(writeFile(path, "x"), whyUnwritable(path));
        }
    }

    void askingTouchesNothing()
    {
        const test::ScratchFolder folder;
        QCOMPARE(whyUnwritable(folder.filePath("a")), std::nullopt);
        QVERIFY(QDir(folder.path()).isEmpty());
    }
};

REDIAL_TEST(FilesTest)

} // namespace redial

#include "files_test.moc"
