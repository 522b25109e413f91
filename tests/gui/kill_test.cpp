#include "core/history/history.h"
#include "tests/core/base/scratch_folder.h"
#include "tests/support/recording_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"
#include "ui/documents/document.h"

#include <QProcess>
#include <QSqlDatabase>
#include <QSqlQuery>

namespace redial {

class KillTest : public QObject
{
    Q_OBJECT

    static QByteArray version(int number)
    {
        return u"### %1\nGET http://localhost/%1\n\n"_s.arg(number).toUtf8().repeated(300);
    }

    static void tell(const QString &line) { std::fputs(qPrintable(line + " \n"), stderr); }

    [[noreturn]] static void saveUntilKilled(const QString &path)
    {
        const test::RecordingServer server;
        const auto record = std::make_shared<RunRecord>(test::runToEnd(test::requestTo(server.url())));
        History history(QFileInfo(path).path());
        connect(&history, &History::changed, [] { tell("stored"); });
        connect(&history, &History::failed, [](const QString &message) { tell("failed: " + message); });
        ui::Document document(path, *readSource(path), FileAccess::Usual);
        for (int number = document.file().requests.first().title.toInt() + 1;; ++number) {
            history.add({}, record, {});
            document.replaceText({version(number)});
            const std::optional<QString> problem = document.save();
            tell(problem ? "failed: " + *problem : u"saved %1"_s.arg(number));
            QCoreApplication::processEvents();
        }
    }

    static QString askHistory(const QString &folder, const QString &question)
    {
        const auto remove = qScopeGuard([] { QSqlDatabase::removeDatabase("kill"); });
        QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE", "kill");
        database.setDatabaseName(folder + "/history.sqlite");
        database.open();
        QSqlQuery query(question, database);
        return query.next() ? query.value(0).toString() : QString();
    }

private slots:
    /// Two at a time share the folder, and each is killed at a random moment.
    void nothingThatWasSavedIsLostOrDamaged()
    {
        if (const QString path = qEnvironmentVariable("REDIAL_TEST_VICTIM"); !path.isEmpty())
            saveUntilKilled(path);
        const test::ScratchFolder folder;
        const QStringList paths{folder.add("a.http", version(0)), folder.add("b.http", version(0))};
        Random random(9);
        qsizetype stored = 0;
        for (int kills = 0; kills < 200; kills += 2) {
            std::array<QProcess, 2> victims;
            for (int which = 0; which < 2; ++which) {
                QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
                environment.insert("REDIAL_TEST_VICTIM", paths[which]);
                victims.at(which).setProcessEnvironment(environment);
                victims.at(which).setReadChannel(QProcess::StandardError);
                victims.at(which).start(QCoreApplication::applicationFilePath(), {"KillTest"});
            }
            std::array<QByteArray, 2> said;
            for (int which = 0; which < 2; ++which) {
                while (!(said.at(which) += victims.at(which).readAllStandardError()).contains("saved"))
                    QVERIFY2(victims.at(which).waitForReadyRead(60'000), said.at(which).constData());
            }
            for (int which = 0; which < 2; ++which) {
                QThread::usleep(random.bits() % 20'000);
                victims.at(which).kill();
                victims.at(which).waitForFinished();
                const QByteArray told = said.at(which) + victims.at(which).readAllStandardError();
                QVERIFY2(!told.contains("failed"), told.constData());
                stored += told.count("stored");
                const int last = told.sliced(told.lastIndexOf("saved")).split(' ').value(1).toInt();
                const QByteArray found = test::bytesOfFile(paths[which]);
                QVERIFY(found == version(last) || found == version(last + 1));
            }
        }
        QCOMPARE(findRequestFiles(folder.path())->size(), 2);
        QVERIFY(stored > 0);
        QCOMPARE(askHistory(folder.path(), "PRAGMA integrity_check"), "ok");
        QVERIFY(askHistory(folder.path(), "SELECT count(*) FROM runs").toInt() >= stored);
        QCOMPARE(QDir(folder.path()).entryList({"*damaged*"}), QStringList());
    }
};

REDIAL_TEST(KillTest)

} // namespace redial

#include "kill_test.moc"
