#include "core/importers/collection.h"

#include "core/execution/template_text.h"
#include "core/http/body_encoding.h"
#include "core/httpfile/form_layout.h"
#include "core/httpfile/parameters.h"

namespace redial {
namespace {

/// Empty unless its rows are sent as this very text.
std::optional<QList<Field>> exactFormFields(const QByteArray &text)
{
    QList<Field> fields;
    for (const QString &pair : splitPairs(QString::fromUtf8(text)))
        fields.append(decodePair(pair));
    return !text.isEmpty() && encodePairs(fields).join(u'&').toUtf8() == text ? std::optional(fields)
                                                                              : std::nullopt;
}

} // namespace

qsizetype Collection::requestCount() const
{
    qsizetype count = 0;
    for (const ImportedFile &file : files)
        count += file.requests.size();
    return count;
}

Environment &Collection::environment(const QString &name)
{
    const auto found = std::ranges::find(environments, name, &Environment::name);
    return found == environments.end() ? environments.emplace_back(Environment{name}) : *found;
}

QString asLiteral(const QString &text)
{
    QString literal;
    qsizetype copied = 0;
    while (const std::optional<Reference> reference = findReference(text, copied)) {
        const QStringView written =
            QStringView(text).sliced(reference->start, reference->end - reference->start);
        literal += QStringView(text).sliced(copied, reference->start - copied);
        literal +=
            reference->isEscaped ? written.toString() : uR"(\{\{%1\}\})"_s.arg(written.sliced(2).chopped(2));
        copied = reference->end;
    }
    return copied == 0 ? text : literal + text.sliced(copied);
}

QString variableName(const QString &name)
{
    QString safe = name.left(100);
    for (QChar &c : safe) {
        if (!c.isLetterOrNumber() && c != u'-')
            c = u'_';
    }
    return safe.isEmpty() || safe.startsWith(u'-') ? u"value"_s + safe : safe;
}

void setTextBody(RequestForm &form, const QByteArray &text, const QString &contentType)
{
    const QString type = headerIn(form, ContentTypeName).value_or(contentType);
    if (const std::optional<QList<Field>> fields = isFormType(type) ? exactFormFields(text) : std::nullopt)
        form.body = {.kind = BodyKind::Form, .fields = *fields};
    else
        form.body = {type.contains(u"json", Qt::CaseInsensitive) ? BodyKind::Json : BodyKind::Text, text};

    if (type.toUtf8() == usualContentType(form.body))
        removeHeaders(form, ContentTypeName);
    else if (!type.isEmpty() && !headerIn(form, ContentTypeName))
        form.headers.append({u"Content-Type"_s, type});
}

std::optional<QString> headerIn(const RequestForm &form, QStringView name)
{
    const QList<qsizetype> rows = rowsNamed(form.headers, name);
    return rows.isEmpty() ? std::nullopt : std::optional(form.headers[rows.first()].value);
}

void removeHeaders(RequestForm &form, QStringView name)
{
    for (QList<qsizetype> rows = rowsNamed(form.headers, name); !rows.isEmpty();)
        form.headers.removeAt(rows.takeLast());
}

} // namespace redial
