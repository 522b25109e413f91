#include "core/execution/listing.h"

#include "core/execution/request_body.h"
#include "core/execution/request_head.h"
#include "core/http/proxy_rules.h"
#include "core/run/masking.h"

#include <QRegularExpression>

namespace redial {
namespace {

void noteConnectionSecrets(Resolver &resolver)
{
    const QString password =
        resolver.text(resolver.setting(&Settings::keyPassword, SendProblem::Part::Options, {}));
    const QString proxy = resolver.text(resolver.setting(&Settings::proxy, SendProblem::Part::Options, {}));
    const std::shared_ptr<const ProxyRules> rules = proxy.isEmpty() ? nullptr : ProxyRules::from(proxy);
    for (const QString &secret : (rules ? rules->secrets() : QStringList()) + QStringList{password}) {
        if (!isOnlyReferences(secret))
            resolver.secrets().add(secret);
    }
}

Secrets secretsInListedBody(QString body)
{
    // A value that is still only references hides nothing, and stays as written.
    static const QRegularExpression unresolved(uR"((?<=["=])(\{\{[^{}]+\}\})++(?=["&\s]|\z))"_s);
    return secretsInBody(body.remove(unresolved).toUtf8());
}

} // namespace

ListedRequest listRequest(Resolver &resolver)
{
    const RequestHead head = RequestHead::resolve(resolver);
    ListedRequest listed{
        .method = head.method, .url = head.url, .body = listBody(resolver, head.contentType())};
    for (const RequestHead::Line &line : head.headers)
        listed.headers.append(line.field);
    noteConnectionSecrets(resolver);
    return listed;
}

ListedRequest maskedListing(ListedRequest request, Secrets secrets)
{
    secrets.add(secretsInListedBody(request.body));
    request.method = secrets.masked(request.method);
    request.url = secrets.masked(request.url);
    request.body = secrets.masked(request.body);
    for (Field &field : request.headers) {
        const Header header{field.name.toLatin1(), field.value.toUtf8()};
        if (isCredentialHeader(header.name) && !isOnlyReferences(field.value))
            field.value = QString::fromUtf8(maskedCredential(header));
        field = {secrets.masked(field.name), secrets.masked(field.value)};
    }
    return request;
}

} // namespace redial
