#include "core/execution/preparation.h"

#include "core/checks/capture.h"
#include "core/execution/check_escaping.h"
#include "core/execution/inheritance.h"
#include "core/execution/request_body.h"
#include "core/execution/request_head.h"
#include "core/http/url.h"
#include "core/lab/fault_server.h"
#include "core/run/masking.h"

#include <QUuid>

namespace redial {
namespace {

class Preparation
{
public:
    using Part = SendProblem::Part;

    Preparation(Resolver &resolver, const SessionOptions &options, ParseCache &parsed, SendContext &context)
        : m_resolver(resolver), m_request(resolver.request()), m_options(options), m_parsed(parsed),
          m_context(context)
    {
    }

    PreparedRequest prepare()
    {
        m_prepared.warnings = m_request.warnings;
        const RequestHead head = RequestHead::resolve(m_resolver);
        const RequestBody body = resolveBody(m_resolver, head.contentType());
        readChecks();
        readPolicy();
        RequestSpec spec = specOf(head, body);
        if (m_context.lab)
            useLab(spec);
        if (!m_resolver.hasFailed())
            assemble(spec, head, body);
        m_prepared.options.seed = m_options.seed;
        m_prepared.secrets = m_resolver.secrets();
        return std::move(m_prepared);
    }

    RequestSketch sketch()
    {
        const RequestHead head = RequestHead::resolve(m_resolver);
        const RequestBody body = resolveBody(m_resolver, head.contentType());
        readPolicy();
        const RequestSpec spec = specOf(head, body);
        return {spec, body, head.auth, m_prepared.policy, m_resolver.secrets()};
    }

private:
    Written requestLine(Part part) const { return m_resolver.own({}, part, m_request.line); }

    void readChecks()
    {
        for (const Lined<CheckLine> &line : m_request.checks) {
            const Written written = m_resolver.own(line.value.text, Part::Checks, line.line);
            if (line.value.kind == CheckLine::Kind::Capture && findReference(Capture::nameIn(written.text)))
                m_resolver.fail(written, {"A capture's name is written with no braces, as in job = $.id"});
            const QString text = m_resolver.landed(written, m_resolver.pieces(written), landInCheck);
            if (const Result<Check> check = m_parsed.check(text, line.value.kind))
                m_prepared.options.checks.append(*check);
            else
                m_resolver.failIn(written, text, check.error());
        }
    }

    QString policyWords(const Written &written)
    {
        const Pieces pieces = m_resolver.pieces(written);
        for (const Piece &piece : pieces) {
            if (piece.isFromServer
                && std::ranges::any_of(piece.text, [](QChar c) { return c.isSpace() || c == u'='; }))
                m_resolver.fail(written, {u"%1 came from a server, and is more than one value"_s.arg(
                                             braced(piece.variable))});
        }
        return joinedText(pieces);
    }

    void readPolicy()
    {
        const Written written = m_options.retry.isEmpty()
                                    ? m_resolver.setting(&Settings::retry, Part::Policy, u"retry"_s)
                                    : m_resolver.own(m_options.retry, Part::Options, m_request.line);
        const QList<Inherited<Field>> &saved = m_resolver.scope().heritage.inheritance.policies;
        const Result<QString> text =
            expandPolicy(policyWords(written), saved, [this](const Inherited<Field> &policy) {
                return policyWords({policy.value.value, Part::Policy, policy.file});
            });
        if (!text)
            return m_resolver.fail(written, {text.error().message});
        if (!written.text.isEmpty()) {
            const Result<Policy> policy = m_parsed.policy(*text);
            if (!policy)
                return m_resolver.failIn(written, *text, withSavedNames(policy.error(), saved));
            m_prepared.policy = *policy;
        }
        const bool isOverridden =
            !m_options.retry.isEmpty() && text->contains(u"timeout=", Qt::CaseInsensitive);
        if (m_request.timeout && !isOverridden)
            m_prepared.policy.timeout = m_request.timeout;
    }

    static Diagnostic withSavedNames(Diagnostic diagnostic, const QList<Inherited<Field>> &saved)
    {
        QStringList names;
        for (const Inherited<Field> &policy : saved)
            names.append(policy.value.name);
        if (!names.isEmpty() && diagnostic.message.startsWith(u"Unknown strategy"))
            diagnostic.message += u" (saved policies: %1)"_s.arg(excerpt(names.join(u", "), 200));
        return diagnostic;
    }

    RequestSpec specOf(const RequestHead &head, const RequestBody &body)
    {
        const Settings &inherited = m_resolver.scope().heritage.inheritance.settings;
        const Settings &own = m_request.settings;
        const auto option = [this](QString Settings::*member, const QString &name) {
            return m_resolver.setting(member, Part::Options, name);
        };
        return {.method = head.method,
                .url = head.url,
                .headers = headersFor(head, body),
                .followRedirects = own.followRedirects.value_or(inherited.followRedirects.value_or(true)),
                .verifyTls = own.verifyTls.value_or(inherited.verifyTls.value_or(true)),
                .authoritiesPath = m_resolver.path(option(&Settings::authoritiesPath, u"cacert"_s)),
                .certificatePath = m_resolver.path(option(&Settings::certificatePath, u"cert"_s)),
                .keyPath = m_resolver.path(option(&Settings::keyPath, u"key"_s)),
                .keyPassword = m_resolver.text(option(&Settings::keyPassword, u"key-password"_s)),
                .proxy = m_resolver.trustedText(option(&Settings::proxy, u"proxy"_s), u"a proxy")};
    }

