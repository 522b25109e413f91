#include "core/execution/session.h"

#include "core/auth/cookie_jar.h"
#include "core/auth/token_store.h"
#include "core/execution/dynamic_variables.h"
#include "core/execution/environment_reader.h"
#include "core/execution/listing.h"
#include "core/execution/preparation.h"
#include "core/execution/request_head.h"
#include "core/execution/scope_cache.h"
#include "core/lab/fault_server.h"

namespace redial {
namespace {

std::optional<SendProblem> flawInText(const FileScope &scope, const FileRequest &request)
{
    if (scope.heritage.problem || !request.problem)
        return scope.heritage.problem;
    return SendProblem{
        .file = scope.source->path, .line = request.problem->line, .diagnostic = {request.problem->message}};
}

SendProblem maskedProblem(SendProblem problem, const FileScope &scope)
{
    problem.diagnostic.message = scope.environment->secrets.masked(problem.diagnostic.message);
    return problem;
}

/// Why a request cannot be sent, as far as that shows before any variable is resolved.
std::optional<SendProblem> obstacleTo(const Variables::Sources &sources)
{
    const FileRequest &request = *sources.request;
    const auto at = [&](int line, const QString &message,
                        SendProblem::Need need = SendProblem::Need::Nothing) {
        return SendProblem{
            .file = sources.scope.source->path, .line = line, .diagnostic = {message}, .need = need};
    };
    if (std::optional<SendProblem> flaw = flawInText(sources.scope, request))
        return flaw;
    if (std::optional<SendProblem> problem =
            problemWithChoice(*sources.scope.environment, sources.options.environment)) {
        if (problem->part == SendProblem::Part::Options)
            std::tie(problem->file, problem->line) = std::pair(sources.scope.source->path, request.line);
        return problem;
    }
    for (const QString &name : request.references) {
        const int line = request.directiveLines.value(u"ref"_s, request.line);
        const BatchItem *named = sources.scope.requestNamed(name);
        if (!named)
            return at(line, u"@ref names %1, but no request here or in an imported file has that @name"_s.arg(
                                excerpt(name)));
        if (!sources.memory.response(named->source->path, name))
            return at(line,
                      u"@ref needs the response to %1, and there is none; send that request first"_s.arg(
                          excerpt(name)));
    }
    for (const Prompt &prompt : request.prompts) {
        if (!sources.options.variables.contains(prompt.name) && !sources.answers.contains(prompt.name)) {
            return at(request.directiveLines.value(u"prompt"_s, request.line),
                      u"The request asks for %1, and has no answer"_s.arg(excerpt(prompt.name)),
                      SendProblem::Need::Answers);
        }
    }
    return std::nullopt;
}

} // namespace

struct Session::State {
    explicit State(SessionOptions initial) : options(std::move(initial)) { chooseMemory(); }

    void chooseMemory()
    {
        std::shared_ptr<Memory> &kept = memories[{options.root, options.environment}];
        if (!kept)
            kept = std::make_shared<Memory>();
        memory = kept;
    }

    /// Each server plays one script, so requests that run side by side each have their own.
    std::shared_ptr<FaultServer> idleLab()
    {
        const auto idle = std::ranges::find(labs, 1, &std::shared_ptr<FaultServer>::use_count);
        return idle != labs.end() ? *idle : labs.emplace_back(std::make_shared<FaultServer>());
    }

    ListedRequest listInto(Secrets &secrets, const FileScope &scope, const FileRequest &request)
    {
        Resolver resolver({options, scope, *memory, &request}, Variables::Purpose::List, scopes.guard());
        ListedRequest listed = listRequest(resolver);
        secrets.add(resolver.secrets());
        return listed;
    }

    const Secrets &credentialsIn(const FileScope &scope)
    {
        if (!scope.credentials) {
            Secrets &secrets = scope.credentials.emplace(scope.environment->secrets);
            for (const FileRequest &request : scope.source->content.requests)
                listInto(secrets, scope, request);
            // A file's defaults count even where no request takes them up.
            listInto(secrets, scope, FileRequest{.line = INT_MAX});
        }
        return *scope.credentials;
    }

