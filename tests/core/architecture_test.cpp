#include "core/base/text.h"
#include "tests/core/base/scratch_folder.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QLibraryInfo>
#include <QMap>
#include <QRegularExpression>

namespace redial {
namespace {

/// For each room, the other rooms that it may include.
using RoomArrows = QMap<QString, QStringList>;

struct IncludeLine {
    QString file;
    QString room;
    /// With its opening quote or bracket.
    QString header;
};

QString sourceTextOf(const QString &path)
{
    return QString::fromUtf8(test::bytesOfFile(QDir(REDIAL_SOURCE_DIR).filePath(path)));
}

QStringList capturesIn(const QString &text, const QString &pattern)
{
    QStringList captures;
    for (const QRegularExpressionMatch &match :
         QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text))
        captures.append(match.captured(1));
    return captures;
}

QList<IncludeLine> allIncludeLines()
{
    const QDir root(REDIAL_SOURCE_DIR);
    QList<IncludeLine> lines;
    for (const QString &top : QStringList{"core", "ui", "app"}) {
        QDirIterator files(root.filePath(top), {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
        while (files.hasNext()) {
            const QString file = root.relativeFilePath(files.next());
            for (const QString &header : capturesIn(sourceTextOf(file), R"(^\s*#\s*include\s*(\S+)\S)"))
                lines.append({file, file.section(u'/', 0, 1), header});
        }
    }
    return lines;
}

/// A room may use only rooms declared above it, which rules out a cycle.
void addDeclaredArrows(RoomArrows &arrows, const QString &top)
{
    for (const QString &call :
         capturesIn(sourceTextOf(top + u"/CMakeLists.txt"_s), "^redial_room\\(([^)]+)\\)")) {
        QStringList reached;
        for (const QString &name : capturesIn(call, "Redial::(\\w+)")) {
            const QString core = u"core/"_s + name;
            const QString sibling = top + u'/' + (name.endsWith(u"ui") ? name.chopped(2) : name);
            const QString used = arrows.contains(core) ? core : sibling;
            if (arrows.contains(used))
                reached << used << arrows[used];
        }
        reached.removeDuplicates();
        arrows.insert(top + u'/' + call.simplified().section(u' ', 0, 0), reached);
    }
}

RoomArrows allowedArrows()
{
    RoomArrows arrows;
    addDeclaredArrows(arrows, "core");
    const QStringList core = arrows.keys();
    addDeclaredArrows(arrows, "ui");
    arrows["app/gui"] = arrows.keys();
    arrows["app/cli"] = core;
    return arrows;
}

/// Whether an include in angle brackets names a header of the Qt module, with or without its folder.
bool isHeaderOfQtModule(const QString &header, const QString &module)
{
    static const QDir qt(QLibraryInfo::path(QLibraryInfo::HeadersPath));
    const QString name = header.mid(1);
    return header.startsWith(u'<') && (name.startsWith(module + u'/') || qt.exists(module + u'/' + name));
}

template <typename Predicate>
QString includesWhere(Predicate breaksRule)
{
    QStringList found;
    for (const IncludeLine &line : allIncludeLines()) {
        if (breaksRule(line))
            found.append(u"%1 includes %2"_s.arg(line.file, line.header.mid(1)));
    }
    return found.join("; ");
}

} // namespace

class ArchitectureTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { QVERIFY(allIncludeLines().size() > 100); }

    void roomsIncludeOnlyWhatTheyMay()
    {
        const RoomArrows arrows = allowedArrows();
        QCOMPARE(includesWhere([&arrows](const IncludeLine &line) { return !arrows.contains(line.room); }),
                 "");
        QCOMPARE(includesWhere([&arrows](const IncludeLine &line) {
                     const QString target = line.header.mid(1).section(u'/', 0, 1);
                     const bool ours = line.header.startsWith(u'"') || arrows.contains(target);
                     return ours && !line.header.endsWith(".moc")
                            && (line.header.contains("..")
                                || (target != line.room && !arrows[line.room].contains(target)));
                 }),
                 "");
    }

    void qtModulesStayInTheirRooms_data()
    {
        QTest::addColumn<QStringList>("modules");
        QTest::addColumn<QString>("barredRooms");
        QTest::newRow("no GUI in the core or the command line")
            << QStringList{"QtGui", "QtWidgets", "QtSvg", "Qsci"} << "^core/|^app/cli$";
        QTest::newRow("no widgets in the models") << QStringList{"QtWidgets", "Qsci"} << "^ui/models$";
        QTest::newRow("Qt Charts in one room") << QStringList{"QtCharts"} << "^(?!ui/charts$)";
        QTest::newRow("no sockets where decisions are made")
            << QStringList{"QtNetwork"} << "^core/(base|http|retry|json|checks)$";
    }
    void qtModulesStayInTheirRooms()
    {
        QFETCH(QStringList, modules);
        QFETCH(QString, barredRooms);
        QVERIFY(isHeaderOfQtModule("<QTcpSocket", "QtNetwork"));
        const QRegularExpression barred(barredRooms);
        for (const QString &module : modules) {
            QCOMPARE(includesWhere([&](const IncludeLine &line) {
                         return line.room.contains(barred) && isHeaderOfQtModule(line.header, module);
                     }),
                     "");
        }
    }
};

REDIAL_TEST(ArchitectureTest)

} // namespace redial

#include "architecture_test.moc"
