#include "core/exporters/code_export.h"
#include "core/exporters/dialect.h"
#include "core/retry/backoff.h"

namespace redial {
namespace {

using std::chrono::seconds;

QString shellQuoted(QString text)
{
    return u'\'' + text.replace(u'\'', u"'\\''"_s) + u'\'';
}

QString shellWord(const CodeText &parts, const QString &prefix = {})
{
    QString word;
    QString text = prefix;
    for (const CodePart &part : parts) {
        if (part.kind == CodePart::Kind::Text) {
            text += part.text;
            continue;
        }
        if (!text.isEmpty())
            word += shellQuoted(std::exchange(text, {}));
        word += (part.kind == CodePart::Kind::Generated ? u"\"$%1\""_s : u"\"${%1:?}\""_s).arg(part.text);
    }
    return word.isEmpty() || !text.isEmpty() ? word + shellQuoted(text) : word;
}

class CurlWriter
{
public:
    explicit CurlWriter(const CodeRequest &request)
        : m_request(request), m_rules(request.rules), m_policy(m_rules.policy)
    {
    }

    QString code()
    {
        writeTarget();
        writeHeaders();
        const QString input = writeBody();
        writeConnection();
        writeLimits();
        QString text = u"# "_s + m_request.preface(m_gaps).join(u"\n# ") + u'\n';
        for (const GeneratedValue &value : m_request.generated) {
            text += u"%1=$(%2)\n"_s.arg(value.name,
                                        value.kind == GeneratedValue::Kind::Uuid
                                            ? u"uuidgen 2>/dev/null || cat /proc/sys/kernel/random/uuid"
                                            : u"date +%s");
        }
        return text + input + m_lines.join(u" \\\n  ") + u'\n';
    }

private:
    void noteEscapes(const CodeText &parts)
    {
        for (const CodePart &part : parts) {
            const QString gap = u"escaping %1 for the place where it stands"_s.arg(part.text);
            if (part.kind == CodePart::Kind::Environment && part.escape != CodePart::Escape::None
                && !m_gaps.contains(gap))
                m_gaps.append(gap);
        }
    }

    void writeTarget()
    {
        const QString &method = m_request.method;
        QString line = u"curl --silent --show-error --globoff"_s;
        const bool isImplied = method == u"HEAD" || method == (m_request.body.isEmpty() ? u"GET" : u"POST");
        if (m_request.followsRedirects && isImplied)
            line += u" --location"_s;
        else if (m_request.followsRedirects)
            m_gaps.append(u"following redirects: after a 303, curl would send this %1 again"_s.arg(method));
        if (method == u"HEAD")
            line += u" --head"_s;
        else if (!isImplied)
            line += u" --request "_s + shellQuoted(method);
        if (m_request.body.isEmpty() && (method == u"POST" || method == u"PUT" || method == u"PATCH"))
            line += u" --header 'Content-Length: 0'"_s;
        m_lines << line << u"--url "_s + shellWord(m_request.url);
        noteEscapes(m_request.url + m_request.body + m_request.proxy);
    }

    void writeHeaders()
    {
        bool hasType = false;
        for (const CodeRequest::Header &header : m_request.headers) {
            m_lines << u"--header "_s
                           + shellWord(header.value,
                                       header.name + (header.value.isEmpty() ? u";"_s : u": "_s));
            hasType |= sameWord(header.name, u"Content-Type");
        }
        if (!hasType && !m_request.body.isEmpty())
            m_lines << u"--header 'Content-Type:'"_s;
        if (m_request.auth == AuthKind::AwsV4)
            m_lines << u"--aws-sigv4 "_s + shellWord(m_request.awsScope, u"aws:amz"_s);
        if (m_request.auth != AuthKind::None)
            m_lines << (m_request.auth == AuthKind::Digest ? u"--digest --user "_s : u"--user "_s)
                           + shellWord(m_request.user + CodeText{{.text = u":"_s}} + m_request.password);
    }

    /// Gives what pipes into curl, for a body that one argument cannot hold.
    QString writeBody()
    {
        constexpr qsizetype LongestArgument = 30'000;
        const CodeText &body = m_request.body;
        const auto pathOf = [](const CodePart &file) {
            return file.text.startsWith(u'-') ? u"./"_s + file.text : file.text;
        };
        if (body.size() == 1 && m_request.hasFiles()) {
            m_lines << u"--data-binary "_s + shellQuoted(u'@' + pathOf(body.first()));
            return {};
        }
        if (const QString word = shellWord(body); !m_request.hasFiles() && word.size() <= LongestArgument) {
            if (!body.isEmpty())
                m_lines << u"--data-raw "_s + word;
            return {};
        }
        QString input = u"{\n"_s;
        for (const CodePart &part : body)
            input += (part.kind == CodePart::Kind::File ? u"  cat "_s + shellQuoted(pathOf(part))
                                                        : u"  printf %s "_s + shellWord({part}))
                     + u'\n';
        m_lines << u"--data-binary @-"_s;
        return input + u"} | "_s;
    }

