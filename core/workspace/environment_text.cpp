#include "core/workspace/environment_text.h"

#include "core/base/text.h"
#include "core/json/json_number.h"
#include "core/json/json_text.h"
#include "core/workspace/file_reading.h"

#include <QSet>

namespace redial {
namespace {

/// Objects below this depth, or under a longer name, are kept but give no variables.
constexpr int DeepestVariable = 16;
constexpr qsizetype LongestPrefix = 1000;

bool holdsVariables(const JsonSource &source, const JsonSource::Member &member, const QString &name,
                    int depth)
{
    return source.isObject(member) && depth < DeepestVariable && name.size() < LongestPrefix;
}

void collectVariables(const JsonSource &source, qsizetype object, const QString &prefix, int depth,
                      QList<EnvironmentVariable> &variables)
{
    for (const JsonSource::Member &member : source.membersOf(object)) {
        const QString name = prefix + member.key;
        if (holdsVariables(source, member, name, depth))
            collectVariables(source, member.valueStart, name + u'.', depth + 1, variables);
        else if (const std::optional<QString> value = source.scalarOf(member))
            variables.append({name, *value});
    }
}

/// Brings the text of one environment into line with the variables that it should have.
class VariableWriter
{
public:
    VariableWriter(const JsonSource &source, const Environment &wanted) : m_source(source), m_wanted(wanted)
    {
        for (const EnvironmentVariable &variable : wanted.variables)
            m_values.insert(variable.name, variable.value);
    }

    QByteArray newObject() const { return m_source.objectOf(missing()); }

    QByteArray changedObject(qsizetype object)
    {
        const QList<JsonSource::Change> changes = changesIn(object, {}, 0);
        return m_source.changed(object, changes, missing());
    }

private:
    QList<JsonSource::Addition> missing() const
    {
        QList<JsonSource::Addition> additions;
        for (const EnvironmentVariable &variable : m_wanted.variables) {
            if (!m_written.contains(variable.name))
                additions.append({variable.name, jsonQuoted(variable.value).toUtf8()});
        }
        return additions;
    }

    QList<JsonSource::Change> changesIn(qsizetype object, const QString &prefix, int depth)
    {
        QList<JsonSource::Change> changes;
        for (const JsonSource::Member &member : m_source.membersOf(object)) {
            const QString name = prefix + member.key;
            if (!holdsVariables(m_source, member, name, depth)) {
                changes.append(changeOfValue(member, name));
                continue;
            }
            const QList<JsonSource::Change> inner = changesIn(member.valueStart, name + u'.', depth + 1);
            changes.append(
                {.removes = !inner.isEmpty() && std::ranges::all_of(inner, &JsonSource::Change::removes),
                 .value = m_source.changed(member.valueStart, inner, {})});
        }
        return changes;
    }

    JsonSource::Change changeOfValue(const JsonSource::Member &member, const QString &name)
    {
        const std::optional<QString> old = m_source.scalarOf(member);
        if (!old)
            return {};
        if (!m_values.contains(name))
            return {.removes = true};
        m_written.insert(name);
        const QString value = m_values.value(name);
        if (value == *old)
            return {};
        const QByteArray bare = value.toUtf8();
        const bool staysBare = !m_source.isString(member) && JsonSource::parse("{\"\":" + bare + '}')
                               && (bare == "true" || bare == "false" || isNumberText(bare.toStdString()));
        return {.value = staysBare ? bare : jsonQuoted(value).toUtf8()};
    }

    const JsonSource &m_source;
    const Environment &m_wanted;
    QHash<QString, QString> m_values;
    QSet<QString> m_written;
};

/// One for each name, at the place of its first.
template <typename Item, typename Combine>
QList<Item> combinedByName(const QList<Item> &items, Combine combine)
{
    QList<Item> result;
    QHash<QString, qsizetype> places;
    for (const Item &item : items) {
        if (const qsizetype place = places.value(item.name, -1); place >= 0) {
            combine(result[place], item);
        } else {
            places.insert(item.name, result.size());
            result.append(item);
        }
    }
    return result;
}

} // namespace

QList<Environment> merged(const QList<Environment> &environments)
{
    QList<Environment> result =
        combinedByName(environments, [](Environment &first, const Environment &later) {
            first.variables += later.variables;
        });
    for (Environment &environment : result) {
        environment.variables =
            combinedByName(environment.variables, [](EnvironmentVariable &first,
                                                     const EnvironmentVariable &later) { first = later; });
    }
    return result;
}

Result<EnvironmentText> EnvironmentText::parse(const QByteArray &bytes, const QString &path)
{
    const Result<QString> text = decodeText(bytes);
    if (!text)
        return std::unexpected(Diagnostic{u"%1 %2"_s.arg(excerpt(path, 200), text.error().message)});
    const QByteArray utf8 = text->toUtf8();
    const Result<JsonSource> source = JsonSource::parse(utf8);
    if (!source) {
        const qsizetype line = utf8.left(source.error().offset).count('\n') + 1;
        return std::unexpected(Diagnostic{
            u"%1, line %2: %3"_s.arg(excerpt(path, 200), QString::number(line), source.error().message)});
    }
    const QByteArray mark = "\xEF\xBB\xBF";
    return EnvironmentText(*source, bytes.startsWith(mark) ? mark : QByteArray());
}

QList<Environment> EnvironmentText::environments(bool areSecret) const
{
    QList<Environment> found;
    for (const JsonSource::Member &member : m_source.membersOf(m_source.root())) {
        if (!m_source.isObject(member))
            continue;
        Environment &environment = found.emplace_back(Environment{member.key});
        collectVariables(m_source, member.valueStart, {}, 0, environment.variables);
        for (EnvironmentVariable &variable : environment.variables)
            variable.isSecret = areSecret;
    }
    return merged(found);
}

QByteArray EnvironmentText::holding(const QList<Environment> &wanted,
                                    const QMap<QString, QString> &newNames) const
{
    QHash<QString, const Environment *> byName;
    for (const Environment &environment : wanted)
        byName.insert(environment.name, &environment);

    QSet<QString> written;
    QList<JsonSource::Change> changes;
    for (const JsonSource::Member &member : m_source.membersOf(m_source.root())) {
        const QString name = newNames.value(member.key, member.key);
        if (!m_source.isObject(member) || !byName.contains(name)) {
            changes.append(JsonSource::Change{.removes = m_source.isObject(member)});
            continue;
        }
        written.insert(name);
        changes.append({.key = name == member.key ? std::nullopt : std::optional(name),
                        .value = VariableWriter(m_source, *byName[name]).changedObject(member.valueStart)});
    }
    QList<JsonSource::Addition> additions;
    for (const Environment &environment : wanted) {
        if (!written.contains(environment.name))
            additions.append({environment.name, VariableWriter(m_source, environment).newObject()});
    }
    return m_mark + m_source.withRoot(m_source.changed(m_source.root(), changes, additions));
}

} // namespace redial
