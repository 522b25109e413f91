#include "core/base/text.h"
#include "core/workspace/dot_env.h"
#include "tests/core/workspace/folder_tree.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>
#include <QStringEncoder>

namespace redial::test {

class EnvironmentFilesTest : public QObject
{
    Q_OBJECT

    const QString m_open = PublicEnvironmentsFile.toString();
    const QString m_secret = PrivateEnvironmentsFile.toString();

    /// A secret has a ! after its name.
    static QString wordsOf(const QList<EnvironmentVariable> &variables)
    {
        QStringList words;
        for (const EnvironmentVariable &variable : variables)
            words.append(u"%1%2=%3"_s.arg(variable.name, variable.isSecret ? u"!" : u"", variable.value));
        return words.join(u' ');
    }

    static QString contentOf(const FolderTree &tree)
    {
        const Result<EnvironmentFiles> files = EnvironmentFiles::read(tree.path());
        if (!files)
            return QString(files.error().message).remove(tree.path() + u'/');
        QString text;
        for (const Environment &environment : files->environments)
            text += u"%1(%2)"_s.arg(environment.name, wordsOf(environment.variables));
        return text;
    }

    /// Gives the problem, if there is one.
    static QString edit(const FolderTree &tree, const std::function<void(QList<Environment> &)> &change)
    {
        Result<EnvironmentFiles> files = EnvironmentFiles::read(tree.path());
        if (!files)
            return files.error().message;
        QList<Environment> next = files->environments;
        change(next);
        return files->save(next).value_or(QString());
    }

    static QMap<QString, QString> unordered(const QList<Environment> &environments)
    {
        QMap<QString, QString> all;
        for (Environment environment : environments) {
            std::ranges::sort(environment.variables,
                              [](const auto &a, const auto &b) { return a.name < b.name; });
            all.insert(environment.name, wordsOf(environment.variables));
        }
        return all;
    }

private slots:
    void reads_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("content");
        const QByteArray plain = "{\"dev\": {\"a\": \"é\"}}";
        QTest::newRow("exact scalars")
            << "{\"dev\": {\"id\": 9007199254740993, \"v\": 1.50, \"on\": true}}"_ba
            << "dev(id=9007199254740993 v=1.50 on=true)";
        QTest::newRow("nested")
            << "{\"dev\": {\"db\": {\"user\": {\"name\": \"a\"}}, \"list\": [1], \"no\": null}}"_ba
            << "dev(db.user.name=a)";
        QTest::newRow("shared") << "{\"$schema\": \"x\", \"$shared\": {\"a\": \"1\"}, \"dev\": {}}"_ba
                                << "$shared(a=1)dev()";
        QTest::newRow("comments and commas")
            << "// {\n{\"dev\": {/* \" */ \"a\": \"http://h/*\", // b\n},}"_ba
            << "dev(a=http://h/*)";
        QTest::newRow("duplicates") << "{\"dev\": {\"a\": \"1\", \"a\": \"2\"}}"_ba
                                    << "dev(a=2)";
        QTest::newRow("blank") << " \n"_ba
                               << "";
        QTest::newRow("BOM") << "\xEF\xBB\xBF" + plain + "\r\n" << "dev(a=é)";
        QStringEncoder utf16(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom);
        QTest::newRow("UTF-16") << QByteArray(utf16(QString::fromUtf8(plain))) << "dev(a=é)";
        QTest::newRow("Latin-1") << QString::fromUtf8(plain).toLatin1()
                                 << "http-client.env.json is not UTF-8 text; save it as UTF-8";
        QTest::newRow("broken")
            << "{\n/*\n*/\"dev\": {\n\"a\" \"hunter2\"}}"_ba
            << "http-client.env.json, line 4: missing a colon after a name of object member";
        QTest::newRow("array") << "[]"_ba
                               << "http-client.env.json, line 1: it must be one object, in { and }";
        QTest::newRow("deep") << "{\"dev\":" + "{\"a\":"_ba.repeated(50'000) + "1" + "}"_ba.repeated(50'001)
                              << "dev()";
    }
    void reads()
    {
        QFETCH(QByteArray, text);
        const FolderTree tree;
        tree.put(m_open, text);
        QTEST(contentOf(tree), "content");
    }

    void aLoneCommaIsNotTrailing()
    {
        const FolderTree tree;
        tree.put(m_open, "{\"dev\": { , }}");
        QVERIFY(contentOf(tree).startsWith("http-client.env.json, line 1: "));
    }

    void changesOnlyWhatDiffers()
    {
        const FolderTree tree;
        const QByteArray before =
            "\xEF\xBB\xBF{\r\n\t// ours\r\n\t\"$schema\": \"s\",\r\n\t\"dev\": {\r\n\t\t\"port\": 80,\r\n"
            "\t\t\"ids\": [1, 2], // kept\r\n\t\t\"db\": {\"user\": \"a\"},\r\n\t\t\"old\": "
            "\"x\"\r\n\t}\r\n}\r\n";
        tree.put(m_open, before);
        QCOMPARE(edit(tree, [](QList<Environment> & /*next*/) {}), "");
        QCOMPARE(tree.bytesOf(m_open), before);

        QCOMPARE(edit(tree,
                      [](QList<Environment> &next) {
                          next[0] = {"local", {{"port", "81"}, {"db.user", "b"}, {"new", "\"\n"}}};
                          next.append({"prod", {{"port", "443"}}});
                      }),
                 "");
        QCOMPARE(
            tree.bytesOf(m_open),
            "\xEF\xBB\xBF{\r\n\t// ours\r\n\t\"$schema\": \"s\",\r\n\t\"local\": {\r\n\t\t\"port\": 81,\r\n"
            "\t\t\"ids\": [1, 2], // kept\r\n\t\t\"db\": {\"user\": \"b\"},\r\n\t\t\"new\": "
            "\"\\\"\\n\"\r\n\t},\r\n"
            "\t\"prod\": {\r\n\t\t\"port\": \"443\"\r\n\t}\r\n}\r\n");
        QCOMPARE(QDir(tree.path()).entryList(QDir::Files | QDir::Hidden), QStringList{m_open});
    }

