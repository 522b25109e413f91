#include "core/httpfile/file_request_reader.h"

#include "core/httpfile/assertions.h"
#include "core/httpfile/line_syntax.h"
#include "core/httpfile/request_line.h"
#include "core/httpfile/spelling.h"
#include "core/httpfile/written_body.h"

#include <QRegularExpression>

namespace redial {
namespace {

constexpr auto OtherProtocols =
    std::to_array<QStringView>({u"WEBSOCKET", u"WS", u"WSS", u"GRPC", u"MQTT", u"AMQP", u"SSE"});

Result<Duration> readTimeout(QStringView value)
{
    const QString text = value.toString().remove(u' ');
    if (parseDecimal(text).value_or(0) > 0) {
        return std::unexpected(
            Diagnostic{u"@timeout %1 is ambiguous: JetBrains reads seconds and httpyac milliseconds; "
                       "write %1 s or %1 ms"_s.arg(excerpt(text))});
    }
    const Result<Duration> timeout = parseDuration(text);
    if (!timeout)
        return std::unexpected(Diagnostic{u"@timeout %1"_s.arg(timeout.error().message)});
    if (*timeout == Duration::zero())
        return std::unexpected(
            Diagnostic{"@timeout must be more than 0; for no limit, put timeout=none in @retry"});
    return timeout;
}

bool isBareQuery(const WrittenBody &body)
{
    static const QRegularExpression operation(
        uR"(^\s*((query|mutation|subscription)(\s+\w+)?\s*([({@]|$)|fragment\s+\w+\s+on\s|gql\s.*<))"_s);
    if (body.lines.isEmpty() || (!body.contentType.isEmpty() && !isJsonType(body.contentType)))
        return false;
    const QString &first = body.lines.first();
    return withoutIndent(first).front().isLetter() && operation.match(first).hasMatch()
           && (body.lines.last().endsWith(u'}') || body.hasIncludes());
}

class FileRequestReader
{
public:
    FileRequestReader(const Outline &outline, const Outline::Block &block)
        : m_outline(outline), m_block(block)
    {
    }

    FileRequest read()
    {
        m_request.span = {m_outline.startOf(m_block.first), m_outline.startOf(m_block.end)};
        m_request.line = m_block.requestLine + 1;
        m_request.title = m_outline.titleOf(m_block).trimmed();
        for (int line = m_block.first; line < m_block.end; ++line) {
            m_number = line + 1;
            readLine(m_outline.lines[line]);
        }
        readBody();
        return std::move(m_request);
    }

private:
    void fail(const QString &message)
    {
        if (!m_request.problem)
            m_request.problem = {m_number, message};
    }

    void warn(const QString &message) { m_request.warnings.append({m_number, message}); }

    void readLine(const Outline::Line &line)
    {
        switch (line.role) {
        case Outline::Role::RequestLine: return readRequestLine();
        case Outline::Role::Header: return readHeader(line.text);
        case Outline::Role::Directive: return readDirective(*Directive::read(line.text));
        case Outline::Role::Assertion: return readAssertion(*assertionOf(line.text));
        case Outline::Role::UnclosedScript: return fail(whySkipped(line));
        default:
            if (const QString reason = whySkipped(line); !reason.isEmpty())
                warn(reason);
        }
    }

    void readRequestLine()
    {
        const RequestLine line = RequestLine::read(m_outline.urlLines(m_block));
        m_request.url = line.url.trimmed();
        m_request.method = line.method;
        if (!line.method.contains(u"{{")) {
            m_request.method = line.method.trimmed().toUpper();
            if (const Result<QByteArray> method = parseMethod(line.method); !method)
                fail(method.error().message);
        }
        if (m_request.method == u"CURL" || (!line.hasMethod && line.url.startsWith(u"curl ")))
            fail(u"This is a curl command; write it as a method and a URL, with its headers below"_s);
        if (std::ranges::contains(OtherProtocols, m_request.method))
            fail(u"%1 is another protocol, and Redial sends only HTTP"_s.arg(m_request.method));
        if (m_request.url.isEmpty())
            fail(u"The request has no URL; write one after its method"_s);
    }

    void readHeader(QStringView line)
    {
        Field header = headerOf(line);
        header.name = header.name.trimmed();
        header.value = header.value.trimmed();
        if (!header.enabled || header.isBlank())
            return;
        if (!line.contains(u':'))
            return fail(
                u"This line is not a header; write Name: value, or put a blank line before the body"_s);
        if (header.name.isEmpty())
            return fail(u"This header has a value but no name; name it or turn it off"_s);
        if (!isHeaderName(header.name))
            return fail(u"This header's name is not valid; use letters, digits and hyphens"_s);
        if (sameWord(header.name, u"X-Request-Type") && sameWord(header.value, u"GraphQL"))
            m_request.isGraphQl = true;
        else
            m_request.headers.append({header, m_number});
    }

