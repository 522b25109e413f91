#include "core/json/json_compare.h"
#include "core/json/json_document.h"
#include "core/json/json_excerpt.h"
#include "core/json/json_path.h"
#include "tests/support/suite.h"

#include <QFile>

namespace redial {

/// Runs the JSONPath Compliance Test Suite, which is not part of this project.
class JsonPathComplianceTest : public QObject
{
    Q_OBJECT

    static bool passes(JsonValue testCase)
    {
        const Result<JsonPath> path = JsonPath::parse(fromUtf8(testCase.member("selector")->text()));
        if (testCase.member("invalid_selector"))
            return !path;
        if (!path)
            return false;

        const std::vector<JsonValue> found = *path->select(*testCase.member("document"));
        const auto isFound = [&found](JsonValue expected) {
            return std::ranges::equal(found, expected.children(),
                                      [](JsonValue a, JsonValue b) { return std::is_eq(compareJson(a, b)); });
        };
        if (const std::optional<JsonValue> only = testCase.member("result"))
            return isFound(*only);
        return std::ranges::any_of(testCase.member("results")->children(), isFound);
    }

private slots:
    void passesEveryCase()
    {
        QFile file(QString::fromUtf8(REDIAL_SOURCE_DIR "/../shared/corpus/jsonpath/cts.json"));
        if (!file.open(QIODevice::ReadOnly))
            QSKIP("The compliance suite is not installed");
        const Result<JsonDocument> suite = JsonDocument::parse(file.readAll());
        QVERIFY(suite);

        const std::vector<JsonValue> cases = suite->root().member("tests")->children();
        QStringList failed;
        for (const JsonValue testCase : cases) {
            if (!passes(testCase))
                failed.append(fromUtf8(testCase.member("name")->text()));
        }
        QVERIFY(cases.size() >= 703);
        QVERIFY2(failed.isEmpty(), qPrintable(failed.join(u'\n')));
    }
};

REDIAL_TEST(JsonPathComplianceTest)

} // namespace redial

#include "json_path_compliance_test.moc"
