#include "core/httpfile/http_file.h"
#include "tests/core/cli/program.h"
#include "tests/core/workspace/folder_tree.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace redial {

class DocsTest : public QObject
{
    Q_OBJECT

    static QString textOf(const QString &path) { return QString::fromUtf8(test::bytesOfFile(path)); }

    static QFileInfoList pages()
    {
        return QDir(REDIAL_SOURCE_DIR "/docs").entryInfoList({"*.md"})
               << QFileInfo(REDIAL_SOURCE_DIR "/README.md");
    }

    /// By page and number: "lab.md 1".
    static QMap<QString, QString> blocks(const QString &language)
    {
        const QRegularExpression fence("^```" + language + "\\n(.*?)^```",
                                       QRegularExpression::MultilineOption
                                           | QRegularExpression::DotMatchesEverythingOption);
        QMap<QString, QString> found;
        for (const QFileInfo &page : pages()) {
            int number = 0;
            for (const QRegularExpressionMatch &match : fence.globalMatch(textOf(page.filePath())))
                found.insert(page.fileName() + ' ' + QString::number(++number), match.captured(1));
        }
        return found;
    }

private slots:
    void commandsWork_data()
    {
        static const QRegularExpression command("^(?:\\$ )?(redial (?:&&\\n|[^\\n\\\\]|\\\\\\n?)*)",
                                                QRegularExpression::MultilineOption);
        QTest::addColumn<QString>("line");
        for (const auto &[place, text] : blocks("sh").toStdMap()) {
            for (const QRegularExpressionMatch &match : command.globalMatch(text))
                QTest::addRow("%s, %d", qPrintable(place), static_cast<int>(match.capturedStart()))
                    << match.captured(1);
        }
    }
    /// Other hosts become a server of the test's, and the reader's own files get stand-ins.
    void commandsWork()
    {
        static const QRegularExpression origin("https?://[\\w.:-]+");
        static const QRegularExpression comment(" +# .*");
        QFETCH(QString, line);
        const test::RecordingServer server(
            "200 body:\"{\\\"state\\\": \\\"done\\\"}\" content-type:application/json");
        const test::FolderTree tree;
        tree.link("examples", REDIAL_SOURCE_DIR "/examples");
        tree.link("api", REDIAL_SOURCE_DIR "/examples/workspace");
        tree.put("storm.sim", blocks("ini").value("simulator.md 1").toUtf8());
        tree.put("openapi.yaml", "openapi: 3.0.0\npaths: {/a: {get: {}}}");
        QFile::setPermissions(tree.put("my-client", "#!/bin/sh\ntrue"), QFile::ReadOwner | QFile::ExeOwner);
        line.replace(origin, server.url({})).remove(comment).replace("./run-my-tests", "./my-client");
        if (line.startsWith("redial lab") && !line.contains(" -- "))
            line += " -- true";
        const test::ProgramResult result =
            test::Program({"-c", "PATH=$0:$PATH; " + line, REDIAL_BIN_DIR}, "/bin/bash", tree.path())
                .finish();
        // An audit that is shown for its findings exits with 1.
        QVERIFY2(result.status == (result.errors.contains("\n    Fix: ") ? 1 : 0), qPrintable(result.errors));
    }

    void requestFilesAreSound()
    {
        const QMap<QString, QString> files = blocks("http");
        QVERIFY(files.size() > 5);
        for (auto file = files.begin(); file != files.end(); ++file) {
            const HttpFile read = HttpFile::parse(file->toUtf8());
            const auto isSound = [](const auto &part) { return !part.problem && part.warnings.isEmpty(); };
            QVERIFY2(isSound(read) && std::ranges::all_of(read.requests, isSound), qPrintable(file.key()));
        }
    }

    void setUpsRun()
    {
        const test::FolderTree tree;
        const QMap<QString, QString> files = blocks("ini");
        QCOMPARE(test::Program({"lab", tree.put("a.lab", files.value("lab.md 1").toUtf8()), "--port", "0",
                                "--", "true"})
                     .finish()
                     .status,
                 0);
        QCOMPARE(test::Program({"simulate", tree.put("a.sim", files.value("simulator.md 1").toUtf8())})
                     .finish()
                     .status,
                 0);
        QVERIFY(!tree.bytesOf("a.lab").isEmpty());
    }

    void linksLeadSomewhere()
    {
        static const QRegularExpression link("\\]\\((?!http)([^)# ]*)(?:#([^)]*))?\\)");
        static const QRegularExpression sign("[^\\w\\n #-]");
        for (const QFileInfo &page : pages()) {
            for (const QRegularExpressionMatch &match : link.globalMatch(textOf(page.filePath()))) {
                const QString target =
                    match.capturedLength(1) > 0 ? page.dir().filePath(match.captured(1)) : page.filePath();
                const QString heading = "#-" + match.captured(2) + '\n';
                QVERIFY2(
                    QFile::exists(target)
                        && (match.capturedLength(2) == 0
                            || textOf(target).toLower().remove(sign).replace(' ', '-').contains(heading)),
                    qPrintable(page.fileName() + ": " + match.captured()));
            }
        }
    }
};

REDIAL_TEST(DocsTest)

} // namespace redial

#include "docs_test.moc"
