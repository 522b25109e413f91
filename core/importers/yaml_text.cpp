#include "core/importers/yaml_text.h"

#include "core/base/text.h"
#include "core/json/json_document.h"
#include "core/json/json_text.h"
#include "core/json/loose_json.h"

#include <QHash>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QSet>

#include <yaml.h>

namespace redial {
namespace {

QByteArray yamlName(const yaml_char_t *name)
{
    return reinterpret_cast<const char *>(name);
}

QByteArray yamlScalar(const yaml_event_t &event, bool isKey)
{
    static const QRegularExpression number(uR"(\A-?(0|[1-9]\d{0,200})(\.\d+)?([eE][-+]?\d{1,2})?\z)"_s);
    const auto &scalar = event.data.scalar;
    const QString text =
        QString::fromUtf8(QByteArrayView(scalar.value, static_cast<qsizetype>(scalar.length)));
    if (isKey || scalar.style != YAML_PLAIN_SCALAR_STYLE || yamlName(scalar.tag) == YAML_STR_TAG)
        return jsonQuoted(text).toUtf8();
    if (text.isEmpty() || text == u"~" || sameWord(text, u"null"))
        return "null";
    if (sameWord(text, u"true") || sameWord(text, u"false"))
        return text.toLower().toUtf8();
    return (text.back().isDigit() && text.contains(number) ? text : jsonQuoted(text)).toUtf8();
}

/// The object with only the last member of each name.
QByteArray withoutOverridden(const QByteArray &object)
{
    const Result<JsonDocument> document = JsonDocument::parse(object);
    if (!document)
        return object;
    QSet<QString> names;
    QStringList kept;
    for (QList<LooseJson> members = LooseJson(document->root()).members(); !members.isEmpty();) {
        const LooseJson member = members.takeLast();
        if (!names.contains(member.key()))
            kept.prepend(jsonQuoted(member.key()) + u':'
                         + compactJson(member.value(), std::numeric_limits<int>::max()).value_or(QString()));
        names.insert(member.key());
    }
    return '{' + kept.join(u',').toUtf8() + '}';
}

class YamlConverter
{
public:
    explicit YamlConverter(qsizetype size) : m_allowance(10 * size + (16 << 20)) {}

    /// Gives the reason if it cannot go on.
    std::optional<QString> take(const yaml_event_t &event)
    {
        switch (event.type) {
        case YAML_SCALAR_EVENT: return takeScalar(event);
        case YAML_ALIAS_EVENT: return takeAlias(yamlName(event.data.alias.anchor));
        case YAML_SEQUENCE_START_EVENT: return open(false, yamlName(event.data.sequence_start.anchor));
        case YAML_MAPPING_START_EVENT: return open(true, yamlName(event.data.mapping_start.anchor));
        case YAML_SEQUENCE_END_EVENT:
        case YAML_MAPPING_END_EVENT: return close();
        default: return std::nullopt;
        }
    }

    QByteArray json;

private:
    static constexpr std::size_t Deepest = 200;

    struct Open {
        bool isMapping = false;
        QByteArray anchor;
        qsizetype start = 0;
        bool awaitsValue = false;
        /// The value that comes, or each that the sequence holds, is merged into the mapping around it.
        bool isMerging = false;
        QByteArrayList merged;
    };

    bool awaitsKey() const
    {
        return !m_open.empty() && m_open.back().isMapping && !m_open.back().awaitsValue;
    }

    qsizetype begin()
    {
        if (!m_open.empty() && !m_open.back().awaitsValue && json.size() > m_open.back().start + 1)
            json += ',';
        return json.size();
    }

    std::optional<QString> takeScalar(const yaml_event_t &event)
    {
        const QByteArray text = yamlScalar(event, awaitsKey());
        if (awaitsKey() && text == "\"<<\"" && event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE) {
            m_open.back().awaitsValue = m_open.back().isMerging = true;
            return std::nullopt;
        }
        const qsizetype start = begin();
        json += text;
        return end(start, yamlName(event.data.scalar.anchor));
    }

    std::optional<QString> takeAlias(const QByteArray &name)
    {
        const auto found = m_anchors.constFind(name);
        if (found == m_anchors.constEnd())
            return u"the alias *%1 has no whole anchor before it"_s.arg(excerpt(QString::fromUtf8(name)));
        const qsizetype start = begin();
        json += *found;
        m_allowance -= found->size();
        return end(start, {});
    }

    std::optional<QString> open(bool isMapping, const QByteArray &anchor)
    {
        if (m_open.size() == Deepest)
            return u"it is nested more than %1 deep"_s.arg(Deepest);
        const bool listsMerges =
            !isMapping && !m_open.empty() && m_open.back().isMapping && m_open.back().isMerging;
        m_open.push_back(
            {.isMapping = isMapping, .anchor = anchor, .start = begin(), .isMerging = listsMerges});
        json += isMapping ? '{' : '[';
        return std::nullopt;
    }

    std::optional<QString> close()
    {
        Open closed = std::move(m_open.back());
        m_open.pop_back();
        if (!closed.merged.isEmpty()) {
            // The mapping's own go last, so that they override.
            const QByteArray members = closed.merged.join(',') + (json.size() > closed.start + 1 ? "," : "");
            json.insert(closed.start + 1, members);
            m_allowance -= json.size() - closed.start;
        }
        json += closed.isMapping ? '}' : ']';
        if (closed.isMapping && !closed.merged.isEmpty())
            json.replace(closed.start, json.size() - closed.start,
                         withoutOverridden(json.sliced(closed.start)));
        return end(closed.start, closed.anchor);
    }

    std::optional<QString> end(qsizetype start, const QByteArray &anchor)
    {
        if (!anchor.isEmpty()) {
            m_anchors.insert(anchor, json.sliced(start));
            m_allowance -= json.size() - start;
        }
        if (m_allowance < 0)
            return u"its aliases multiply to over ten times its size"_s;
        if (m_open.empty())
            return std::nullopt;
        Open &parent = m_open.back();
        if (parent.isMerging) {
            if (json.size() - start > 2)
                parent.merged.prepend(json.sliced(start + 1).chopped(1));
            json.truncate(start);
            parent.isMerging = !parent.isMapping;
        } else if (awaitsKey()) {
            if (json[start] != '"')
                return u"a key is not text"_s;
            json += ':';
        }
        parent.awaitsValue = parent.isMapping && !parent.awaitsValue;
        return std::nullopt;
    }

    qsizetype m_allowance;
    std::vector<Open> m_open;
    QHash<QByteArray, QByteArray> m_anchors;
};

} // namespace

Result<QByteArray> yamlToJson(const QByteArray &yaml)
{
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    const auto cleanUp = qScopeGuard([&parser] { yaml_parser_delete(&parser); });
    yaml_parser_set_input_string(&parser, reinterpret_cast<const yaml_char_t *>(yaml.constData()),
                                 yaml.size());
    const auto at = [](const yaml_mark_t &mark, const QString &problem) {
        return Diagnostic{u"line %1: %2"_s.arg(QString::number(mark.line + 1), problem)};
    };

    YamlConverter converter(yaml.size());
    while (true) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event))
            return std::unexpected(
                at(parser.problem_mark, u"it is not valid YAML: "_s + QString::fromUtf8(parser.problem)));
        const auto release = qScopeGuard([&event] { yaml_event_delete(&event); });
        if (const std::optional<QString> problem = converter.take(event))
            return std::unexpected(at(event.start_mark, *problem));
        if (event.type == YAML_DOCUMENT_END_EVENT || event.type == YAML_STREAM_END_EVENT)
            return converter.json;
    }
}

} // namespace redial