    void writeConnection()
    {
        if (!m_request.verifiesTls)
            m_lines << u"--insecure"_s;
        for (const auto &[option, path] : {std::pair{u"--cacert "_s, m_request.authoritiesPath},
                                           {u"--cert "_s, m_request.certificatePath},
                                           {u"--key "_s, m_request.keyPath}}) {
            if (!path.isEmpty())
                m_lines << option + shellQuoted(path);
        }
        if (!m_request.keyPassword.isEmpty())
            m_lines << u"--pass "_s + shellWord(m_request.keyPassword);
        if (!m_request.proxy.isEmpty())
            m_lines << u"--proxy "_s + shellWord(m_request.proxy);
    }

    void writeLimits()
    {
        if (m_policy.timeout || m_policy.deadline)
            m_lines << u"--max-time "_s + secondsText(m_policy.timeAllowedAt({}));
        if (m_rules.retries() && m_rules.isHeldBack)
            m_gaps.append(u"all retries: curl would repeat this %1 even if the server had applied it"_s.arg(
                m_request.method));
        else if (m_rules.retries())
            writeRetries();
    }

    void writeRetries()
    {
        constexpr qint64 Endless = 1'000'000;
        QString line = u"--retry %1"_s.arg(m_policy.attempts.value_or(Endless + 1) - 1);
        if (const std::optional<seconds> delay = fixedDelay())
            line += u" --retry-delay %1"_s.arg(delay->count());
        if (const std::optional<Duration> limit = m_policy.timeLimit()) {
            line += u" --retry-max-time %1"_s.arg(std::chrono::ceil<seconds>(*limit).count());
            m_gaps.append(u"the exact time limit: curl may start one last attempt after it"_s);
        }
        if (m_rules.failures.contains(FailureKind::Reset))
            line += u" --retry-all-errors"_s;
        else if (m_rules.failures.contains(FailureKind::Refused))
            line += u" --retry-connrefused"_s;
        m_lines << line;
        const QList<FailureKind> usual{FailureKind::Timeout, FailureKind::Reset, FailureKind::Truncated,
                                       FailureKind::Refused};
        if (m_rules.failures != usual && m_rules.failures != QList{FailureKind::Timeout})
            m_gaps.append(
                u"the list of failures: curl retries timeouts, and with --retry-all-errors any other"_s);
        // Newer versions also retry Cloudflare's two timeouts.
        const QList<int> statuses{408, 429, 500, 502, 503, 504};
        if (m_rules.statuses != statuses && m_rules.statuses != statuses + QList{522, 524})
            m_gaps.append(u"the list of statuses: curl retries 408, 429, 500, 502, 503 and 504"_s);
        if (m_policy.hintMode != HintMode::Replace)
            m_gaps.append(u"retry-after: curl waits just as long as the header says"_s);
        m_gaps.append(u"printing only the last body: add --output FILE for that"_s);
    }

    /// Empty: curl's own waits of 1, 2, 4... s are the nearer.
    std::optional<seconds> fixedDelay()
    {
        const Backoff first = backoffFor(m_policy, 0, {}, MiddleDraw);
        const seconds delay = std::max(std::chrono::round<seconds>(first.nominal), seconds(1));
        bool isSteady = true;
        bool doubles = true;
        for (qint64 retry = 0; retry + 1 < std::min<qint64>(m_policy.attempts.value_or(20), 20); ++retry) {
            const Duration wait = backoffFor(m_policy, retry, {}, MiddleDraw).nominal;
            isSteady &= wait == first.nominal;
            doubles &= wait == std::min<Duration>(seconds(1LL << retry), std::chrono::minutes(10));
        }
        if (m_policy.jitter.kind != Jitter::Kind::None)
            m_gaps.append(u"jitter"_s);
        if (isSteady && delay != first.nominal)
            m_gaps.append(u"the delay: curl waits whole seconds"_s);
        else if (!isSteady && !doubles)
            m_gaps.append(u"the waits: curl's are 1, 2, 4... s"_s);
        return isSteady && !doubles ? std::optional(delay) : std::nullopt;
    }

    const CodeRequest &m_request;
    const RetryRules &m_rules;
    const Policy &m_policy;
    QStringList m_lines;
    QStringList m_gaps;
};

} // namespace

QString curlCode(CodeRequest request)
{
    // No other target has these, but they are how curl itself reads a hint.
    request.gaps.removeAll(u"hint-forms=seconds,date"_s);
    request.gaps.removeAll(u"hint-step=hold"_s);
    return CurlWriter(request).code();
}

} // namespace redial
