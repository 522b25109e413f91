#include "tests/core/base/scratch_folder.h"
#include "tests/core/cli/program.h"
#include "tests/support/suite.h"

namespace redial {

class ExampleTest : public QObject
{
    Q_OBJECT

private slots:
    void printsEachAttemptAndTheBody()
    {
        const test::WitnessServer server("503,reset,200 body:hello");
        const test::ProgramResult result =
            test::Program({server.url()}, REDIAL_BIN_DIR "/redial-example").finish();
        QCOMPARE(result.output, "#1 503 Service Unavailable\n#2 reset\n#3 200 OK\nhello\n");
        QCOMPARE(result.status, 0);
        QCOMPARE(server.requests().size(), 3);
    }

    void needsAUrl() { QCOMPARE(test::Program({}, REDIAL_BIN_DIR "/redial-example").finish().status, 2); }

    void theDocsShowItVerbatim()
    {
        const QByteArray code = test::bytesOfFile(REDIAL_SOURCE_DIR "/examples/library/main.cpp");
        QVERIFY(!code.isEmpty());
        QVERIFY(
            test::bytesOfFile(REDIAL_SOURCE_DIR "/docs/library.md").contains("```cpp\n" + code + "```\n"));
    }
};

REDIAL_TEST(ExampleTest)

} // namespace redial

#include "example_test.moc"
