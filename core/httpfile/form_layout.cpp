#include "core/httpfile/form_layout.h"

#include "core/http/body_encoding.h"
#include "core/httpfile/assertions.h"
#include "core/httpfile/line_syntax.h"
#include "core/httpfile/parameters.h"
#include "core/httpfile/request_line.h"
#include "core/httpfile/spelling.h"

namespace redial {
namespace {

/// What directives say of other parts of the form.
struct FormHints {
    QList<PlacedField> parameters;
    QStringList typedHeaders;
};

void readFormDirective(FormLayout &layout, FormHints &hints, const Directive &directive, int line)
{
    if (const std::optional<CheckLine> check = directive.check()) {
        layout.form.checks.append(*check);
        layout.checkLines.append(line);
        return;
    }
    if (directive.isSetting()) {
        directive.applyTo(layout.form.settings);
    } else if (directive.topic == Topic::AsTyped) {
        hints.typedHeaders.append(directive.value.toString());
    } else if (directive.topic == Topic::Parameter) {
        // What is sent comes from the URL alone.
        if (const PlacedField row = directive.placedField(); !row.field.enabled || row.field.isBlank())
            hints.parameters.append(row);
    } else if (directive.topic != Topic::Field && directive.topic != Topic::FileField
               && directive.topic != Topic::Body) {
        return;
    }
    layout.directiveLines[directive.topic == Topic::FileField ? Topic::Field : directive.topic].append(line);
}

void liftImpliedHeaders(FormLayout &layout, const FormHints &hints)
{
    RequestForm &form = layout.form;
    const auto onlyRow = [&](QStringView name) {
        const QList<qsizetype> rows = rowsNamed(form.headers, name);
        return rows.size() == 1 && !hints.typedHeaders.contains(name, Qt::CaseInsensitive) ? rows.first()
                                                                                           : -1;
    };

    if (layout.body.mark && layout.body.mark->hasAddedBoundary && form.body.kind == BodyKind::Multipart) {
        QString &type = form.headers[rowsNamed(form.headers, ContentTypeName).first()].value;
        type = type.left(type.lastIndexOf(BoundaryParameter));
    } else if (const qsizetype row = onlyRow(ContentTypeName);
               row >= 0 && isUsualType(form.headers[row].value, form.body)) {
        layout.impliedType = {form.headers.takeAt(row).value.trimmed(), layout.headerLines.takeAt(row)};
    }

    if (const qsizetype row = onlyRow(AuthorizationName); row >= 0 && !form.settings.auth) {
        form.settings.auth = authOfHeader(form.headers[row].value);
        if (form.settings.auth) {
            form.headers.removeAt(row);
            layout.authLine = layout.headerLines.takeAt(row);
        }
    }
}

} // namespace

FormLayout FormLayout::read(const Outline &outline, const Outline::Block &block)
{
    const RequestLine requestLine = RequestLine::read(outline.urlLines(block));
    FormLayout layout{
        .form = {.title = outline.titleOf(block), .method = requestLine.method, .url = requestLine.url},
        .body = WrittenBody::read(outline, block)};
    RequestForm &form = layout.form;
    FormHints hints;
    for (int at = block.first; at < block.end; ++at) {
        const Outline::Line &line = outline.lines[at];
        if (line.role == Outline::Role::Header) {
            form.headers.append(headerOf(line.text));
            layout.headerLines.append(at);
        } else if (line.role == Outline::Role::Assertion) {
            const QStringView assertion = *assertionOf(line.text);
            form.checks.append({.text = translateAssertion(assertion).value_or(assertion.toString())});
            layout.checkLines.append(at);
        } else if (line.role == Outline::Role::Directive) {
            readFormDirective(layout, hints, *Directive::read(line.text), at);
        }
    }
    form.parameters = withPlaced(parametersOf(form.url, {}), hints.parameters);
    form.body = layout.body.spec();
    liftImpliedHeaders(layout, hints);
    return layout;
}

QList<qsizetype> rowsNamed(const QList<Field> &headers, QStringView name)
{
    QList<qsizetype> rows;
    for (qsizetype row = 0; row < headers.size(); ++row) {
        if (headers[row].enabled && sameWord(QStringView(headers[row].name).trimmed(), name))
            rows.append(row);
    }
    return rows;
}

bool isUsualType(const QString &contentType, const BodySpec &body)
{
    const bool hasOnlyBoundary = body.kind == BodyKind::Multipart && contentType.count(u';') == 1;
    const QString type = hasOnlyBoundary ? contentType.section(u';', 0, 0) : contentType;
    return body.kind != BodyKind::None && type.trimmed() == QString::fromLatin1(usualContentType(body));
}

std::optional<AuthSpec> authOfHeader(const QString &value)
{
    QStringView token = QStringView(value).trimmed();
    if (sameWord(takeWord(token), u"Bearer") && !token.isEmpty())
        return AuthSpec{AuthKind::Bearer, {{u"token"_s, token.toString()}}};
    return authFromShorthand(value);
}

std::optional<QString> headerOfAuth(const AuthSpec &auth)
{
    if (auth.kind != AuthKind::Basic && auth.kind != AuthKind::Digest && auth.kind != AuthKind::Bearer)
        return std::nullopt;
    const QString credentials = auth.kind == AuthKind::Bearer
                                    ? auth.values.value(u"token"_s)
                                    : auth.values.value(u"user"_s) + u' ' + auth.values.value(u"password"_s);
    const QString value = capitalized(nameOf(AuthKindNames, auth.kind)) + u' ' + credentials;
    return fitsOnLine(value) && authOfHeader(value) == auth ? std::optional(value) : std::nullopt;
}

} // namespace redial