    QList<Field> headersFor(const RequestHead &head, const RequestBody &body)
    {
        QList<Field> headers = head.sentHeaders();
        // A pasted request has the length that its body once had. Other clients put it right too.
        headers.removeIf([&](const Field &header) {
            const bool isLength = sameWord(header.name, u"Content-Length");
            if (isLength && parseCount(header.value) != body.size())
                m_prepared.warnings.append(
                    {m_request.line,
                     u"Content-Length is sent as %1, the body's true length"_s.arg(body.size())});
            return isLength;
        });
        if (m_request.isGraphQl && !head.contentType().contains(u"json", Qt::CaseInsensitive)) {
            headers.removeIf([](const Field &header) { return sameWord(header.name, u"Content-Type"); });
            headers.append({u"Content-Type"_s, u"application/json"_s});
        }
        return headers;
    }

    void useLab(RequestSpec &spec)
    {
        const QString origin = m_context.lab->listen()->toString();
        if (spec.url.startsWith(origin)) {
            m_context.takesDetour = false;
            spec.proxy = "none";
            if (!u"/?#"_s.contains(spec.url.mid(origin.size(), 1)))
                m_resolver.fail(requestLine(Part::Url),
                                {"Put a / after {{lab}}; anything else could turn its address into another"});
        }
        const Written written = m_resolver.setting(&Settings::script, Part::Script, u"lab"_s);
        if (written.text.isEmpty() && !m_context.takesDetour)
            return;
        const QString text =
            written.text.isEmpty() ? Session::UsualDetourScript.toString() : m_resolver.text(written);
        if (const Result<FaultScript> script = FaultScript::parse(text, FaultScript::Use::Server))
            m_context.script = *script;
        else
            m_resolver.failIn(written, text, script.error());
    }

    Written placeOf(RequestPart part) const
    {
        switch (part) {
        case RequestPart::Method: return m_resolver.own(m_request.method, Part::Method, m_request.line);
        case RequestPart::Url: return m_resolver.own(m_request.url, Part::Url, m_request.line);
        case RequestPart::Headers: return requestLine(Part::Headers);
        case RequestPart::Body: return requestLine(Part::Body);
        case RequestPart::Proxy: return m_resolver.setting(&Settings::proxy, Part::Options, u"proxy"_s);
        case RequestPart::Tls: break;
        }
        return requestLine(Part::Options);
    }

    void assemble(const RequestSpec &spec, const RequestHead &head, const RequestBody &body)
    {
        m_resolver.secrets().add(spec.keyPassword);
        Result<Request, RequestProblem> request = prepareRequest(spec);
        if (!request) {
            const auto &[part, diagnostic] = request.error();
            if (part == RequestPart::Url || part == RequestPart::Method)
                return m_resolver.failIn(placeOf(part), part == RequestPart::Url ? spec.url : spec.method,
                                         diagnostic);
            return m_resolver.fail(placeOf(part), {diagnostic.message});
        }
        request->body = body;
        if (request->method == "HEAD" && body.size() > 0)
            m_resolver.fail(requestLine(Part::Body), {"A HEAD request cannot have a body; remove the body"});
        for (const QString &secret : std::as_const(request->connectionSecrets))
            m_resolver.secrets().add(secret);

        m_prepared.options.auth = head.auth;
        // A user and password in the URL are the request's own Authorization header.
        const auto isAuthorization = [](const Field &header) {
            return sameWord(header.name, u"Authorization");
        };
        if (request->headers.contains("Authorization")
            && std::ranges::none_of(spec.headers, isAuthorization)) {
            m_resolver.secrets().add(secretsIn(request->headers));
            if (head.isAuthInherited)
                m_prepared.options.auth = {};
        }
        if (head.hasGuessedScheme)
            refuseCredentialsInTheClear(*request);
        if (m_context.takesDetour)
            addDetour(*request);
        m_prepared.request = std::move(*request);
    }

    void addDetour(Request &request)
    {
        const QUrl origin = request.url.adjusted(QUrl::RemovePath | QUrl::RemoveQuery);
        const QByteArray pass = QUuid::createUuid().toByteArray(QUuid::Id128);
        m_context.upstream = std::make_shared<Upstream>(Upstream{origin, request.tls, request.proxies, pass});
        request.detour = std::make_shared<Detour>(Detour{origin, *m_context.lab->listen(), pass});
    }

    void refuseCredentialsInTheClear(const Request &request)
    {
        const bool isLoopback = parseUrl(QString::fromLatin1(hostField(request.url))).has_value();
        const bool hasCredentials =
            m_prepared.options.auth.kind != AuthKind::None || !secretsIn(request.headers).isEmpty();
        if (hasCredentials && !isLoopback) {
            m_resolver.fail(
                requestLine(Part::Url),
                {"The request has credentials, and its host does not say whether to encrypt them; "
                 "start the host with https:// or http://"});
        }
    }

    Resolver &m_resolver;
    const FileRequest &m_request;
    const SessionOptions &m_options;
    ParseCache &m_parsed;
    SendContext &m_context;
    PreparedRequest m_prepared;
};

} // namespace

PreparedRequest resolveRequest(Resolver &resolver, const SessionOptions &options, ParseCache &parsed,
                               SendContext &context)
{
    return Preparation(resolver, options, parsed, context).prepare();
}

RequestSketch sketchRequest(Resolver &resolver, const SessionOptions &options, ParseCache &parsed)
{
    SendContext none;
    return Preparation(resolver, options, parsed, none).sketch();
}

} // namespace redial
