#include "core/exporters/code_export.h"

#include "core/exporters/dialect.h"

namespace redial {
namespace {

constexpr Dialect JavaScript{
    .comment = u"//",
    .declaration = u"const %1 = %2;",
    .environment = u"env(\"%1\")",
    .percentEscaped = u"encodeURIComponent(%1)",
    .jsonEscaped = u"JSON.stringify(%1).slice(1, -1)",
    .xmlEscaped = u"%1.replace(/[<>&\"']/g, (c) => `&#${c.charCodeAt(0)};`)",
    .uuid = u"crypto.randomUUID()",
    .timestamp = u"String(Math.floor(Date.now() / 1000))",
    .bytes = u"%1",
    .fileBytes = u"await openAsBlob(%1)",
    .header = u"%1: %2,",
    .wideHeader = u"String.fromCharCode(...new TextEncoder().encode(%1))",
    .least = u"Math.min(%1, %2)",
    .most = u"Math.max(%1, %2)",
    .power = u"%1 ** %2",
    .uniform = u"between(%1, %2)",
    .choice = u"%1 ? %2 : %3",
    .pickedByRetry = u"[%1][Math.min(retry, %2)]",
    .statusAmong = u"[%1].includes(status)",
    .statusWithin = u"(status >= %1 && status <= %2)",
};

constexpr Dialect CSharp{
    .comment = u"//",
    .declaration = u"var %1 = %2;",
    .environment = u"Env(\"%1\")",
    .percentEscaped = u"Uri.EscapeDataString(%1)",
    .jsonEscaped = u"System.Text.Json.JsonEncodedText.Encode(%1).ToString()",
    .xmlEscaped = u"System.Security.SecurityElement.Escape(%1)",
    .uuid = u"Guid.NewGuid().ToString()",
    .timestamp = u"DateTimeOffset.UtcNow.ToUnixTimeSeconds().ToString()",
    .bytes = u".. Encoding.UTF8.GetBytes(%1)",
    .fileBytes = u".. File.ReadAllBytes(%1)",
    .header = u"[%1] = %2,",
    .least = u"Math.Min(%1, %2)",
    .most = u"Math.Max(%1, %2)",
    .power = u"Math.Pow(%1, %2)",
    .uniform = u"Between(%1, %2)",
    .choice = u"%1 ? %2 : %3",
    .pickedByRetry = u"new double[] { %1 }[Math.Min(retry, %2)]",
    .statusAmong = u"new[] { %1 }.Contains(status)",
    .statusWithin = u"status is >= %1 and <= %2",
};

/// What these three leave to the platform's own settings.
QStringList connectionGaps(const CodeRequest &request, CodeTarget target)
{
    QStringList gaps;
    if (request.auth == AuthKind::AwsV4 || (request.auth == AuthKind::Digest && target != CodeTarget::CSharp))
        gaps.append(request.auth == AuthKind::AwsV4 ? u"the AWS signature"_s : u"Digest auth"_s);
    if (!request.authoritiesPath.isEmpty() || !request.certificatePath.isEmpty())
        gaps.append(u"certificates"_s);
    if (!request.proxy.isEmpty() && target != CodeTarget::CSharp)
        gaps.append(u"the proxy"_s);
    if (!request.verifiesTls && target == CodeTarget::JavaScript)
        gaps.append(u"not verifying the server's certificate"_s);
    return gaps;
}

/// fetch and k6 decide alike.
CodeTemplate withWaits(CodeTemplate code, const RetryRules &rules)
{
    const Policy &policy = rules.policy;
    QString allowed =
        policy.timeAllowedAt({}) < Forever ? secondsText(policy.timeAllowedAt({})) : u"Infinity"_s;
    if (policy.deadline && rules.retries())
        allowed = u"Math.min(%1, %2 - elapsed())"_s.arg(allowed, secondsText(*policy.deadline));
    code.set("allowed", allowed);
    code.set("waits", code.filled(u"waits.js").trimmed());
    return code;
}

QString javaScriptCode(CodeRequest request)
{
    QStringList gaps = connectionGaps(request, CodeTarget::JavaScript);
    if (std::ranges::any_of(request.headers,
                            [](const CodeRequest::Header &header) { return sameWord(header.name, u"Host"); }))
        gaps.append(u"the Host header, which fetch sets itself"_s);
    if (!request.body.isEmpty() && request.method == u"GET") {
        gaps.append(u"the body, which fetch cannot send with a GET"_s);
        request.body.clear();
    }
    return withWaits(JavaScript.templateFor(request, gaps), request.rules).filled(u"fetch");
}

QString k6Code(const CodeRequest &request)
{
    Dialect dialect = JavaScript;
    dialect.bytes = u"encoding.b64decode(encoding.b64encode(%1))";
    dialect.fileBytes = u"files[%1]";
    dialect.wideHeader = u"%1";
    CodeTemplate code =
        withWaits(dialect.templateFor(request, connectionGaps(request, CodeTarget::K6)), request.rules);
    QStringList files;
    for (const CodePart &part : request.body) {
        if (part.kind == CodePart::Kind::File)
            files.append(u"%1: open(%1, \"b\"),"_s.arg(codeLiteral(part.text)));
    }
    code.set("files", files.join(u'\n'));
    code.flag("encodes", request.hasFiles() || request.auth == AuthKind::Basic);
    return code.filled(u"k6");
}

} // namespace

QString codeFor(const CodeRequest &request, CodeTarget target)
{
    switch (target) {
    case CodeTarget::Curl: return curlCode(request);
    case CodeTarget::Python: return pythonCode(request);
    case CodeTarget::JavaScript: return javaScriptCode(request);
    case CodeTarget::CSharp:
        return CSharp.templateFor(request, connectionGaps(request, target)).filled(u"polly");
    case CodeTarget::K6: break;
    }
    return k6Code(request);
}

} // namespace redial
