#include "app/cli/commands.h"
#include "app/cli/options.h"
#include "app/cli/plan_text.h"
#include "core/http/request_spec.h"
#include "core/json/json_writer.h"
#include "core/retry/critique.h"
#include "core/retry/policy_text.h"

namespace redial::cli {
namespace {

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

void writeFigures(JsonWriter &json, const Figures &figures)
{
    const JsonWriter::Scope object = json.object("figures");
    json.field("fewest_attempts", figures.attempts.value.first);
    json.field("most_attempts", figures.attempts.value.second);
    writeRange(json, figures.total.value, "total_ms");
    json.field("mean_total_ms", figures.meanTotal.value);
    json.field("cut", figures.isCut);
    if (figures.longestOutage.value.least < Forever)
        writeRange(json, figures.longestOutage.value, "longest_outage_ms");
    else
        json.field("longest_outage_ms", std::optional<Duration>());
    json.field("success_chance", figures.chance.value);
    json.field("outage_survival", figures.survival.value);
    json.field("recovery_ms", figures.recovery.value);

    const JsonWriter::Scope sampled = json.array("sampled");
    for (const auto &[name, isExact] : {std::pair{u"attempts"_s, figures.attempts.isExact},
                                        {u"total_ms"_s, figures.total.isExact},
                                        {u"mean_total_ms"_s, figures.meanTotal.isExact},
                                        {u"longest_outage_ms"_s, figures.longestOutage.isExact},
                                        {u"success_chance"_s, figures.chance.isExact},
                                        {u"outage_survival"_s, figures.survival.isExact},
                                        {u"recovery_ms"_s, figures.recovery.isExact}}) {
        if (!isExact)
            json.value(name);
    }
}

void writeCritique(JsonWriter &json, const Policy &policy)
{
    const JsonWriter::Scope list = json.array("critique");
    for (const Criticism &criticism : critiqueOf(policy)) {
        const JsonWriter::Scope object = json.object();
        json.field("name", criticism.name);
        json.field("message", criticism.sentence);
    }
}

bool printPlansAsJson(const std::vector<PolicyPlan> &plans)
{
    JsonWriter json(standardOutput());
    {
        const JsonWriter::Scope root = json.object();
        const JsonWriter::Scope list = json.array("plans");
        for (const auto &[policy, plan, figures] : plans) {
            const JsonWriter::Scope object = json.object();
            json.field("policy", policyText(policy));
            json.field("attempts", plan.attempts);
            json.field("stop", stopWord(plan));
            writeRange(json, plan.total, "total_ms");
            writeFigures(json, figures);
            writeCritique(json, policy);
            const JsonWriter::Scope waits = json.array("waits_ms");
            for (const TimeRange &wait : plan.waits)
                writeRange(json, wait);
        }
    }
    return json.finish();
}

OrExit<Questions> questionsFrom(const QCommandLineParser &parser, const FaultScript &script)
{
    const Result<QByteArray> method = parseMethod(parser.value("method"));
    if (!method)
        return std::unexpected(refuse(method.error().message));
    const Result<Duration> outage = parseDuration(parser.value("outage"));
    if (!outage)
        return std::unexpected(refuse(u"--outage "_s + outage.error().message));
    const QString rate = parser.value("failure-rate");
    const double percent = rate.endsWith(u'%') ? parseDecimal(rate.chopped(1)).value_or(-1) : -1;
    if (percent < 0 || percent > 100)
        return std::unexpected(refuse("--failure-rate needs a share from 0% to 100%, such as 30%"));
    const OrExit<std::optional<Seed>> seed = seedFrom(parser);
    if (!seed)
        return std::unexpected(seed.error());

    Questions questions{{script, *method}, {*outage}, percent / 100, seed->value_or(1)};
    if (parser.isSet("refused"))
        questions.outage.failure = ServerOutage::Failure::Refused;
    if (parser.isSet("outage") && !parser.isSet("script"))
        questions.trial.server = questions.outage;
    return questions;
}

} // namespace

ExitStatus plan(const QStringList &arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        u"Shows the attempts and waits that policies would make, and compares them. Sends nothing.\n"
        "A plan is cut at %1 attempts, or at %2 if the policy has no limit."_s.arg(
            groupedNumber(LongestHorizon), groupedNumber(EndlessHorizon)));
    parser.addPositionalArgument("POLICY", "A policy in quotes, such as 'exponential attempts=6'.",
                                 "POLICY...");
    const QList<QCommandLineOption> options{
        {"script", "What the server does, such as '503,429 retry-after:2,200'. Default: 503.", "SCRIPT",
         "503"},
        {"method", "The request's method. Default: GET.", "METHOD", "GET"},
        {"outage", "The outage to recover from. With no --script, it is also what is compared. Default: 10s.",
         "TIME", "10s"},
        {"refused", "In an outage, and at the failure rate, connections are refused. Default: a 503."},
        {"failure-rate", "How often an attempt fails, for the chance of success. Default: 30%.", "SHARE",
         "30%"},
        {"seed", "For the figures that are sampled. Default: 1.", "N"},
        {"json", "Print the plans as one JSON document."},
    };
    if (const std::optional<ExitStatus> done = parseOptions(parser, arguments, options))
        return *done;

    const Result<FaultScript> script = FaultScript::parse(parser.value("script"), FaultScript::Use::Plan);
    if (!script)
        return refuse("--script", parser.value("script"), script.error());
    const OrExit<Questions> questions = questionsFrom(parser, *script);
    if (!questions)
        return questions.error();

    std::vector<PolicyPlan> plans;
    for (const QString &text : parser.positionalArguments()) {
        // `plan fixed delay=5s` is almost surely one policy that lacks its quotes.
        if (!plans.empty() && text.trimmed().section(u' ', 0, 0).contains(u'='))
            return refuse(u"\"%1\" has no strategy; put each whole policy in quotes"_s.arg(excerpt(text)));
        const Result<Policy> policy = parsePolicy(text);
        if (!policy)
            return refuse(u"policy %1"_s.arg(plans.size() + 1), text, policy.error());
        plans.push_back(
            {*policy, makePlan(*policy, *script, questions->trial.method), figuresOf(*policy, *questions)});
    }
    if (plans.empty())
        return refuse("plan needs a policy, such as exponential; see redial plan --help");

    if (parser.isSet("json"))
        return finishOutput(printPlansAsJson(plans), ExitStatus::Succeeded);
    printOutput(describePlans(plans, *questions));
    return finishOutput(true, ExitStatus::Succeeded);
}

} // namespace redial::cli
