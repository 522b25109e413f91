#include "app/cli/commands.h"
#include "app/cli/options.h"
#include "core/http/request_spec.h"
#include "core/json/json_writer.h"
#include "core/retry/explain.h"
#include "core/retry/plan.h"
#include "core/retry/policy_text.h"

namespace redial::cli {
namespace {

struct NamedPlan {
    QString policy;
    Plan plan;
};

QString stopWord(const Plan &plan)
{
    return plan.stop ? nameOf(StopNames, *plan.stop) : u"horizon"_s;
}

void writeRange(JsonWriter &json, const TimeRange &range, const char *key = nullptr)
{
    const JsonWriter::Scope pair = json.array(key);
    json.value(range.least);
    json.value(range.most);
}

bool printPlansAsJson(const std::vector<NamedPlan> &plans)
{
    JsonWriter json(standardOutput());
    {
        const JsonWriter::Scope root = json.object();
        const JsonWriter::Scope list = json.array("plans");
        for (const auto &[policy, plan] : plans) {
            const JsonWriter::Scope object = json.object();
            json.field("policy", policy);
            json.field("attempts", plan.attempts);
            json.field("stop", stopWord(plan));
            writeRange(json, plan.total, "total_ms");
            const JsonWriter::Scope waits = json.array("waits_ms");
            for (const TimeRange &wait : plan.waits)
                writeRange(json, wait);
        }
    }
    return json.finish();
}

QString describePlan(const NamedPlan &named)
{
    constexpr int MostRows = 40;
    const Plan &plan = named.plan;
    QString text = named.policy + u'\n';
    int rows = 0;
    for (auto wait = plan.waits.begin(); wait != plan.waits.end(); ++rows) {
        const qint64 first = wait - plan.waits.begin() + 1;
        if (rows == MostRows)
            return text + u"  ... --json lists every wait\n  %1\n"_s.arg(describeEnding(plan));
        const TimeRange range = *wait;
        wait =
            std::find_if(wait, plan.waits.end(), [&range](const TimeRange &other) { return other != range; });
        const qint64 last = wait - plan.waits.begin();
        const QString after = first == last ? u"#%1"_s.arg(first) : u"#%1-%2"_s.arg(first).arg(last);
        text += u"  after %1 wait %2\n"_s.arg(after.leftJustified(8), describeRange(range));
    }
    return text + u"  %1\n"_s.arg(describeEnding(plan));
}

} // namespace

ExitStatus plan(const QStringList &arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        u"Shows the attempts and waits that policies would make. Sends nothing.\n"
        "A plan is cut at %1 attempts, or at %2 if the policy has no limit."_s.arg(
            groupedNumber(LongestHorizon), groupedNumber(EndlessHorizon)));
    parser.addPositionalArgument("POLICY", "A policy in quotes, such as 'exponential attempts=6'.",
                                 "POLICY...");
    const QList<QCommandLineOption> options{
        {"script", "What the server does, such as '503,429 retry-after:2,200'. Default: 503.", "SCRIPT",
         "503"},
        {"method", "The request's method. Default: GET.", "METHOD", "GET"},
        {"json", "Print the plans as one JSON document."},
    };
    if (const std::optional<ExitStatus> done = parseOptions(parser, arguments, options))
        return *done;

    const Result<FaultScript> script = FaultScript::parse(parser.value("script"), FaultScript::Use::Plan);
    if (!script)
        return refuse("--script", parser.value("script"), script.error());
    const Result<QByteArray> method = parseMethod(parser.value("method"));
    if (!method)
        return refuse(method.error().message);

    std::vector<NamedPlan> plans;
    for (const QString &text : parser.positionalArguments()) {
        // `plan fixed delay=5s` is almost surely one policy that lacks its quotes.
        if (!plans.empty() && text.trimmed().section(u' ', 0, 0).contains(u'='))
            return refuse(u"\"%1\" has no strategy; put each whole policy in quotes"_s.arg(excerpt(text)));
        const Result<Policy> policy = parsePolicy(text);
        if (!policy)
            return refuse(u"policy %1"_s.arg(plans.size() + 1), text, policy.error());
        plans.push_back(
            {policyText(*policy), makePlan(*policy, *script, repeatabilityOf({*method}, *policy))});
    }
    if (plans.empty())
        return refuse("plan needs a policy, such as exponential; see redial plan --help");

    if (parser.isSet("json"))
        return finishOutput(printPlansAsJson(plans), ExitStatus::Succeeded);
    QStringList blocks;
    for (const NamedPlan &named : plans)
        blocks.append(describePlan(named));
    printOutput(blocks.join(u'\n'));
    return finishOutput(true, ExitStatus::Succeeded);
}

} // namespace redial::cli