    SessionOptions options;
    ScopeCache scopes{options};
    ParseCache parsed;
    /// By workspace and environment.
    QHash<std::pair<QString, QString>, std::shared_ptr<Memory>> memories;
    std::shared_ptr<Memory> memory;
    std::shared_ptr<CookieJar> cookies = std::make_shared<CookieJar>();
    std::shared_ptr<TokenStore> tokens = std::make_shared<TokenStore>();
    std::vector<std::shared_ptr<FaultServer>> labs;
    /// Last, so that runs end before what they use.
    Client client;
};

Session::Session(SessionOptions options, QObject *parent)
    : QObject(parent), m_state(std::make_unique<State>(std::move(options)))
{
}

Session::~Session() = default;

const SessionOptions &Session::options() const
{
    return m_state->options;
}

void Session::setOptions(const SessionOptions &options)
{
    m_state->options = options;
    m_state->chooseMemory();
    forgetFiles();
}

void Session::forgetFiles()
{
    m_state->scopes.clear();
}

void Session::setUnsaved(const QString &path, const SharedSource &source)
{
    m_state->scopes.setUnsaved(path, source);
}

Result<PreparedRequest, SendProblem> Session::prepare(const SharedSource &source, qsizetype index,
                                                      const QMap<QString, QString> &answers, Way way)
{
    return prepareIn(m_state->memory, source, index, answers, way);
}

Result<PreparedRequest, SendProblem> Session::prepareIn(const std::shared_ptr<Memory> &memory,
                                                        const SharedSource &source, qsizetype index,
                                                        const QMap<QString, QString> &answers, Way way)
{
    if (index < 0 || index >= source->content.requests.size())
        return std::unexpected(SendProblem{
            .file = source->path,
            .diagnostic = {"There is no request here; write one such as GET https://example.com"}});
    const std::shared_ptr<const FileScope> scope = m_state->scopes.scopeOf(source);
    const FileRequest &request = source->content.requests[index];
    const auto context = std::make_shared<SendContext>(SendContext{memory});
    const auto startLab = [this, &context]() -> Result<QString> {
        if (!context->lab)
            context->lab = m_state->idleLab();
        const Result<QUrl> url = context->lab->listen();
        if (url)
            return url->toString();
        context->lab.reset();
        return std::unexpected(url.error());
    };
    const Variables::Sources sources{m_state->options, *scope, *memory, &request, answers, startLab};
    if (const std::optional<SendProblem> problem = obstacleTo(sources))
        return std::unexpected(maskedProblem(*problem, *scope));

    context->takesDetour = way == Way::ThroughLab;
    if (const Result<QString> lab = context->takesDetour ? startLab() : QString(); !lab)
        return std::unexpected(SendProblem{.file = source->path, .diagnostic = lab.error()});
    Resolver resolver(sources, Variables::Purpose::Send, m_state->scopes.guard());
    PreparedRequest prepared = resolveRequest(resolver, m_state->options, m_state->parsed, *context);
    if (resolver.hasFailed())
        return std::unexpected(resolver.problem());
    prepared.source = source;
    prepared.index = index;
    prepared.context = context;
    prepared.options.tokens = m_state->tokens;
    if (request.settings.useCookies.value_or(scope->heritage.inheritance.settings.useCookies.value_or(true)))
        prepared.options.cookies = m_state->cookies;
    return prepared;
}

std::unique_ptr<Run> Session::send(const PreparedRequest &prepared)
{
    const SendContext &context = *prepared.context;
    if (context.lab)
        context.lab->play(context.script, context.upstream);
    std::unique_ptr<Run> run(m_state->client.send(prepared.request, prepared.policy, prepared.options));
    // The first to connect is the first to hear.
    connect(run.get(), &Run::finished, run.get(),
            [this, run = run.get(), memory = context.memory, lab = context.lab,
             isRelayed = context.upstream != nullptr, source = prepared.source,
             index = prepared.index](const RunRecord &record) mutable {
                if (record.stop() != StopReason::Cancelled)
                    memory->remember(*source, index, &record);
                if (isRelayed)
                    emit relayed(*run, lab->takeSnapshot().totals.forwardedWrites);
                else if (lab && (record.attemptCount() > 1 || !record.succeeded()))
                    emit applied(*run, lab->takeSnapshot().totals.effects);
                // Only such a run can be taken up again.
                if (record.stop() != StopReason::UnsafeToRepeat)
                    lab.reset();
            });
    return run;
}

void Session::capture(const std::shared_ptr<const CapturedValue> &value)
{
    m_state->memory->capture(value);
}

Client &Session::client()
{
    return m_state->client;
}

std::shared_ptr<CookieJar> Session::cookies()
{
    return m_state->cookies;
}

std::shared_ptr<TokenStore> Session::tokens()
{
    return m_state->tokens;
}

std::shared_ptr<Memory> Session::memory() const
{
    return m_state->memory;
}

ScopeCache &Session::scopes()
{
    return m_state->scopes;
}

Secrets Session::secretsOf(const SharedSource &source)
{
    Secrets secrets = m_state->credentialsIn(*m_state->scopes.scopeOf(source));
    secrets.add(capturedSecrets());
    return secrets;
}

Secrets Session::capturedSecrets() const
{
    return m_state->memory->secrets();
}

ListedRequest Session::list(const SharedSource &source, qsizetype index)
{
    Secrets secrets = secretsOf(source);
    const ListedRequest listed =
        m_state->listInto(secrets, *m_state->scopes.scopeOf(source), source->content.requests[index]);
    return maskedListing(listed, std::move(secrets));
}

Result<RequestSketch, SendProblem> Session::sketch(const SharedSource &source, qsizetype index,
                                                   const StandIn &standIn)
{
    const std::shared_ptr<const FileScope> scope = m_state->scopes.scopeOf(source);
    const FileRequest &request = source->content.requests[index];
    if (const std::optional<SendProblem> flaw = flawInText(*scope, request))
        return std::unexpected(maskedProblem(*flaw, *scope));
    Resolver resolver({m_state->options, *scope, *m_state->memory, &request, {}, {}, standIn},
                      Variables::Purpose::Export, m_state->scopes.guard());
    resolver.secrets().add(m_state->credentialsIn(*scope));
    const RequestSketch sketch = sketchRequest(resolver, m_state->options, m_state->parsed);
    if (resolver.hasFailed())
        return std::unexpected(resolver.problem());
    return sketch;
}

Result<QStringList> Session::environmentsFor(const QString &folder)
{
    const std::shared_ptr<const FolderEnvironment> environment = m_state->scopes.environmentOf(folder);
    if (environment->problem)
        return std::unexpected(environment->problem->diagnostic);
    return environment->names;
}

Inheritance Session::inheritanceOf(const SharedSource &source)
{
    return m_state->scopes.scopeOf(source)->heritage.inheritance;
}

VariableInfo Session::describe(const SharedSource &source, qsizetype index, const QString &name)
{
    const std::shared_ptr<const FileScope> scope = m_state->scopes.scopeOf(source);
    const QList<FileRequest> &requests = source->content.requests;
    const FileRequest *request = index >= 0 && index < requests.size() ? &requests[index] : nullptr;
    Variables variables({m_state->options, *scope, *m_state->memory, request}, Variables::Purpose::Describe);
    const Result<Variables::Value, Refusal> value = variables.valueOf(name.trimmed());
    Secrets &secrets = variables.secrets();
    if (!value)
        return {.name = name, .origin = secrets.masked(value.error().message)};

    // A public variable that this request sends as a credential is a secret too.
    if (request) {
        Resolver resolver({m_state->options, *scope, *m_state->memory, request}, Variables::Purpose::List,
                          m_state->scopes.guard());
        RequestHead::resolve(resolver);
        secrets.add(resolver.secrets());
    }
    const QString text = joinedText(value->pieces);
    const QString start = text.left(4096);
    return {name, text, value->origin, holdsSecret(value->pieces) || secrets.masked(start) != start};
}

QStringList Session::variableNames(const SharedSource &source, qsizetype index)
{
    const std::shared_ptr<const FileScope> scope = m_state->scopes.scopeOf(source);
    const FolderEnvironment &environment = *scope->environment;
    QStringList names = m_state->options.variables.keys() + m_state->memory->capturedNames()
                        + environment.chosen.keys() + environment.shared.keys() + environment.dotEnv.keys();
    for (const Declarations *declared : {&scope->own, &scope->heritage.declarations}) {
        names += declared->variables.keys() + declared->capturers.keys();
        for (const QString &request : declared->requests.keys())
            names.append(request + u".response.body.$"_s);
    }
    for (const Prompt &prompt : source->content.requests.value(index).prompts)
        names.append(prompt.name);
    names.append(LabVariable.toString());
    names.sort(Qt::CaseInsensitive);
    names.removeDuplicates();
    return names + dynamicVariableNames();
}

} // namespace redial
