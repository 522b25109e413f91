#include "core/exporters/code_request.h"

#include "core/execution/credential_lifting.h"
#include "core/http/auth_keys.h"
#include "core/http/url.h"
#include "core/httpfile/outline.h"
#include "core/httpfile/parameters.h"
#include "core/retry/policy_text.h"

namespace redial {
namespace {

class CodeReader
{
public:
    CodeReader(RequestSketch sketch, RuntimeValues &values, const QDir &base)
        : m_sketch(std::move(sketch)), m_spec(m_sketch.spec), m_values(values), m_base(base)
    {
    }

    CodeRequest read()
    {
        m_code = {.method = m_spec.method,
                  .followsRedirects = m_spec.followRedirects,
                  .verifiesTls = m_spec.verifyTls,
                  .authoritiesPath = pathOf(m_spec.authoritiesPath),
                  .certificatePath = pathOf(m_spec.certificatePath),
                  .keyPath = pathOf(m_spec.keyPath)};
        readAuth();
        readUrl();
        readHeaders();
        readBody();
        m_lifter.inValue(u"key-password"_s, m_spec.keyPassword);
        m_lifter.inUrl(m_spec.proxy);
        m_code.keyPassword = split(m_spec.keyPassword);
        m_code.proxy = split(m_spec.proxy == u"none" ? QString() : m_spec.proxy);
        if (m_spec.proxy == u"none")
            m_code.gaps.append(u"passing over the proxy that the environment names"_s);
        m_code.environment = m_values.environment();
        m_code.generated = m_values.generated();
        return m_code;
    }

private:
    CodeText split(const QString &text) { return m_values.split(text, m_sketch.secrets); }
    QString pathOf(const QString &path) const
    {
        return path.isEmpty() ? path : m_base.relativeFilePath(path);
    }

    void readAuth()
    {
        AuthSpec &auth = m_sketch.auth;
        if (auth.kind == AuthKind::OAuth2) {
            m_code.gaps.append(u"getting the OAuth token"_s);
            auth = {AuthKind::Bearer, {{u"token"_s, m_values.markFor(u"access token"_s)}}};
        }
        m_lifter.inAuth(auth);
        const auto value = [&auth](const char *key) { return auth.values.value(QString::fromLatin1(key)); };
        if (auth.kind == AuthKind::Bearer) {
            m_spec.headers.append({u"Authorization"_s, u"Bearer "_s + value("token")});
        } else if (auth.kind == AuthKind::ApiKey && authChoice(auth, u"in") == u"header") {
            m_spec.headers.append({value("name"), value("value")});
        } else if (auth.kind == AuthKind::ApiKey) {
            m_spec.url = m_spec.url.section(u'#', 0, 0);
            m_spec.url += (m_spec.url.contains(u'?') ? u'&' : u'?')
                          + encodePairs({{value("name"), value("value")}}).join(u'&');
        } else if (auth.kind == AuthKind::AwsV4) {
            m_lifter.inValue(u"aws-access-key-id"_s, auth.values[u"access-key"_s]);
            setLogin(auth.kind, value("access-key"), value("secret-key"));
            m_code.awsScope = split(
                value("region").isEmpty() ? QString() : u':' + value("region") + u':' + value("service"));
            if (!value("session-token").isEmpty())
                m_spec.headers.append({u"X-Amz-Security-Token"_s, value("session-token")});
        } else {
            setLogin(auth.kind, value("user"), value("password"));
        }
    }

    void setLogin(AuthKind kind, const QString &user, const QString &password)
    {
        m_code.auth = kind;
        m_code.user = split(user);
        m_code.password = split(password);
    }

    void readUrl()
    {
        // fetch refuses a URL that has a user, so it becomes the auth that it stands for.
        static const QRegularExpression login(uR"(^\w+://(([^/?#:@]*)(?::([^/?#@]*))?@))"_s);
        m_lifter.inUrl(m_spec.url);
        if (const QRegularExpressionMatch match = login.match(m_spec.url); match.hasMatch()) {
            setLogin(AuthKind::Basic, QString::fromUtf8(percentDecoded(match.captured(2))),
                     QString::fromUtf8(percentDecoded(match.captured(3))));
            m_spec.url.remove(match.capturedStart(1), match.capturedLength(1));
        }
        m_code.url = split(m_spec.url.section(u'#', 0, 0));
        for (CodePart &part : m_code.url) {
            if (part.kind == CodePart::Kind::Text)
                part.text = QString::fromLatin1(encodeStrays(part.text.toUtf8()));
        }
        if (!m_code.url.isEmpty() && m_code.url.first().kind == CodePart::Kind::Text
            && !m_spec.url.section(u'?', 0, 0).contains(u"://"))
            m_code.url.first().text.prepend(u"http://");
    }

