#include "core/execution/variables.h"

#include "core/checks/capture.h"
#include "core/execution/dynamic_variables.h"
#include "core/execution/response_reference.h"

namespace redial {
namespace {

Piece pieceFromServer(const QString &name, const CapturedValue &value)
{
    return {.text = value.text,
            .variable = name,
            .isSecret = soundsSecret(name),
            .isFromServer = true,
            .isJsonString = value.isJsonString};
}

void appendPiece(Pieces &pieces, const Piece &piece)
{
    const bool isWritten = piece.variable.isEmpty();
    if (isWritten && !pieces.isEmpty() && pieces.last().variable.isEmpty())
        pieces.last().text += piece.text;
    else if (!isWritten || !piece.text.isEmpty())
        pieces.append(piece);
}

} // namespace

Variables::Variables(Sources sources, Purpose purpose)
    : m_sources(std::move(sources)), m_purpose(purpose), m_secrets(m_sources.scope.environment->secrets)
{
    m_secrets.add(m_sources.memory.secrets());
    if (!m_sources.request)
        return;
    for (const Prompt &prompt : m_sources.request->prompts) {
        if (soundsSecret(prompt.name))
            m_secrets.add(
                m_sources.options.variables.value(prompt.name, m_sources.answers.value(prompt.name)));
    }
}

Result<Pieces, Variables::Failure> Variables::expand(const QString &text)
{
    Pieces pieces;
    qsizetype copied = 0;
    while (const std::optional<Reference> reference = findReference(text, copied)) {
        appendPiece(pieces, {text.sliced(copied, reference->start - copied)});
        copied = reference->end;
        const QString written = text.sliced(reference->start, reference->end - reference->start);
        if (reference->isEscaped) {
            appendPiece(pieces, {u"{{"_s + written.sliced(4).chopped(4) + u"}}"_s});
            continue;
        }
        const Lookup value = valueOf(reference->name.toString());
        if (!value && m_purpose != Purpose::List)
            return std::unexpected(Failure{value.error(), *reference});
        for (const Piece &piece : value ? value->pieces : Pieces{{written}})
            appendPiece(pieces, piece);
    }
    appendPiece(pieces, {text.mid(copied)});
    return pieces;
}

Variables::Lookup Variables::valueOf(const QString &name)
{
    if (m_spent <= MostCharacters) {
        Lookup value = find(name);
        if (!value || spend(value->pieces))
            return value;
    }
    return std::unexpected(Refusal{u"With %1, the request's variables are over the limit of %2"_s.arg(
        braced(name), counted(MostCharacters, u"character"))});
}

void Variables::noteCredential(const Pieces &pieces)
{
    for (const Piece &piece : pieces) {
        if (piece.isFromServer) {
            m_secrets.add(piece.text);
            m_sources.memory.markSecret(piece.variable, piece.text);
        }
    }
}

bool Variables::spend(const Pieces &pieces)
{
    // Even an empty value takes room.
    constexpr qsizetype Overhead = 32;
    for (const Piece &piece : pieces)
        m_spent += piece.text.size() + Overhead;
    return m_spent <= MostCharacters;
}

Variables::Lookup Variables::find(const QString &name)
{
    Lookup value = findValue(name);
    if (m_purpose != Purpose::Export)
        return value;
    const auto isWritten = [](const Piece &piece) { return piece.variable.isEmpty(); };
    const bool isOwnCredential =
        value && isCredentialField(name, {})
        && (value->pieces.size() == 1
            && (isWritten(value->pieces.first()) || value->pieces.first().variable == name));
    if (value && !isOwnCredential && !holdsSecret(value->pieces) && !firstFromServer(value->pieces))
        return value;
    return Value{{{m_sources.standIn(name), name}}};
}

Variables::Lookup Variables::findValue(const QString &name)
{
    if (name.startsWith(u'%'))
        return percentEncoded(name);
    if (name.startsWith(u'$'))
        return findDynamic(name);
    if (std::optional<Lookup> given = findGiven(name))
        return std::move(*given);

    const Definition *definition = findDefinition(name);
    const std::optional<SendProblem> &broken = m_sources.scope.environment->problem;
    if (broken
        && (definition ? definition->kind != Definition::Kind::File
                       : name != LabVariable && !name.contains(u".response.")))
        return std::unexpected(Refusal{
            u"%1 cannot be looked up: %2"_s.arg(braced(name), broken->diagnostic.message), broken->need});
    if (definition)
        return resolve(name, *definition);
    if (!m_resolving.isEmpty() && m_resolving.last().name == name)
        return std::unexpected(circular(name));
    return name == LabVariable ? findLab() : findResponse(name);
}

std::optional<Variables::Lookup> Variables::findGiven(const QString &name)
{
    const bool isAsked =
        m_sources.request && std::ranges::contains(m_sources.request->prompts, name, &Prompt::name);
    const auto given = [&](const QString &text, const QString &origin) {
        return Value{{{.text = text, .variable = name, .isSecret = isAsked && soundsSecret(name)}}, origin};
    };
    if (m_sources.options.variables.contains(name))
        return given(m_sources.options.variables.value(name), u"set for this run"_s);
    if (isAsked && leavesOpen())
        return std::unexpected(Refusal{});
    if (isAsked)
        return given(m_sources.answers.value(name), u"asked for when the request is sent"_s);
    if (const std::shared_ptr<const CapturedValue> captured = m_sources.memory.captured(name))
        return Value{{pieceFromServer(name, *captured)}, u"captured from a response"_s};
    return std::nullopt;
}

const Definition *Variables::findDefinition(const QString &name) const
{
    const FileScope &scope = m_sources.scope;
    // In its own definition, a name stands for the one that it replaces.
    const Definition *replaced =
        !m_resolving.isEmpty() && m_resolving.last().name == name ? m_resolving.last().definition : nullptr;
    const Definition *found = nullptr;
    if (!replaced)
        found = scope.variableAt(name, m_sources.request ? m_sources.request->line : INT_MAX);
    else if (replaced->kind == Definition::Kind::File)
        found = scope.variableBefore(name, *replaced);
    if (!found && (!replaced || replaced->kind == Definition::Kind::File))
        found = scope.environment->find(name);
    const auto dotEnv = scope.environment->dotEnv.constFind(name);
    return found || dotEnv == scope.environment->dotEnv.constEnd() ? found : &*dotEnv;
}

Variables::Lookup Variables::resolve(const QString &name, const Definition &definition)
{
    const QString origin = m_purpose == Purpose::Describe ? definition.origin() : QString();
    if (definition.kind == Definition::Kind::DotEnv)
        return Value{{{.text = definition.value, .variable = name, .isSecret = true}}, origin};
    if (m_resolved.contains(&definition))
        return Value{m_resolved.value(&definition), origin};
    if (std::ranges::contains(m_resolving, &definition, &Resolving::definition))
        return std::unexpected(circular(name));
    if (m_resolving.size() == DeepestNesting)
        return std::unexpected(Refusal{u"%1 is nested more than %2 variables deep"_s.arg(
            braced(name), QString::number(DeepestNesting))});

    m_resolving.append({name, &definition});
    Result<Pieces, Failure> pieces = expand(definition.value);
    m_resolving.removeLast();
    if (!pieces) {
        Refusal refusal = pieces.error().refusal;
        // What looks like a reference in a secret may be a part of the secret itself.
        const QStringView inner = pieces.error().reference.name;
        if (definition.isSecret && refusal.need == SendProblem::Need::Nothing
            && !inner.startsWith(u"$processEnv ") && !inner.startsWith(u"$env."))
            refusal.message =
                u"The secret value of %1 has a {{reference}} that is undefined or circular"_s.arg(
                    braced(name));
        return std::unexpected(refusal);
    }
    if (definition.kind == Definition::Kind::Environment) {
        Piece value = joinedValue(*pieces, name);
        value.isSecret |= definition.isSecret;
        value.isEncoded = m_purpose == Purpose::List && !value.isSecret && findReference(value.text);
        if (definition.isSecret && value.text != definition.value)
            m_secrets.add(value.text);
        *pieces = {value};
    }
    m_resolved.insert(&definition, *pieces);
    return Value{*pieces, origin};
}

Variables::Lookup Variables::findResponse(const QString &name)
{
    const ResponseReference reference = ResponseReference::parse(name);
    const BatchItem *named = m_sources.scope.requestNamed(reference.request);
    // A bare name is far more often a variable that is missing than a whole body.
    if (reference.part.isEmpty())
        return std::unexpected(undefined(name));
    const std::optional<Response> response =
        m_sources.memory.response(named ? named->source->path : QString(), reference.request);
    if (!response && !named)
        return std::unexpected(undefined(name));
    if (!response)
        return std::unexpected(
            Refusal{u"%1 needs the response to %2, and there is none; send that request first"_s.arg(
                braced(name), excerpt(reference.request))});
    const Result<CapturedValue> value = reference.valueIn(*response, m_sources.memory);
    if (!value)
        return std::unexpected(Refusal{u"%1 %2"_s.arg(braced(name), value.error().message)});
    const Piece piece = pieceFromServer(name, *value);
    if (piece.isSecret)
        m_secrets.add(piece.text);
    return Value{{piece}, u"the response to %1"_s.arg(excerpt(reference.request))};
}

Variables::Lookup Variables::findLab()
{
    if (leavesOpen())
        return std::unexpected(Refusal{});
    const Result<QString> url = m_sources.lab ? m_sources.lab() : u"http://127.0.0.1:PORT"_s;
    if (!url)
        return std::unexpected(Refusal{url.error().message});
    return Value{{{*url, LabVariable.toString()}}, u"the built-in server"_s};
}

Variables::Lookup Variables::findDynamic(const QString &text)
{
    constexpr QStringView ProcessPrefix = u"$env.";
    const DynamicCall call = DynamicCall::parse(text);
    if (call.name.startsWith(ProcessPrefix))
        return findOutside(text, call.name.sliced(ProcessPrefix.size()), true);
    if (const bool isOfProcess = sameWord(call.name, u"$processEnv");
        isOfProcess || sameWord(call.name, u"$dotenv"))
        return findOutside(text, call.arguments.size() == 1 ? call.arguments.first() : QString(),
                           isOfProcess);
    if (call.name == u"$shared" && call.arguments.size() == 1) {
        const QHash<QString, Definition> &shared = m_sources.scope.environment->shared;
        const auto found = shared.constFind(call.arguments.first());
        return found == shared.constEnd() ? std::unexpected(undefined(text)) : resolve(found.key(), *found);
    }
    if (leavesOpen())
        return std::unexpected(Refusal{});
    if (!m_now)
        m_now = QDateTime::currentDateTimeUtc();
    const Result<QString> value = generate(call, *m_now);
    if (!value)
        return std::unexpected(Refusal{u"%1 %2"_s.arg(braced(text), value.error().message)});
    return Value{{{*value, text}}, u"made anew for each send"_s};
}

Variables::Lookup Variables::findOutside(const QString &text, const QString &name, bool isOfProcess)
{
    if (name.isEmpty())
        return std::unexpected(Refusal{
            u"%1 needs one name, as in {{$processEnv HOME}} or {{$dotenv TOKEN}}"_s.arg(braced(text))});
    QString key = name;
    if (name.startsWith(u'%')) {
        Lookup indirect = find(name.sliced(1).remove(u'%').remove(u'$'));
        if (!indirect)
            return indirect;
        if (firstFromServer(indirect->pieces))
            return std::unexpected(
                Refusal{u"In %1, a value from a server cannot choose what is read"_s.arg(braced(text))});
        key = joinedText(indirect->pieces);
    }

    const FolderEnvironment &environment = *m_sources.scope.environment;
    if (!isOfProcess) {
        if (environment.problem)
            return std::unexpected(
                Refusal{environment.problem->diagnostic.message, environment.problem->need});
        const auto found = environment.dotEnv.constFind(key);
        return found == environment.dotEnv.constEnd() ? std::unexpected(undefined(text))
                                                      : resolve(text, *found);
    }
    if (!m_sources.options.mayReadProcessEnvironment)
        return std::unexpected(
            Refusal{u"%1 reads the process's environment, which needs permission"_s.arg(braced(text)),
                    SendProblem::Need::Trust});
    if (!qEnvironmentVariableIsSet(key.toLocal8Bit().constData()))
        return std::unexpected(Refusal{u"%1 is not set in the process's environment"_s.arg(braced(text))});
    const QString value = qEnvironmentVariable(key.toLocal8Bit().constData());
    m_secrets.add(value);
    if (leavesOpen())
        return std::unexpected(Refusal{});
    return Value{{{.text = value, .variable = text, .isSecret = true}}, u"the process's environment"_s};
}

Variables::Lookup Variables::percentEncoded(const QString &name)
{
    Lookup value = name.startsWith(u"%%") ? std::unexpected(undefined(name)) : find(name.sliced(1));
    if (!value)
        return value;
    Piece piece = joinedValue(value->pieces, name);
    piece.text = QString::fromLatin1(QUrl::toPercentEncoding(piece.text));
    piece.isEncoded = true;
    return Value{{piece}, value->origin};
}

Refusal Variables::undefined(const QString &name) const
{
    const FolderEnvironment &environment = *m_sources.scope.environment;
    QString message = u"%1 is not defined"_s.arg(braced(name));
    if (!m_resolving.isEmpty())
        message += u" (%1 uses it: %2)"_s.arg(braced(m_resolving.last().name),
                                              m_resolving.last().definition->origin());

    if (const BatchItem *capturer = m_sources.scope.capturerOf(name))
        message += u"; \"%1\" captures it, and has not run or found nothing"_s.arg(
            m_secrets.masked(capturer->request().label()).left(80));
    else if (environment.elsewhere.contains(name))
        message += u"; choose an environment that has it, such as %1"_s.arg(
            excerpt(environment.elsewhere.value(name)));
    else if (name.contains(u".response."))
        message +=
            u"; no request here has the @name %1"_s.arg(excerpt(ResponseReference::parse(name).request));
    else if (name.contains(u'('))
        message += u"; Redial runs no scripts"_s;
    else if (!environment.unreadLine.isEmpty())
        message += u"; note that %1 could not be read as NAME=value"_s.arg(environment.unreadLine);
    else if (isCredentialField(name, {}))
        message += u"; set it in the private environment file, or with --var"_s;
    return {message};
}

Refusal Variables::circular(const QString &name) const
{
    QStringList names;
    const auto first = std::ranges::find(m_resolving, name, &Resolving::name);
    std::transform(first, m_resolving.end(), std::back_inserter(names),
                   [](const Resolving &step) { return step.name; });
    const QString where =
        first == m_resolving.end() ? QString() : u" (%1)"_s.arg(first->definition->origin());
    return {u"%1%2 is circular: %3"_s.arg(braced(name), where, excerpt((names << name).join(u" → "), 200))};
}

} // namespace redial
