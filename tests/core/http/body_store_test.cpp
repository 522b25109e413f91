#include "core/http/body_store.h"
#include "tests/core/base/scratch_folder.h"
#include "tests/support/suite.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QRegularExpression>
#include <QScopeGuard>

#include <thread>

namespace redial {
namespace {

/// Its period is prime, so that a piece in the wrong place shows.
QByteArray patternOfSize(qint64 size)
{
    QByteArray period;
    for (int i = 0; i < 251; ++i)
        period += static_cast<char>(i);
    return period.repeated(size / period.size() + 1).first(size);
}

} // namespace

class BodyStoreTest : public QObject
{
    Q_OBJECT

private slots:
    void givesBackWhatWasStored_data()
    {
        QTest::addColumn<qint64>("size");
        QTest::newRow("empty") << qint64{0};
        QTest::newRow("the most in memory") << BodyStore::MostInMemory;
        QTest::newRow("just on disk") << BodyStore::MostInMemory + 1;
        QTest::newRow("well on disk") << 3 * BodyStore::MostInMemory;
    }
    void givesBackWhatWasStored()
    {
        QFETCH(qint64, size);
        QTest::failOnWarning(QRegularExpression("."));
        const QByteArray bytes = patternOfSize(size);
        BodyStore store;
        for (qint64 offset = 0; offset < size; offset += 100000) {
            QCOMPARE(store.append(bytes.mid(offset, 100000)), std::nullopt);
            QCOMPARE(store.read(5, 10), bytes.mid(5, 10));
        }
        QCOMPARE(store.size(), size);
        QVERIFY(store.readAll() == bytes);
        QCOMPARE(store.read(size - 3, 10), bytes.right(3));
        QCOMPARE(store.read(size + 1, 10), QByteArray());

        const test::ScratchFolder folder;
        QCOMPARE(store.saveAs(folder.filePath("body")), std::nullopt);
        QVERIFY(test::bytesOfFile(folder.filePath("body")) == bytes);
    }

    void canBeReadWhileItGrows()
    {
        const QByteArray bytes = patternOfSize(2 * BodyStore::MostInMemory);
        BodyStore store;
        const std::jthread writer([&] {
            for (qint64 offset = 0; offset < bytes.size() && !store.append(bytes.mid(offset, 4096));)
                offset += 4096;
        });
        QByteArray seen;
        for (const QDeadlineTimer patience(30000); seen.size() < bytes.size() && !patience.hasExpired();)
            seen += store.read(seen.size(), 10000);
        QVERIFY(seen == bytes);
    }

    void saysWhyItCannotSpillToDisk()
    {
        const test::ScratchFolder folder;
        const auto restore =
            qScopeGuard([old = QFile::encodeName(QDir::tempPath())] { qputenv("TMPDIR", old); });
        qputenv("TMPDIR", QFile::encodeName(folder.add("a file", "")));
        BodyStore store;
        QCOMPARE(store.append("kept"), std::nullopt);
        QVERIFY(store.append(patternOfSize(BodyStore::MostInMemory))
                    .value_or("")
                    .startsWith("cannot store the body in"));
        QCOMPARE(store.readAll(), "kept");
    }
};

REDIAL_TEST(BodyStoreTest)

} // namespace redial

#include "body_store_test.moc"