    void readHeaders()
    {
        Request request{.method = m_spec.method.toLatin1()};
        for (Field &header : m_spec.headers) {
            m_lifter.inHeader(header);
            request.headers.append(header.name.toLatin1(), header.value.toUtf8());
        }
        if (m_sketch.policy.addsIdempotencyKey)
            request.headers.appendIfAbsent(
                "Idempotency-Key", m_values.markForGenerated(GeneratedValue::Kind::Uuid, u"key"_s).toUtf8());
        for (const Header &header : request.headers.joined())
            m_code.headers.append({QString::fromLatin1(header.name), split(QString::fromUtf8(header.value))});
        m_code.rules = RetryRules::of(m_sketch.policy, request);
        m_isForm = isFormType(QString::fromLatin1(request.headers.value("Content-Type").value_or("")));
    }

    void readBody()
    {
        for (const RequestBody::Piece &piece : std::as_const(m_sketch.body.pieces)) {
            if (const auto *file = std::get_if<FileSnapshot>(&piece)) {
                m_code.body.append({CodePart::Kind::File, pathOf(file->path)});
                continue;
            }
            QString text = QString::fromUtf8(std::get<QByteArray>(piece));
            m_lifter.inBody(text, CredentialLifter::Body::Json);
            if (m_isForm) {
                // As a query, whose values are decoded.
                m_lifter.inUrl(text.prepend(u'?'));
                text.remove(0, 1);
            }
            m_code.body += split(text);
        }
    }

    RequestSketch m_sketch;
    RequestSpec &m_spec;
    RuntimeValues &m_values;
    const QDir &m_base;
    CodeRequest m_code;
    bool m_isForm = false;
    CredentialLifter m_lifter{
        [this](const QString &name, const QString &value) { return m_values.markForSecret(name, value); }};
};

} // namespace

Result<CodeRequest, SendProblem> CodeRequest::of(Session &session, const SharedSource &source,
                                                 qsizetype index, const QDir &base)
{
    RuntimeValues values;
    Result<RequestSketch, SendProblem> sketch = session.sketch(
        source, index, [&values](const QString &variable) { return values.markFor(variable); });
    const FileRequest &request = source->content.requests[index];
    const auto problemAt = [&](SendProblem::Part part, const QString &message) {
        return SendProblem{source->path, request.line, part, {values.withNames(message)}};
    };
    if (!sketch) {
        SendProblem problem = sketch.error();
        problem.diagnostic.message = values.withNames(problem.diagnostic.message);
        return std::unexpected(problem);
    }
    if (const Result<QByteArray> method = parseMethod(sketch->spec.method); !method)
        return std::unexpected(problemAt(SendProblem::Part::Method, method.error().message));
    if (sketch->spec.url.trimmed().isEmpty())
        return std::unexpected(problemAt(SendProblem::Part::Url, u"The request has no URL yet"_s));

    sketch->spec.method = sketch->spec.method.trimmed().toUpper();
    CodeRequest code = CodeReader(*sketch, values, base).read();
    code.title = sketch->secrets.masked(request.title.isEmpty() ? request.name : request.title);
    const auto has = [&request](CheckLine::Kind kind) {
        return std::ranges::any_of(
            request.checks, [kind](const Lined<CheckLine> &check) { return check.value.kind == kind; });
    };
    if (has(CheckLine::Kind::Until))
        code.gaps.append(u"polling until a check passes"_s);
    if (has(CheckLine::Kind::Expect) || has(CheckLine::Kind::Capture))
        code.gaps.append(u"checks and captures"_s);
    code.gaps += code.rules.lostKeys;
    return code;
}

QStringList CodeRequest::preface(const QStringList &ownGaps) const
{
    QStringList lines;
    if (!title.isEmpty())
        lines.append(u"Request: "_s + excerpt(title.simplified(), 100));
    lines.append(u"Retry policy: "_s + policyText(rules.policy));
    if (rules.isHeldBack && rules.policy.unsafe == UnsafeMode::Auto)
        lines.append(
            u"This %1 has no Idempotency-Key, so it is repeated only if the server cannot have applied it."_s
                .arg(method));
    else if (rules.isHeldBack)
        lines.append(u"The policy does not repeat a %1 after every failure."_s.arg(method));
    if (!environment.isEmpty())
        lines.append(u"Reads from the environment: "_s + environment.join(u", "));

    QStringList all = gaps + ownGaps;
    if (rules.heedsHints() && rules.policy.hints.headers.isEmpty())
        all.append(u"hints in retry-after-ms and RateLimit headers, and allowing for the server's clock"_s);
    if (!all.isEmpty())
        lines.append(u"Not carried over:"_s);
    for (const QString &gap : std::as_const(all))
        lines.append(u"  - "_s + gap);
    return lines;
}

} // namespace redial
