#include "core/exporters/code_export.h"
#include "core/exporters/dialect.h"
#include "core/retry/backoff.h"

#include <cmath>

namespace redial {
namespace {

constexpr Dialect Python{
    .comment = u"#",
    .usesCamelCase = false,
    .declaration = u"%1 = %2",
    .environment = u"os.environ[\"%1\"]",
    .percentEscaped = u"urllib.parse.quote(%1, safe=\"\")",
    .jsonEscaped = u"json.dumps(%1)[1:-1]",
    .xmlEscaped = u"html.escape(%1)",
    .uuid = u"str(uuid.uuid4())",
    .timestamp = u"str(int(time.time()))",
    .bytes = u"(%1).encode()",
    .fileBytes = u"pathlib.Path(%1).read_bytes()",
    .header = u"%1: %2,",
    .wideHeader = u"(%1).encode()",
    .least = u"min(%1, %2)",
    .most = u"max(%1, %2)",
    .power = u"%1**%2",
    .uniform = u"random.uniform(%1, %2)",
    .choice = u"%2 if %1 else %3",
    .pickedByRetry = u"[%1][min(retry, %2)]",
    .statusAmong = u"status in {%1}",
    .statusWithin = u"%1 <= status <= %2",
    .either = u" or ",
    .never = u"False",
};

/// The `backoff_factor` that gives the policy's very waits, if there is one: 0, 2f, 4f... up to two minutes.
std::optional<Duration> urllib3Factor(const Policy &policy)
{
    constexpr qint64 MostCompared = 100;
    constexpr Duration Cap = std::chrono::minutes(2);
    if (policy.attempts.value_or(LLONG_MAX) > MostCompared)
        return std::nullopt;
    const Duration factor =
        *policy.attempts > 2 ? backoffFor(policy, 1, {}, MiddleDraw).drawn / 2 : Duration::zero();
    for (qint64 retry = 0; retry + 1 < *policy.attempts; ++retry) {
        const Backoff backoff = backoffFor(policy, retry, {}, MiddleDraw);
        const Duration theirs =
            retry == 0 ? Duration::zero() : std::min(scaled(factor, std::exp2(retry)), Cap);
        if (backoff.least != theirs || backoff.most != theirs)
            return std::nullopt;
    }
    return factor;
}

/// Empty unless Retry does what the policy does.
QString urllib3Arguments(const RetryRules &rules)
{
    const Policy &policy = rules.policy;
    const std::optional<Duration> factor = urllib3Factor(policy);
    // It retries these whenever they have a hint that it heeds, and a hint then replaces the backoff.
    const QList<int> hinted{413, 429, 503};
    const auto isRetried = [&rules](int status) {
        return rules.statuses.contains(status) || rules.hintedStatuses.contains(status);
    };
    const bool fitsHints = rules.heedsHints() ? policy.hintMode == HintMode::Replace
                                                    && std::ranges::all_of(hinted, isRetried)
                                                    && std::ranges::includes(hinted, rules.hintedStatuses)
                                              : rules.hintedStatuses.isEmpty();
    const bool retriesReads = rules.failures.contains(FailureKind::Reset);
    if (!factor || policy.timeLimit() || !fitsHints || rules.failures.contains(FailureKind::Truncated)
        || retriesReads != rules.failures.contains(FailureKind::Timeout))
        return {};

    QStringList statuses;
    for (const auto &[first, last] : statusRanges(rules.statuses))
        statuses.append(first == last ? QString::number(first)
                                      : u"*range(%1, %2)"_s.arg(first).arg(last + 1));
    QStringList lines{u"total=%1,"_s.arg(*policy.attempts - 1)};
    if (!rules.failures.contains(FailureKind::Refused))
        lines << u"connect=0,"_s;
    if (!retriesReads)
        lines << u"read=0,"_s;
    if (!rules.failures.contains(FailureKind::Tls))
        lines << u"other=0,"_s;
    lines << u"backoff_factor=%1,"_s.arg(secondsText(*factor))
          << u"status_forcelist=[%1],"_s.arg(statuses.join(u", "))
          << u"respect_retry_after_header=%1,"_s.arg(rules.heedsHints() ? u"True" : u"False");
    return lines.join(u'\n');
}

/// Found in the code itself, with its strings and comments taken out.
QString importsOf(QString code)
{
    static const QRegularExpression text(uR"("(?:[^"\\\n]++|\\.)*+"|#[^\n]*+)"_s);
    code.remove(text);
    QStringList lines;
    for (const QString &module :
         u"email.utils html json os pathlib random socket sys time urllib.parse uuid"_s.split(u' ')) {
        if (code.contains(QRegularExpression(uR"((?<![\w.])%1\.)"_s.arg(module))))
            lines.append(u"import "_s + module);
    }
    return lines.join(u'\n');
}

} // namespace

QString pythonCode(const CodeRequest &request)
{
    const RetryRules &rules = request.rules;
    const QString arguments = rules.retries() ? urllib3Arguments(rules) : QString();
    QStringList gaps;
    if (rules.policy.timeout || rules.policy.deadline)
        gaps.append(u"a timeout on a whole attempt: that of requests is on each wait for data"_s);
    if (!arguments.isEmpty() && rules.heedsHints() && rules.policy.longestHint)
        gaps.append(u"max-retry-after="_s + durationText(*rules.policy.longestHint));
    if (!arguments.isEmpty() && rules.heedsHints() && !rules.policy.stopsOnBadHint)
        gaps.append(u"passing over a Retry-After that is malformed or has a fraction: urllib3 raises"_s);
    if (request.auth == AuthKind::AwsV4)
        gaps.append(u"the AWS signature"_s);
    if (!request.keyPassword.isEmpty())
        gaps.append(u"the password of the client's key"_s);

    CodeTemplate code = Python.templateFor(request, gaps);
    code.set("urllib3", arguments);
    code.flag("tenacity", rules.retries() && arguments.isEmpty());
    code.set("authorities",
             request.authoritiesPath.isEmpty() ? QString() : codeLiteral(request.authoritiesPath));
    const QString certificate =
        request.certificatePath.isEmpty() ? QString() : codeLiteral(request.certificatePath);
    code.set("certificate", request.keyPath.isEmpty()
                                ? certificate
                                : u"(%1, %2)"_s.arg(certificate, codeLiteral(request.keyPath)));
    code.set("imports", importsOf(code.filled(u"python")));
    return code.filled(u"python");
}

} // namespace redial
