#include "tests/support/running_lab.h"

#include "core/audit/call_text.h"
#include "core/lab/setup_keys.h"
#include "tests/support/bare_client.h"

namespace redial::test {

RunningLab::RunningLab(const QString &setup)
{
    const Result<LabRules, SetupProblem> rules = compileSetup(SetupText("port = 0\n" + setup.toUtf8()), {});
    const Result<QUrl> url = rules ? m_server.start(*rules) : std::unexpected(rules.error().diagnostic);
    if (!url)
        qFatal("%s", qPrintable(url.error().message));
    m_url = *url;
}

QByteArray RunningLab::ask(const QByteArray &start, const QByteArray &headers, const QByteArray &body) const
{
    return BareClient(port()).ask(requestBytes(start, headers, body));
}

QByteArray RunningLab::statuses(int count, const QByteArray &start, const QByteArray &headers,
                                const QByteArray &body) const
{
    QByteArrayList statuses;
    while (statuses.size() < count) {
        const QByteArray answer = ask(start, headers, body);
        statuses.append(answer.isEmpty() ? "lost" : answer.mid(9, 3));
    }
    return statuses.join(',');
}

const Audit &RunningLab::audit()
{
    m_auditor.catchUp();
    return *m_auditor.audit();
}

QString RunningLab::calls()
{
    QStringList calls;
    for (const std::shared_ptr<const AuditedCall> &audited : audit().calls()) {
        QStringList labels;
        for (const LabAttempt &attempt : audited->call.attempts)
            labels.append(labelOf(attempt));
        calls.append(labels.join(u','));
    }
    return calls.join(u" | ");
}

QString RunningLab::rules()
{
    QStringList names;
    for (const AuditRule rule : audit().findings().keys())
        names.append(nameOf(AuditRuleNames, rule));
    return names.join(u',');
}

} // namespace redial::test
