#include "core/importers/openapi_operation.h"

#include "core/httpfile/parameters.h"
#include "core/json/json_document.h"
#include "core/json/json_format.h"
#include "core/json/json_text.h"

#include <QRegularExpression>
#include <QSet>
#include <QUrl>

namespace redial {
namespace {

/// A string's own text, and anything else as JSON.
QString plainText(const LooseJson &value)
{
    const bool isContainer = value.is(JsonType::Object) || value.is(JsonType::Array);
    return asLiteral(isContainer ? compactJson(value.value(), 1 << 20).value_or(QString()) : value.text());
}

/// The type that is easiest to edit.
int rankOfType(const QString &type)
{
    const QStringList order{"json", "x-www-form-urlencoded", "multipart/form-data", "text/"};
    return static_cast<int>(
        std::ranges::find_if(order, [&type](const QString &part) { return type.contains(part); })
        - order.begin());
}

QString separatorFor(const LooseJson &parameter)
{
    const LooseJson style = parameter["style"].orElse(parameter["collectionFormat"]);
    if (style == "spaceDelimited" || style == "ssv")
        return u" "_s;
    return style == "pipeDelimited" || style == "pipes" ? u"|"_s : u","_s;
}

bool explodes(const LooseJson &parameter)
{
    if (parameter["in"] == "path" || parameter["in"] == "header")
        return false;
    if (!parameter["schema"])
        return parameter["collectionFormat"] == "multi";
    const LooseJson style = parameter["style"];
    return parameter["explode"] ? parameter["explode"].isTrue()
                                : !style || style == "form" || style == "deepObject";
}

QString pathValue(const LooseJson &parameter, const Field &row)
{
    QString value = row.value.isEmpty() ? u"1"_s : row.value;
    if (parameter["style"] == "matrix" || parameter["style"] == "label")
        value.prepend(parameter["style"] == "label" ? u"."_s : u";%1="_s.arg(row.name));
    return QString::fromLatin1(QUrl::toPercentEncoding(value, ",;=:@"));
}

/// An array repeats its element, so it adds to `nesting` and not to `depth`, unless it is the root.
QString xmlOf(const QString &name, const LooseJson &value, int depth = 0, int nesting = 0)
{
    constexpr int Deepest = 32;
    const QString indent(2 * depth, u' ');
    QString inner;
    for (const LooseJson &child : nesting < Deepest ? value.children() : QList<LooseJson>())
        inner += value.is(JsonType::Array) ? xmlOf(name, child, std::max(depth, 1), nesting + 1)
                                           : xmlOf(variableName(child.key()), child, depth + 1, nesting + 1);
    if (value.is(JsonType::Array) && depth > 0)
        return inner;
    return u"%1<%2>%3</%2>\n"_s.arg(indent, name,
                                    inner.isEmpty() ? value.text().toHtmlEscaped() : u'\n' + inner + indent);
}

} // namespace

ApiOperation::ApiOperation(ApiReferences &references, const LooseJson &operation)
    : m_references(references), m_examples(references), m_operation(operation)
{
}

RequestForm ApiOperation::request(const QString &url, const LooseJson &shared, const LooseJson &consumes)
{
    for (const LooseJson &type : m_operation["consumes"].orElse(consumes).children()) {
        if (m_consumed.isEmpty() || rankOfType(type.text()) < rankOfType(m_consumed))
            m_consumed = type.text();
    }
    m_form.url = url;
    QSet<QString> seen;
    // The operation's own replace those of its path.
    for (const LooseJson &listed : m_operation["parameters"].children() + shared.children()) {
        const LooseJson parameter = m_references.resolved(listed);
        const QString key = parameter["in"].text() + u' ' + parameter["name"].text();
        if (parameter && !seen.contains(key))
            addParameter(parameter);
        seen.insert(key);
    }
    if (!m_cookies.isEmpty())
        m_form.headers.append({u"Cookie"_s, m_cookies.join(u"; ")});
    addBody(m_references.resolved(m_operation["requestBody"])["content"]);
    if (!m_form.parameters.isEmpty())
        m_form.url = withParameters(m_form.url, m_form.parameters);
    return m_form;
}

QList<Field> ApiOperation::rowsOf(const LooseJson &parameter)
{
    const QString name = asLiteral(parameter["name"].text());
    const bool isOn = parameter["required"].isTrue();
    const LooseJson media = parameter["content"].first();
    const Result<JsonDocument> example = JsonDocument::parse(m_examples.exampleOf(media.orElse(parameter)));
    const LooseJson value = example ? example->root() : LooseJson();
    if (value.size() == 0 || media)
        return {{name, value.is(JsonType::Array) && !media ? QString() : plainText(value), isOn}};

    QList<Field> rows;
    QStringList items;
    for (const LooseJson &item : value.children()) {
        const QString key = value.is(JsonType::Object) ? asLiteral(item.key()) : QString();
        const QString deep = parameter["style"] == "deepObject" ? u"%1[%2]"_s.arg(name, key) : key;
        rows.append({key.isEmpty() ? name : deep, plainText(item), isOn});
        items += key.isEmpty() ? QStringList{plainText(item)} : QStringList{key, plainText(item)};
    }
    if (explodes(parameter))
        return rows;
    return {{name, items.join(separatorFor(parameter)), isOn}};
}

void ApiOperation::addParameter(const LooseJson &parameter)
{
    const LooseJson place = parameter["in"];
    const QString name = parameter["name"].text();
    if (place == "body")
        return setBody(m_consumed.isEmpty() ? u"application/json"_s : m_consumed, parameter);
    if (place == "formData") {
        const bool isFile = parameter["type"] == "file";
        if (m_form.body.kind != BodyKind::Multipart)
            m_form.body.kind =
                isFile || m_consumed.startsWith(u"multipart/") ? BodyKind::Multipart : BodyKind::Form;
        m_form.body.fields += isFile ? QList{fileField(name)} : rowsOf(parameter);
        return;
    }
    const QList<Field> rows = rowsOf(parameter);
    if (place == "query") {
        m_form.parameters += rows;
    } else if (place == "header") {
        m_form.headers += rows;
    } else if (place == "path") {
        m_pathVariables.append({variableName(name), pathValue(parameter, rows.first())});
    } else if (place == "cookie" && rows.first().enabled) {
        m_cookies += encodePairs(rows);
    } else {
        m_references.note(
            u"the optional %1 parameter %2 was left out"_s.arg(excerpt(place.text()), excerpt(name)));
    }
}

void ApiOperation::addBody(const LooseJson &content)
{
    const QList<LooseJson> types = content.members();
    const auto best =
        std::ranges::min_element(types, {}, [](const LooseJson &media) { return rankOfType(media.key()); });
    if (best != types.end())
        setBody(best->key().contains(u"*/") ? u"application/json"_s : best->key(), *best);
}

void ApiOperation::setBody(const QString &type, const LooseJson &media)
{
    if (type.contains(u"x-www-form-urlencoded") || type.contains(u"multipart/form-data")) {
        m_form.body = {.kind = type.contains(u"multipart") ? BodyKind::Multipart : BodyKind::Form};
        m_form.body.fields = fieldsOf(media);
        return;
    }
    const QByteArray json = m_examples.exampleOf(media);
    if (type.contains(u"json")) {
        const QByteArray shown = JsonIndenter().feed(json.isEmpty() ? QByteArray("{}") : json);
        return setTextBody(m_form, asLiteral(QString::fromUtf8(shown)).toUtf8(), asLiteral(type));
    }
    if (!type.startsWith(u"text/") && !type.contains(u"xml")) {
        m_form.headers.append({u"Content-Type"_s, asLiteral(type)});
        m_form.body = {.kind = BodyKind::File, .path = u"{{file}}"_s};
        return m_references.note(u"its body is a file; give its path as the variable file"_s);
    }
    const Result<JsonDocument> example = JsonDocument::parse(json);
    const LooseJson value = example ? example->root() : LooseJson();
    const LooseJson schema = media["schema"];
    const QString root =
        m_references.resolved(schema)["xml"]["name"].orElse(schema["$ref"]).text().section(u'/', -1);
    const bool makesXml = type.contains(u"xml") && value.size() > 0;
    setTextBody(
        m_form,
        (makesXml ? asLiteral(xmlOf(variableName(root), value).trimmed()) : plainText(value)).toUtf8(),
        asLiteral(type));
}

QList<Field> ApiOperation::fieldsOf(const LooseJson &media)
{
    QSet<QString> files;
    for (const auto &[name, schema] : m_examples.propertiesOf(media["schema"])) {
        if (schema["format"].orElse(schema["items"]["format"]) == "binary"
            || schema["contentEncoding"] == "binary" || schema["contentMediaType"])
            files.insert(name);
    }
    const Result<JsonDocument> example = JsonDocument::parse(m_examples.exampleOf(media));
    QList<Field> fields;
    for (const LooseJson &member : example ? LooseJson(example->root()).members() : QList<LooseJson>()) {
        if (files.contains(member.key()) && m_form.body.kind == BodyKind::Multipart) {
            fields.append(fileField(member.key()));
            continue;
        }
        for (const LooseJson &value : member.is(JsonType::Array) ? member.children() : QList{member})
            fields.append({asLiteral(member.key()), plainText(value)});
    }
    return fields;
}

Field ApiOperation::fileField(const QString &name)
{
    m_references.note(u"the part %1 is off until you choose its file"_s.arg(excerpt(name)));
    return {.name = asLiteral(name), .enabled = false, .isFile = true};
}

} // namespace redial
