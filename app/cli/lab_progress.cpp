#include "app/cli/lab_progress.h"

#include "app/cli/console.h"
#include "core/audit/call_text.h"
#include "core/lab/request_reader.h"

namespace redial::cli {
namespace {

struct EndedAttempt {
    const Call *call;
    qsizetype index;
    Duration end;
};

/// It stops looking once it has more than `most`.
std::vector<EndedAttempt> endedSince(const Audit &before, const Audit &now, qsizetype most)
{
    std::vector<EndedAttempt> ended;
    for (const std::shared_ptr<const AuditedCall> &audited : now.calls()) {
        const qsizetype place = before.indexOf(audited->call.id);
        const AuditedCall *earlier = place < 0 ? nullptr : before.calls()[place].get();
        for (qsizetype index = 0; earlier != audited.get() && index < audited->call.attempts.size();
             ++index) {
            const std::optional<Duration> &end = audited->call.attempts[index].end;
            if (end && !(earlier && earlier->call.attempts.value(index).end))
                ended.push_back({&audited->call, index, *end});
        }
        if (std::ssize(ended) > most)
            break;
    }
    std::ranges::stable_sort(ended, {}, &EndedAttempt::end);
    return ended;
}

QString lineFor(const EndedAttempt &ended)
{
    const LabAttempt &attempt = ended.call->attempts[ended.index];
    const std::optional<Duration> wait =
        ended.index > 0 ? waitAfter(*ended.call, ended.index - 1) : std::nullopt;
    return u"call %1 %2 #%3%4: %5\n"_s.arg(
        QString::number(static_cast<qint64>(ended.call->id)), titleOf(*ended.call),
        QString::number(ended.index + 1), wait ? u" after "_s + describeDuration(*wait) : QString(),
        coloured(attempt.succeeded() ? Colour::Green : Colour::Yellow, describeAttempt(attempt)));
}

QString describeRetried(const Audit &audit)
{
    constexpr qsizetype MostListed = 20;
    QString text;
    qsizetype count = 0;
    for (const std::shared_ptr<const AuditedCall> &audited : audit.calls()) {
        const Call &call = audited->call;
        if (call.attemptCount == 1 || ++count > MostListed)
            continue;
        QStringList facts{counted(call.attemptCount, u"attempt"),
                          call.hasSucceeded ? u"succeeded"_s : u"no success"_s};
        if (isWrite(call.method))
            facts.append(audit.hasUpstream() ? u"%1 sent to the server"_s.arg(call.forwardedWrites)
                                             : counted(call.effects, u"effect"));
        text += u"%1: %2\n    backoff: %3\n"_s.arg(titleOf(call), facts.join(u", "),
                                                   audited->backoff.description);
        if (!audited->backoff.policy.isEmpty())
            text += u"    policy:  %1\n"_s.arg(audited->backoff.policy);
    }
    return count > MostListed ? text
                                    + u"... and %1; --json lists them\n"_s.arg(
                                        counted(count - MostListed, u"more retried call"))
                              : text;
}

} // namespace

void LabProgress::follow(const std::shared_ptr<const Audit> &audit)
{
    m_linesLeft = std::min(
        MostLines, m_linesLeft + toSeconds(since(std::exchange(m_lastTime, Clock::now()))) * LinesPerSecond);
    const auto room = static_cast<qsizetype>(m_linesLeft);
    const std::shared_ptr<const Audit> before = std::exchange(m_shown, audit);
    const std::vector<EndedAttempt> ended = endedSince(*before, *audit, room);
    QString text;
    if (std::ssize(ended) <= room) {
        for (const EndedAttempt &attempt : ended)
            text += lineFor(attempt);
        m_linesLeft -= static_cast<double>(ended.size());
    } else if (since(m_lastSummary) >= std::chrono::seconds(1)) {
        m_lastSummary = Clock::now();
        text = coloured(Colour::Dim, u"Too many to list. So far: %1."_s.arg(audit->summary())) + u'\n';
    }
    printError(text);
}

qsizetype printAudit(const Audit &audit, const QList<AuditRule> &allowed)
{
    QString text = u'\n' + describeRetried(audit);
    qsizetype broken = 0;
    for (const FindingGroup &group : audit.findings()) {
        const Finding &first = group.findings.first();
        if (allowed.contains(first.rule))
            continue;
        ++broken;
        const QString others =
            group.count > 1 ? u" (and %1)"_s.arg(counted(group.count - 1, u"more call")) : QString();
        text += u"\n%1: %2%3\n    %4\n    Fix: %5\n"_s.arg(
            coloured(Colour::Red, nameOf(AuditRuleNames, first.rule)), first.request, others, first.evidence,
            fixFor(first.rule));
    }
    const QString verdict = broken == 0 ? coloured(Colour::Green, u"No findings."_s)
                                        : coloured(Colour::Red, counted(broken, u"finding") + u'.');
    printError(u"%1%2%3. %4\n"_s.arg(text, text.size() > 1 ? u"\n" : u"", audit.summary(), verdict));
    if (const QString caveat = audit.caveat(); !caveat.isEmpty())
        printWarning(caveat);
    return broken;
}

} // namespace redial::cli
