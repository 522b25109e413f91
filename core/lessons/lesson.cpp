#include "core/lessons/lesson.h"

#include "core/http/request_spec.h"
#include "core/retry/policy_keys.h"
#include "core/retry/policy_text.h"
#include "core/simulation/simulation_text.h"

#include <QDir>

namespace redial {
namespace {

using LessonProblem = std::optional<SetupProblem>;

SetupProblem problemAt(const SetupSection &section, QStringView key, const QString &message)
{
    const SetupSection::Entry *entry = section.find(key);
    return {.line = entry ? entry->line : section.line, .diagnostic = {message}};
}

LessonProblem checkKeys(const SetupSection &section, const QStringList &needed,
                        const QStringList &optional = {})
{
    for (const SetupSection::Entry &entry : section.entries) {
        if (!needed.contains(entry.key) && !optional.contains(entry.key))
            return problemAt(section, entry.key,
                             u"Unknown key \"%1\"; %2"_s.arg(excerpt(entry.key),
                                                             suggestion(entry.key, needed + optional)));
    }
    for (const QString &key : needed) {
        if (section.value(key).isEmpty())
            return problemAt(section, key, u"%1 is missing"_s.arg(key));
    }
    return std::nullopt;
}

QStringList alternativesIn(const QString &text)
{
    QStringList items = text.split(u'|');
    for (QString &item : items)
        item = item.trimmed();
    return items;
}

QStringList policyKeysUpTo(qsizetype count)
{
    QStringList keys;
    while (keys.size() < count)
        keys.append(policyKeyFor(keys.size()));
    return keys;
}

LessonProblem readQuestion(Lesson &lesson, const SetupSection &section)
{
    lesson.question = section.value(u"ask");
    lesson.choices = alternativesIn(section.value(u"choices"));
    lesson.rightChoice = lesson.choices.indexOf(section.value(u"answer"));
    lesson.explanation = section.value(u"because");
    LessonProblem problem = checkKeys(section, {"ask", "choices", "answer", "because"});
    if (!problem && lesson.rightChoice < 0)
        return problemAt(section, u"answer", u"answer must be one of the choices, word for word"_s);
    return problem;
}

LessonProblem readSolo(Lesson &lesson, const SetupSection &section)
{
    if (LessonProblem problem = checkKeys(
            section, {"script"}, QStringList{"method", "clock"} + policyKeysUpTo(MostSimulatedPolicies)))
        return problem;
    const QString clock = section.value(u"clock").toLower();
    if (!QStringList{"", "real", "virtual"}.contains(clock))
        return problemAt(section, u"clock", u"clock is real or virtual"_s);
    const bool isReal = clock != u"virtual";
    const Result<FaultScript> script = FaultScript::parse(
        section.value(u"script"), isReal ? FaultScript::Use::Server : FaultScript::Use::Plan);
    if (!script)
        return problemAt(section, u"script", script.error().message);
    const Result<QByteArray> method =
        parseMethod(section.find(u"method") ? section.value(u"method") : u"GET"_s);
    if (!method)
        return problemAt(section, u"method", method.error().message);
    lesson.stage = Lesson::Solo{{*script, *method}, isReal};
    return std::nullopt;
}

LessonProblem readRun(Lesson &lesson, const SetupSection &section)
{
    const Result<QList<Policy>, SetupProblem> policies = readPolicies(section);
    if (!policies)
        return policies.error();
    for (const QString &key : policyKeysUpTo(policies->size()))
        lesson.policies.append(section.value(key));
    if (!section.find(u"scenario"))
        return readSolo(lesson, section);
    const Result<Simulation, SetupProblem> simulation = compileSimulation(section);
    if (!simulation)
        return simulation.error();
    lesson.stage = *simulation;
    return std::nullopt;
}

LessonProblem readKnobs(Lesson &lesson, const SetupSection &section)
{
    for (const SetupSection::Entry &entry : section.entries) {
        Lesson::Knob knob{.key = entry.key, .values = alternativesIn(entry.value)};
        knob.policy = takePolicyPrefix(knob.key);
        if (knob.policy < 0 || knob.policy >= lesson.policies.size())
            return problemAt(section, entry.key, u"The run has no policy of that letter"_s);
        for (const QString &value : std::as_const(knob.values)) {
            const Result<Policy> policy =
                parsePolicy(withPolicyKey(lesson.policies[knob.policy], knob.key, value));
            if (!policy || !findPolicyKey(knob.key))
                return problemAt(section, entry.key,
                                 policy ? u"A knob is a policy's key"_s : policy.error().message);
        }
        lesson.knobs.append(knob);
    }
    return std::nullopt;
}

bool givesMeasure(const Lesson &lesson, Measure measure)
{
    const bool isSimulated = std::holds_alternative<Simulation>(lesson.stage);
    switch (measure) {
    case Measure::Attempts: return !isSimulated;
    case Measure::Effects:
    case Measure::Connections: return lesson.isReal();
    case Measure::Amplification:
    case Measure::P99:
    case Measure::Recovery: return isSimulated;
    default: return true;
    }
}

LessonProblem readChallenge(Lesson &lesson, const SetupSection &section)
{
    if (LessonProblem problem = checkKeys(section, {"task", "goals"}, policyKeysUpTo(lesson.policies.size())))
        return problem;
    lesson.challenge = section.value(u"task");
    for (const QString &key : policyKeysUpTo(lesson.policies.size())) {
        lesson.solution.append(section.find(key) ? section.value(key)
                                                 : lesson.policies[lesson.solution.size()]);
        if (const Result<Policy> policy = parsePolicy(lesson.solution.last()); !policy)
            return problemAt(section, key, policy.error().message);
    }
    for (const QString &text : section.value(u"goals").split(u',')) {
        const Result<Goal> goal = Goal::parse(text);
        if (!goal)
            return problemAt(section, u"goals", goal.error().message);
        if (goal->policy < 0 || goal->policy >= lesson.policies.size()
            || !givesMeasure(lesson, goal->measure))
            return problemAt(section, u"goals",
                             u"This lesson's run does not give \"%1\""_s.arg(excerpt(text.trimmed())));
        lesson.goals.append(*goal);
    }
    return std::nullopt;
}

/// Gives what comes before the line of dashes.
QByteArray takeParagraphs(Lesson &lesson, const QByteArray &text)
{
    const qsizetype rule = text.indexOf("\n---");
    const QStringList lines =
        rule < 0 ? QStringList() : QString::fromUtf8(text.mid(rule)).split(u'\n').mid(2);
    lesson.paragraphs = {QString()};
    for (const QString &line : lines) {
        if (line.trimmed().isEmpty())
            lesson.paragraphs.append(QString());
        else
            lesson.paragraphs.last() += u' ' + line;
    }
    for (QString &paragraph : lesson.paragraphs)
        paragraph = paragraph.simplified();
    lesson.paragraphs.removeAll(QString());
    return rule < 0 ? text : text.first(rule);
}

} // namespace

Result<Lesson, SetupProblem> Lesson::parse(const QByteArray &text)
{
    if (text.size() > Largest || !text.isValidUtf8())
        return std::unexpected(SetupProblem{
            .diagnostic = {u"A lesson is UTF-8 text of at most %1"_s.arg(describeSize(Largest))}});
    Lesson lesson;
    const SetupText head(
        takeParagraphs(lesson, text),
        u"Write a key = value, a [section] or a # comment; the text goes under a line of ---"_s);
    const QList<SetupSection> &sections = head.sections();
    if (LessonProblem problem = head.problem() ? head.problem() : checkKeys(sections.first(), {"title"}))
        return std::unexpected(*problem);
    for (const SetupSection &section : sections) {
        for (const SetupSection::Entry &entry : section.entries) {
            if (entry.value.count(u'|') >= MostAlternatives)
                return std::unexpected(problemAt(
                    section, entry.key, u"A line can offer at most %1 values"_s.arg(MostAlternatives)));
        }
    }
    lesson.title = sections.first().value(u"title");

    using Reader = LessonProblem (*)(Lesson &, const SetupSection &);
    constexpr auto Readers = std::to_array<Named<Reader>>({{readQuestion, u"question"},
                                                           {readRun, u"run"},
                                                           {readKnobs, u"knobs"},
                                                           {readChallenge, u"challenge"}});
    for (std::size_t place = 0;
         place < Readers.size() || place + 1 < static_cast<std::size_t>(sections.size()); ++place) {
        const SetupSection section = sections.value(static_cast<qsizetype>(place) + 1);
        if (place == Readers.size() || !sameWord(section.match, Readers[place].name))
            return std::unexpected(
                SetupProblem{.line = section.line,
                             .diagnostic = {u"A lesson has the sections [%1], in that order"_s.arg(
                                 namesOf(Readers).join(u"], ["))}});
        if (LessonProblem problem = Readers[place].value(lesson, section))
            return std::unexpected(*problem);
    }
    return lesson;
}

bool Lesson::isSolvedBy(const QList<Measures> &measures) const
{
    return std::ranges::all_of(
        goals, [&measures](const Goal &goal) { return goal.isMetBy(measures.value(goal.policy)); });
}

QStringList lessonFilesIn(const QString &folder)
{
    QStringList paths;
    for (const QFileInfo &file : QDir(folder).entryInfoList({u"*.lesson"_s}, QDir::Files, QDir::Name))
        paths.append(file.filePath());
    return paths;
}

} // namespace redial