    void readAssertion(QStringView assertion)
    {
        // One that has no translation stays as it is, so that it fails as a check and cannot pass unseen.
        const std::optional<QString> check = translateAssertion(assertion);
        if (!check)
            warn(u"Redial has no check like this assertion; rewrite it as an @expect, or remove it"_s);
        m_request.checks.append({{CheckLine::Kind::Expect, check.value_or(assertion.toString())}, m_number});
    }

    void readDirective(const Directive &directive)
    {
        if (directive.isOff)
            return;
        m_request.directiveLines.insert(directive.name.toString(), m_number);
        if (directive.isSetting()) {
            if (const std::optional<QString> fault = directive.applyTo(m_request.settings))
                fail(*fault);
        } else if (const std::optional<CheckLine> check = directive.check()) {
            m_request.checks.append({*check, m_number});
        } else if (const std::optional<QString> advice = directive.likelyName()) {
            warn(u"@%1 is not a directive, and was skipped; %2"_s.arg(excerpt(directive.name), *advice));
        } else {
            readOtherDirective(directive);
        }
    }

    void readOtherDirective(const Directive &directive)
    {
        QStringView rest = directive.value;
        switch (directive.topic) {
        case Topic::Name: m_request.name = readValue(rest); break;
        case Topic::Reference: m_request.references.append(readValue(rest)); break;
        case Topic::Prompt:
            if (const QStringView name = takeWord(rest); !name.isEmpty())
                m_request.prompts.append({name.toString(), rest.toString()});
            else
                fail(u"@prompt needs the name of a variable"_s);
            break;
        case Topic::Timeout:
            if (const Result<Duration> timeout = readTimeout(rest))
                m_request.timeout = *timeout;
            else
                fail(timeout.error().message);
            break;
        case Topic::Disabled:
            m_request.isDisabled = !sameWord(rest, u"false");
            if (m_request.isDisabled && !rest.isEmpty() && !sameWord(rest, u"true"))
                warn(u"Redial runs no scripts, so what follows @disabled is taken to be true"_s);
            break;
        case Topic::Body:
            if (const Result<BodyMark> mark = BodyMark::read(rest); !mark)
                warn(mark.error().message + u", so it was skipped"_s);
            break;
        case Topic::Header: return warn(u"@header was skipped: it belongs among the request's headers"_s);
        case Topic::Unsupported:
            return warn(u"@%1 is another client's, and was skipped"_s.arg(directive.name));
        default: break;
        }
    }

    void readBody()
    {
        const WrittenBody body = WrittenBody::read(m_outline, m_block);
        m_number = m_request.line;
        if (Result<QList<BodyPiece>> pieces = body.pieces())
            m_request.body = std::move(*pieces);
        else
            fail(pieces.error().message);

        const BodyKind marked = body.mark ? body.mark->kind : BodyKind::None;
        m_request.isTextUnderFormType =
            (marked == BodyKind::Text || marked == BodyKind::Json) && isFormType(body.contentType);
        if (m_request.isGraphQl || m_request.method == u"GRAPHQL" || isBareQuery(body)) {
            m_request.isGraphQl = true;
            m_request.method = u"POST"_s;
        }

        // The parts of a batch are requests by design.
        const bool hasParts = isMultipartType(body.contentType);
        for (qsizetype i = body.lines.size() - 1; i >= 0 && !(hasParts && body.lines[i].startsWith(u"--"));
             --i) {
            m_number = body.numbers[i];
            if (isClearlyRequestLine(body.lines[i]))
                warn(
                    u"This looks like a request, but is sent as part of the body above; put ### before it"_s);
        }
        if (m_request.warnings.size() > 1)
            std::ranges::stable_sort(m_request.warnings, {}, &LineNote::line);
    }

    const Outline &m_outline;
    const Outline::Block &m_block;
    FileRequest m_request;
    int m_number = 0;
};

} // namespace

FileRequest readFileRequest(const Outline &outline, const Outline::Block &block)
{
    return FileRequestReader(outline, block).read();
}

QString whySkipped(const Outline::Line &line)
{
    switch (line.role) {
    case Outline::Role::Script: return u"A script was skipped: Redial runs none. Use @expect or @capture"_s;
    case Outline::Role::UnclosedScript: return u"This script has no end; close it with %}"_s;
    case Outline::Role::ResponseFile: return u"A reference to a response file was skipped"_s;
    case Outline::Role::ExampleResponse:
        return isStatusLine(line.text) ? u"An example response was skipped"_s : QString();
    case Outline::Role::Foreign:
        if (line.text.startsWith(u'@'))
            return u"This line was skipped: a variable is @name = value, and a directive starts with # @"_s;
        return u"Another client's \"%1\" statement was skipped"_s.arg(
            line.text.left(line.text.indexOf(u' ')));
    default: return {};
    }
}

} // namespace redial
