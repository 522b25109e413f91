#include "core/base/text.h"
#include "core/exporters/code_export.h"
#include "core/retry/policy_text.h"
#include "tests/core/cli/program.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace redial {

class CompletionTest : public QObject
{
    Q_OBJECT

    /// What bash offers for the last of the words.
    static QStringList offersFor(const QStringList &words)
    {
        const QString script = u"source \"$0\"; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1)); _redial \"$1\"; "
                               u"printf '%s\\n' \"${COMPREPLY[@]}\""_s;
        const QStringList start{"-c", script, REDIAL_SOURCE_DIR "/installer/linux/completion.bash",
                                test::Program::Redial};
        return QString::fromUtf8(test::Program(start + words, "bash").finish().output)
            .split(u'\n', Qt::SkipEmptyParts);
    }

    static QStringList namesInHelp(const QStringList &command, const QString &pattern)
    {
        const QString help =
            QString::fromUtf8(test::Program(command + QStringList{"--help"}).finish().output);
        QStringList names;
        for (const QRegularExpressionMatch &match :
             QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(help))
            names.append(match.captured(1));
        return names;
    }

private slots:
    void offersEveryCommandAndOption()
    {
        const QStringList commands = namesInHelp({}, "^  (\\w\\S*)");
        QVERIFY(commands.contains(u"send"));
        QCOMPARE(offersFor({QString()}), commands);
        for (const QString &command : commands) {
            const QStringList options = namesInHelp({command}, "^  (?:-\\w, )?(--\\S+)");
            QVERIFY(options.contains(u"--help"));
            QCOMPARE(offersFor({command, "--"}), options);
        }
        QCOMPARE(offersFor({"send", "--ret"}), QStringList{"--retry"});
    }

    void offersTheValuesOfOptions()
    {
        QCOMPARE(offersFor({"export", "--to", QString()}), namesOf(CodeTargetNames));
        const QStringList strategies = offersFor({"send", "--retry", QString()});
        QVERIFY(!strategies.isEmpty());
        for (const QString &strategy : strategies)
            QVERIFY2(parsePolicy(strategy), qPrintable(strategy));
    }
};

REDIAL_TEST(CompletionTest)

} // namespace redial

#include "completion_test.moc"
