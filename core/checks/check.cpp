#include "core/checks/check.h"

#include "core/checks/extraction.h"
#include "core/checks/judge.h"

namespace redial {
namespace {

/// `status != 500` rules one status out. It does not say that a 404 is welcome.
bool saysWhatIsWelcome(const Check::Parsed &check)
{
    return check.operation != Check::Parsed::Operator::Exists && check.comparison != Comparison::NotEqual;
}

} // namespace

QString CheckResult::describe() const
{
    return u"expected %1, %2 found %3"_s.arg(excerpt(check.trimmed(), 200), passed ? u"and" : u"but", actual);
}

CheckReport evaluateChecks(const QList<Check> &checks, const CheckSubject &subject)
{
    CheckReport report;
    CheckedBody body(subject.response.body);
    bool statusWelcome = false;
    bool statusRefused = false;
    for (const Check &check : checks) {
        const Check::Parsed &parsed = check.parsed();
        const bool captures = !parsed.captureName.isEmpty();
        report.results.append(captures ? takeCapture(parsed, subject, body) : judge(parsed, subject, body));
        const bool failed = !report.results.last().passed;
        const bool onStatus = parsed.subject == Check::Parsed::Subject::Status;
        const bool untilFailed = failed && parsed.kind == Check::Kind::Until;
        report.digest.anyFailed |= failed;
        report.digest.untilFailed |= untilFailed;
        report.digest.statusUntilFailed |= untilFailed && onStatus;
        statusWelcome |= onStatus && saysWhatIsWelcome(parsed);
        statusRefused |= onStatus && failed;
    }
    report.digest.statusExpected = statusWelcome && !statusRefused;
    return report;
}

} // namespace redial
