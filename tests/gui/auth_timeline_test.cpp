#include "tests/core/auth/auth_runs.h"
#include "tests/support/suite.h"
#include "ui/models/attempt_model.h"
#include "ui/results/run_source.h"

namespace redial::ui {

class AuthTimelineTest : public QObject
{
    Q_OBJECT

private slots:
    void theChartAndTheTableShowEveryRequestWithItsReason()
    {
        const test::RawServer issuer({test::tokenReply("canary-1"), test::tokenReply("canary-2")});
        const test::RawServer api({test::RawReply::whole(401), test::RawReply::whole(200)});
        const RunRecord record = test::runWithAuth(
            test::requestTo(api.url("/canary-secret")),
            u"oauth2 client-id=app client-secret=canary-secret token-url="_s + issuer.url("/token"));
        RunController controller;
        const AttemptModel model(controller, nullptr);
        const RunSource source(controller);
        controller.show(std::make_shared<RunRecord>(record));
        QVERIFY(test::eventually([&model] { return model.rowCount({}) == 1; }));

        const QModelIndex result = model.index(0, AttemptModel::Result);
        QCOMPARE(result.data().toString(), "200 +3");
        QCOMPARE(source.label(1, RunSource::Part::Attempt), u"token → 401 → token → 200"_s);
        for (const QString &tip :
             {result.data(Qt::ToolTipRole).toString(), source.tip(1, RunSource::Part::Attempt)}) {
            QCOMPARE(tip.count(u"→"), 4);
            QVERIFY(tip.contains(u"For a token, as the last was rejected: POST "_s + issuer.url("/token")));
            QVERIFY2(!tip.contains(u"canary"), qPrintable(tip));
        }
    }
};

REDIAL_TEST(AuthTimelineTest)

} // namespace redial::ui

#include "auth_timeline_test.moc"
