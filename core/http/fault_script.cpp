#include "core/http/fault_script.h"

#include "core/base/names.h"

namespace redial {
namespace {

constexpr qint64 MostRepeats = 1'000'000'000;

constexpr auto ActionNames = std::to_array<Named<FaultAction>>({
    {FaultAction::Reset, u"reset"},
    {FaultAction::Close, u"close"},
    {FaultAction::Hang, u"hang"},
    {FaultAction::Truncate, u"truncate"},
    {FaultAction::Trickle, u"trickle"},
    {FaultAction::DropReply, u"drop-reply"},
    {FaultAction::Refuse, u"refused"},
});

constexpr auto DateFormNames = std::to_array<Named<DateForm>>({
    {DateForm::Imf, u"date"},
    {DateForm::Rfc850, u"rfc850"},
    {DateForm::Asctime, u"asctime"},
    {DateForm::Epoch, u"epoch"},
});

std::optional<FaultStep::RelativeDate> parseRelativeDate(QStringView text)
{
    const qsizetype sign = std::max(text.indexOf(u'+'), text.indexOf(u'-'));
    if (sign < 0)
        return std::nullopt;
    const std::optional<DateForm> form = valueOf(DateFormNames, text.first(sign));
    const std::optional<qint64> count = parseCount(text.sliced(sign + 1));
    if (!form || !count)
        return std::nullopt;
    const qint64 seconds = std::min<qint64>(*count, Forever / std::chrono::seconds(1));
    return FaultStep::RelativeDate{*form, text[sign] == u'-' ? -seconds : seconds};
}

/// Only quotes around the whole value are taken off: `"burst";r=0;t=5` is a RateLimit header as it stands.
Result<QString> unquoted(Word value)
{
    if (!value.text.startsWith(u'"'))
        return value.text.toString();
    QString text;
    for (qsizetype i = 1; i < value.text.size(); ++i) {
        if (value.text[i] == u'"')
            return i + 1 == value.text.size() ? text : value.text.toString();
        if (value.text[i] == u'\\' && i + 1 < value.text.size())
            ++i;
        text += value.text[i];
    }
    return std::unexpected(value.problem("The quote is never closed; end the value with \""));
}

std::optional<Diagnostic> readAction(FaultStep &step, Word word, FaultScript::Use use)
{
    if (const std::optional<qint64> status = parseCount(word.text)) {
        if (*status < 200 || *status > 599)
            return word.problem(u"%1 is not a final status; use 200 to 599"_s.arg(excerpt(word.text)));
        step.status = static_cast<int>(*status);
        return std::nullopt;
    }
    step.echoes = sameWord(word.text, u"echo");
    const std::optional<FaultAction> action =
        step.echoes ? FaultAction::Respond : valueOf(ActionNames, word.text);
    if (!action) {
        const QStringList names = QStringList{"a status"} + FaultScript::actionWords(use);
        return word.problem(
            u"Unknown step \"%1\"; %2"_s.arg(excerpt(word.text), suggestion(word.text, names)));
    }
    if (action == FaultAction::Refuse && use == FaultScript::Use::Server)
        return word.problem("A listening server cannot refuse a connection, so refused is only for plans; "
                            "use reset, or a lab's outage");
    step.action = *action;
    return std::nullopt;
}

std::optional<Diagnostic> readSetting(FaultStep &step, Word word)
{
    const qsizetype colon = word.text.indexOf(u':');
    const QStringView name = word.text.left(colon);
    const Word value = word.from(colon + 1);
    if (name.isEmpty() || firstNonToken(name) >= 0)
        return word.problem(u"\"%1\" is not a header name"_s.arg(excerpt(name)));
    if (value.text.isEmpty())
        return word.problem(u"%1 needs its value right after the colon, with no space"_s.arg(excerpt(name)));

    if (const bool isJob = sameWord(name, u"job"); isJob || sameWord(name, u"delay")) {
        const Result<Duration> time = parseDuration(value.text);
        if (!time)
            return value.problem(name.toString().toLower() + u' ' + time.error().message);
        if (isJob)
            step.job = *time;
        else
            step.delay = *time;
        return std::nullopt;
    }
    const Result<QString> text = unquoted(value);
    if (!text)
        return text.error();
    if (sameWord(name, u"body"))
        step.body = text->toUtf8();
    else if (firstControl(*text) >= 0)
        return value.problem("A header cannot hold a line break or control character");
    else if (const std::optional<FaultStep::RelativeDate> date = parseRelativeDate(value.text))
        step.headers.append({name.toLatin1(), *date});
    else
        step.headers.append({name.toLatin1(), text->toUtf8()});
    return std::nullopt;
}

/// Takes `*3` off the end of a word, if it is there.
Result<Word> readRepeats(FaultStep &step, Word word)
{
    const qsizetype star = word.text.lastIndexOf(u'*');
    const std::optional<qint64> count = parseCount(word.text.sliced(star + 1));
    if (star < 0 || (!count && word.text.contains(u':')))
        return word;
    if (!count || *count < 1 || *count > MostRepeats)
        return std::unexpected(word.from(star).problem(
            u"Repeat a step 1 to %1 times, as in 503*3"_s.arg(groupedNumber(MostRepeats))));
    step.repeats = *count;
    return word.first(star);
}

} // namespace

Result<FaultStep> FaultScript::parseStep(Word item, Use use)
{
    if (item.text.isEmpty())
        return std::unexpected(
            item.problem("A step is missing; write steps between commas, such as 503,503,200"));
    FaultStep step;
    bool hasAction = false;
    for (const Word &whole : splitWords(item)) {
        const Result<Word> word = readRepeats(step, whole);
        if (!word)
            return std::unexpected(word.error());
        if (word->text.isEmpty())
            continue;
        const bool isSetting = word->text.contains(u':');
        if (!isSetting && std::exchange(hasAction, true)) {
            return std::unexpected(word->problem(
                u"Put a comma before \"%1\" to make it a step, or write a header as name:value"_s.arg(
                    excerpt(word->text))));
        }
        if (const auto problem = isSetting ? readSetting(step, *word) : readAction(step, *word, use))
            return std::unexpected(*problem);
    }
    if (!hasAction)
        return std::unexpected(
            item.problem(u"The step needs a status or a fault, as in 200 %1"_s.arg(excerpt(item.text))));
    if (int{step.echoes} + int{step.body.has_value()} + int{step.job.has_value()} > 1)
        return std::unexpected(item.problem("A step has one body: that of echo, body: or job:"));
    return step;
}

QStringList FaultScript::actionWords(Use use)
{
    QStringList words = namesOf(ActionNames) << u"echo"_s;
    if (use == Use::Server)
        words.removeAll(nameOf(ActionNames, FaultAction::Refuse));
    return words;
}

bool FaultStep::takesEffect() const
{
    // These two are how a server says that it has not, and that the request belongs elsewhere.
    const bool sendsOn = status == 307 || status == 308;
    return action == FaultAction::Trickle || action == FaultAction::DropReply
           || (action == FaultAction::Respond && status < 400 && !sendsOn);
}

FailureKind failureOf(FaultAction action)
{
    switch (action) {
    case FaultAction::Reset:
    case FaultAction::Close:
    case FaultAction::DropReply: return FailureKind::Reset;
    case FaultAction::Truncate: return FailureKind::Truncated;
    case FaultAction::Refuse: return FailureKind::Refused;
    case FaultAction::Hang: return FailureKind::Timeout;
    case FaultAction::Respond:
    case FaultAction::Trickle: break;
    }
    return FailureKind::None;
}

QString wordFor(FaultAction action)
{
    return nameOf(ActionNames, action);
}

Headers FaultStep::headersAt(const QDateTime &now) const
{
    Headers result;
    for (const ScriptedHeader &header : headers) {
        const auto *date = std::get_if<RelativeDate>(&header.value);
        result.append(header.name, date ? httpDate(now.addSecs(date->seconds), date->form)
                                        : std::get<QByteArray>(header.value));
    }
    return result;
}

Result<FaultScript> FaultScript::parse(const QString &text, Use use)
{
    FaultScript script;
    script.m_steps.clear();
    script.m_ends.clear();
    qint64 requests = 0;
    for (const Word &item : splitItems({text})) {
        const Result<FaultStep> step = parseStep(item, use);
        if (!step)
            return std::unexpected(step.error());
        requests += step->repeats;
        script.m_steps.append(*step);
        script.m_ends.append(requests);
    }
    return script;
}

FaultStep FaultScript::successFrom(qint64 request) const
{
    const auto found =
        std::find_if(m_steps.begin() + placeOf(request), m_steps.end(), [](const FaultStep &step) {
            return step.takesEffect() && step.action != FaultAction::DropReply;
        });
    return found == m_steps.end() ? FaultStep() : *found;
}

qsizetype FaultScript::placeOf(qint64 request) const
{
    const qsizetype index = std::ranges::upper_bound(m_ends, request) - m_ends.begin();
    return std::min(index, m_steps.size() - 1);
}

} // namespace redial
