#include "tests/core/base/scratch_folder.h"
#include "tests/fuzz/targets.h"
#include "tests/support/suite.h"

#include <QDir>

namespace redial {

class FuzzSeedsTest : public QObject
{
    Q_OBJECT

private slots:
    /// Among them is each input that a fuzzer once found a fault with.
    void keepsItsPromise_data()
    {
        QTest::addColumn<int>("target");
        QTest::addColumn<QByteArray>("input");
        int place = 0;
        for (const Named<fuzz::Target> &target : fuzz::targets()) {
            const QDir folder(u"" REDIAL_SOURCE_DIR "/tests/fuzz/seeds/%1"_s.arg(target.name));
            QVERIFY(!folder.isEmpty());
            for (const QString &name : folder.entryList(QDir::Files))
                QTest::newRow(qPrintable(folder.dirName() + u'/' + name))
                    << place << test::bytesOfFile(folder.filePath(name));
            ++place;
        }
    }
    void keepsItsPromise()
    {
        QFETCH(int, target);
        QFETCH(QByteArray, input);
        const char *broken = fuzz::targets()[target].value(input);
        QVERIFY2(!broken, broken);
    }
};

REDIAL_TEST(FuzzSeedsTest)

} // namespace redial

#include "fuzz_seeds_test.moc"
