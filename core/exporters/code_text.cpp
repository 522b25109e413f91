#include "core/exporters/code_text.h"

#include "core/base/text.h"

#include <QUuid>

namespace redial {
namespace {

/// `apiKey` gives `API_KEY`.
QString environmentName(const QString &variable)
{
    static const QRegularExpression hump(u"(?<=[a-z0-9])(?=[A-Z])|[^A-Za-z0-9]+"_s);
    static const QRegularExpression ofShell(
        u"^(\\d.*|HOME|HOST|HOSTNAME|IFS|LANG|NAME|PATH|PWD|RANDOM|SHELL|TERM|UID|USER|USERNAME|)$"_s);
    const QString name = variable.left(100).split(hump, Qt::SkipEmptyParts).join(u'_').toUpper();
    return name.contains(ofShell) ? u"API_"_s + name : name;
}

} // namespace

RuntimeValues::RuntimeValues()
    : m_tag(u'x' + QUuid::createUuid().toString(QUuid::Id128)),
      m_marks(m_tag + uR"re((\d+)(?:(")|(%22|%2522)|(\\+")|(&quot;)))re"_s + m_tag)
{
}

QString RuntimeValues::mark(const CodePart &part)
{
    m_parts.append(part);
    return m_tag + QString::number(m_parts.size() - 1) + u'"' + m_tag;
}

QString RuntimeValues::freeName(const QString &wanted)
{
    QString name = wanted;
    for (qsizetype number = 2; m_names.contains(name); ++number)
        name = u"%1_%2"_s.arg(wanted, QString::number(number));
    m_names.insert(name);
    return name;
}

QString RuntimeValues::markFor(const QString &variable)
{
    static const QRegularExpression outside(uR"(^\$(?:processEnv |dotenv |env\.) *([A-Za-z_]\w*)$)"_s);
    if (variable == u"$guid" || variable == u"$uuid" || variable == u"$random.uuid")
        return markForGenerated(GeneratedValue::Kind::Uuid, u"id"_s);
    if (variable == u"$timestamp")
        return markForGenerated(GeneratedValue::Kind::Timestamp, u"timestamp"_s);
    QString &name = m_nameOfVariable[variable];
    if (name.isEmpty()) {
        name = variable == u"lab" ? u"REDIAL_LAB_URL"_s : outside.match(variable).captured(1);
        if (name.isEmpty())
            name = freeName(environmentName(variable));
        m_names.insert(name);
    }
    return mark({CodePart::Kind::Environment, name});
}

std::optional<QString> RuntimeValues::markForSecret(const QString &name, const QString &value)
{
    if (value.contains(m_tag))
        return std::nullopt;
    if (!m_nameOfSecret.contains(value))
        m_nameOfSecret.insert(value, freeName(environmentName(name)));
    return mark({CodePart::Kind::Environment, m_nameOfSecret[value]});
}

QString RuntimeValues::markForGenerated(GeneratedValue::Kind kind, const QString &name)
{
    m_generated.append({kind, freeName(u"request_"_s + name)});
    return mark({CodePart::Kind::Generated, m_generated.last().name});
}

CodeText RuntimeValues::split(const QString &text, const Secrets &secrets)
{
    CodeText parts;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch &match : m_marks.globalMatch(text)) {
        appendText(parts, text.sliced(copied, match.capturedStart() - copied), secrets);
        CodePart part = m_parts.value(match.captured(1).toLongLong());
        part.escape = static_cast<CodePart::Escape>(match.lastCapturedIndex() - 2);
        append(parts, part);
        copied = match.capturedEnd();
    }
    appendText(parts, text.sliced(copied), secrets);
    return parts;
}

void RuntimeValues::appendText(CodeText &parts, const QString &text, const Secrets &secrets)
{
    const QByteArray bytes = text.toUtf8();
    qsizetype copied = 0;
    const auto between = [&bytes](qsizetype begin, qsizetype end) {
        return QString::fromUtf8(bytes.sliced(begin, end - begin));
    };
    for (const Secrets::Span &span : secrets.spansIn(bytes)) {
        append(parts, {.text = between(copied, span.begin)});
        markForSecret(u"secret"_s, between(span.begin, span.end));
        append(parts, m_parts.last());
        copied = span.end;
    }
    append(parts, {.text = between(copied, bytes.size())});
}

void RuntimeValues::append(CodeText &parts, const CodePart &part)
{
    if (part.text.isEmpty())
        return;
    parts.append(part);
    if (part.kind == CodePart::Kind::Environment && !m_met.contains(part.text))
        m_used.append(part.text);
    if (part.kind != CodePart::Kind::Text)
        m_met.insert(part.text);
}

QList<GeneratedValue> RuntimeValues::generated() const
{
    QList<GeneratedValue> met = m_generated;
    met.removeIf([this](const GeneratedValue &value) { return !m_met.contains(value.name); });
    return met;
}

QString RuntimeValues::withNames(QString text) const
{
    // A message may have cut a mark short.
    return text.replace(QRegularExpression(m_tag.left(9) + uR"re([0-9a-fx"]*)re"_s), u"{{…}}"_s);
}

} // namespace redial
