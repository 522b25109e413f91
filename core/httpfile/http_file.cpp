#include "core/httpfile/http_file.h"

#include "core/httpfile/directives.h"
#include "core/httpfile/file_request_reader.h"
#include "core/httpfile/fragments.h"
#include "core/httpfile/line_syntax.h"
#include "core/httpfile/spelling.h"

namespace redial {
namespace {

bool isWideEncoding(QByteArrayView text)
{
    return text.startsWith("\xFF\xFE") || text.startsWith("\xFE\xFF")
           || text.first(std::min<qsizetype>(text.size(), 4)).contains('\0');
}

std::optional<QString> readFileDirective(HttpFile &file, const Directive &directive, int number)
{
    if (directive.topic == Topic::Import) {
        if (!directive.isOff)
            file.imports.append({readValue(directive.value), number});
    } else if (directive.topic == Topic::Policy) {
        file.defaults.policies.append(directive.pair(u'='));
        if (!directive.value.contains(u'='))
            return u"@policy needs a name and its text, as in @policy patient = fixed attempts=10"_s;
    } else if (directive.topic == Topic::Header) {
        file.defaults.headers.append(directive.pair(u':'));
        if (!directive.value.contains(u':'))
            return u"@default header needs Name: value"_s;
    } else if (directive.isSetting()) {
        return directive.applyTo(file.defaults.settings);
    } else if (!directive.isOff) {
        return u"\"%1\" cannot be a default; %2"_s.arg(
            excerpt(directive.name),
            directive.likelyName().value_or(u"use header, or a setting such as retry, auth or proxy"_s));
    }
    return std::nullopt;
}

QString whyStray(const Outline::Line &line)
{
    if (line.role == Outline::Role::Assertion)
        return u"This assertion belongs to no request, and was skipped"_s;
    if (line.role != Outline::Role::Directive)
        return whySkipped(line);
    const Directive directive = *Directive::read(line.text);
    if (const std::optional<QString> advice = directive.likelyName())
        return u"@%1 is not a directive, and was skipped; %2"_s.arg(excerpt(directive.name), *advice);
    if (directive.isSetting())
        return u"@%1 belongs to no request, and was skipped; for all of them, write @default %1"_s.arg(
            directive.name);
    if (directive.topic == Topic::Unknown || directive.topic == Topic::Harmless || directive.isOff)
        return {};
    return u"@%1 belongs to no request, and was skipped; put it after the request's ###"_s.arg(
        directive.name);
}

/// Bytes that are not UTF-8 stop only what they would be sent with.
void reportBadBytes(HttpFile &file, const Outline::Line &line, int number, FileRequest *owner)
{
    const LineNote note{number, u"This line is not valid UTF-8; save the file as UTF-8"_s};
    switch (line.role) {
    case Outline::Role::Variable:
    case Outline::Role::FileDirective: file.problem = file.problem.value_or(note); return;
    case Outline::Role::Directive:
    case Outline::Role::RequestLine:
    case Outline::Role::UrlPart:
    case Outline::Role::Header:
    case Outline::Role::Body:
    case Outline::Role::Assertion:
        if (owner != nullptr) {
            owner->problem = owner->problem.value_or(note);
            return;
        }
        break;
    default: break;
    }
    (owner != nullptr ? owner->warnings : file.warnings).append(note);
}

void readFileLine(HttpFile &file, const Outline::Line &line, int number, FileRequest *owner)
{
    if (!QByteArrayView(file.text).sliced(line.span.start, line.span.size()).isValidUtf8())
        reportBadBytes(file, line, number, owner);
    if (line.role == Outline::Role::Variable) {
        file.variables.append({*variableOf(line.text), number});
    } else if (line.role == Outline::Role::FileDirective) {
        const std::optional<QString> fault = readFileDirective(file, *Directive::read(line.text), number);
        if (fault && !file.problem)
            file.problem = {number, *fault};
    } else if (owner == nullptr) {
        if (const QString reason = whyStray(line); !reason.isEmpty())
            file.warnings.append({number, reason});
    }
}

} // namespace

QString FileRequest::label() const
{
    if (!name.isEmpty())
        return name;
    return title.isEmpty() ? (method + u' ' + url).trimmed() : title;
}

HttpFile HttpFile::parse(const QByteArray &text)
{
    HttpFile file{.text = text};
    if (isWideEncoding(text)) {
        file.problem = {1, u"The file is UTF-16 or not text at all; save it as UTF-8"_s};
        return file;
    }
    file.outline = std::make_shared<const Outline>(text);
    const Outline &outline = *file.outline;
    file.requests.reserve(std::ssize(outline.blocks));
    int line = 0;
    const auto readUpTo = [&](int end, FileRequest *owner) {
        for (; line < end; ++line)
            readFileLine(file, outline.lines[line], line + 1, owner);
    };
    for (const Outline::Block &block : outline.blocks) {
        readUpTo(block.first, nullptr);
        file.requests.append(readFileRequest(outline, block));
        readUpTo(block.end, &file.requests.last());
    }
    readUpTo(outline.lineCount(), nullptr);
    addFragments(outline, file.requests);
    return file;
}

qsizetype HttpFile::requestOnLine(int line) const
{
    return requestAt(outline ? outline->startOf(std::max(line - 1, 0)) : 0);
}

qsizetype HttpFile::requestAt(qsizetype offset) const
{
    const auto startOf = [](const FileRequest &request) { return request.span.start; };
    const qsizetype next = std::ranges::upper_bound(requests, offset, {}, startOf) - requests.begin();
    if (next == requests.size())
        return next - 1;
    const bool isPreviousNearer =
        next > 0 && offset - requests[next - 1].span.end < requests[next].span.start - offset;
    return isPreviousNearer ? next - 1 : next;
}

} // namespace redial