    void keepsASecretInThePrivateFile()
    {
        const FolderTree tree;
        tree.put(m_open, "{\"dev\": {\"host\": \"h\", \"key\": \"canary-77\"}}");
        tree.put(".gitignore", "build");
        QCOMPARE(edit(tree, [](QList<Environment> &next) { next[0].variables[1].isSecret = true; }), "");
        QCOMPARE(contentOf(tree), "dev(host=h key!=canary-77)");
        QVERIFY(!tree.bytesOf(m_open).contains("canary"));
        QCOMPARE(tree.bytesOf(m_secret), "{\n  \"dev\": {\n    \"key\": \"canary-77\"\n  }\n}\n");
        QCOMPARE(QFile::permissions(tree.filePath(m_secret)).toInt() & 0xff, 0);
        QCOMPARE(tree.bytesOf(".gitignore"), "build\nhttp-client.private.env.json\n");
    }

    void keepsAPublicStandIn()
    {
        const FolderTree tree;
        const QByteArray standIn = "{\"dev\": {\"key\": \"fill in\"}}";
        tree.put(m_open, standIn);
        tree.put(m_secret, "{\"dev\": {\"key\": \"a\"}, \"mine\": {}}");
        QCOMPARE(edit(tree, [](QList<Environment> &next) { next[0].variables[0].value = "b"; }), "");
        QCOMPARE(contentOf(tree), "dev(key!=b)mine()");
        QCOMPARE(tree.bytesOf(m_open), standIn);
    }

    void neverOverwritesAnOutsideChange()
    {
        const FolderTree tree;
        Result<EnvironmentFiles> files = EnvironmentFiles::read(tree.path());
        QCOMPARE(files->save({{"dev", {{"a", "1"}}}}), std::nullopt);
        QCOMPARE(files->save({{"dev", {{"a", "2"}}}}), std::nullopt);
        tree.put(m_open, "{\"theirs\": {}}");
        QVERIFY(
            files->save({{"dev", {{"a", "3", true}}}}).value_or("").contains("changed by another program"));
        QCOMPARE(contentOf(tree), "theirs()");
    }

    void readsBackWhateverItSaves()
    {
        const QStringList names{"a", "b", "db.user", "db", "q\"", "é"};
        const QStringList values{"", "1", "01", "true", "//", "a\\\n\"", "},"};
        QRandomGenerator random(7);
        for (int round = 0; round < 40; ++round) {
            const FolderTree tree;
            tree.put(m_open, "{ // one\n\"a\": {\"a\": 1 /* two */, // three\n\"db\": {\"user\": true,}, "
                             "\"b\": \"\" // four\n}, \"b\": {},}");
            Result<EnvironmentFiles> files = EnvironmentFiles::read(tree.path());
            for (int step = 0; step < 3; ++step) {
                QList<Environment> next;
                for (const QString &name : names.mid(random.bounded(3), random.bounded(4)))
                    next.append({name});
                for (Environment &environment : next) {
                    for (const QString &name : names.mid(random.bounded(4), random.bounded(5)))
                        environment.variables.append(
                            {name, values[random.bounded(values.size())], random.bounded(3) == 0});
                }
                QCOMPARE(files->save(next), std::nullopt);
                const Result<EnvironmentFiles> again = EnvironmentFiles::read(tree.path());
                QVERIFY2(again, tree.bytesOf(m_open).constData());
                QCOMPARE(unordered(again->environments), unordered(next));
            }
        }
    }

    void readsDotEnv_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("content");
        QTest::addColumn<QList<int>>("unread");
        QTest::newRow("plain") << "# c\r\n\r\nexport A = b c # d\r\nB=a#b=c\r\nC=\r\nD= # none"
                               << "A!=b c B!=a#b=c C!= D!=" << QList<int>();
        QTest::newRow("quotes") << "A=\"a\\n\\\"#\\\\\" # c\nB='a\\n $X'\nC=`\"'`"
                                << "A!=a\n\"#\\ B!=a\\n $X C!=\"'" << QList<int>();
        QTest::newRow("lines") << "A=\"1\r\n2\"\r\nwhat\r\nB=3"
                               << "A!=1\n2 B!=3" << QList<int>{3};
        QTest::newRow("unclosed") << "A=\"1\nB=\"2\"\nC='3"
                                  << "B!=2" << QList<int>{1, 3};
    }
    void readsDotEnv()
    {
        QFETCH(QString, text);
        const DotEnv file = DotEnv::parse(text);
        QTEST(wordsOf(file.variables), "content");
        QTEST(file.unreadLines, "unread");
    }
};

REDIAL_TEST(EnvironmentFilesTest)

} // namespace redial::test

#include "environment_files_test.moc"
