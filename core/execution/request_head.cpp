#include "core/execution/request_head.h"

#include "core/execution/url_escaping.h"
#include "core/httpfile/parameters.h"
#include "core/run/masking.h"

#include <QRegularExpression>

namespace redial {
namespace {

/// Reads the shorthand with a stand-in for each value, so that a space or colon in one does not split it.
std::optional<AuthSpec> shorthandIn(const Pieces &pieces)
{
    const QChar standIn(0xFDD0);
    QString text;
    for (qsizetype i = 0; i < pieces.size(); ++i)
        text += pieces[i].isValue() ? standIn + QString::number(i) + standIn
                                    : QString(pieces[i].text).remove(standIn);
    std::optional<AuthSpec> auth = authFromShorthand(text);
    // The user's own value may be the whole shorthand.
    if (!auth)
        return firstFromServer(pieces) ? std::nullopt : authFromShorthand(joinedText(pieces));
    for (QString &value : auth->values) {
        QStringList parts = value.split(standIn);
        for (qsizetype i = 1; i < parts.size(); i += 2)
            parts[i] = pieces[parts[i].toInt()].text;
        value = parts.join(QString());
    }
    return auth;
}

class HeadReader
{
public:
    using Part = SendProblem::Part;

    explicit HeadReader(Resolver &resolver)
        : m_resolver(resolver), m_request(resolver.request()),
          m_inheritance(resolver.scope().heritage.inheritance)
    {
    }

    RequestHead read()
    {
        m_head.method = m_resolver.text(m_resolver.own(m_request.method, Part::Method, m_request.line));
        const Written url = m_resolver.own(m_request.url, Part::Url, m_request.line);
        Pieces urlPieces = m_resolver.pieces(url);
        readAuth();
        readHeaders();
        if (!urlPieces.isEmpty() && joinedText(urlPieces).startsWith(u'/'))
            urlPieces = originFor(url) + urlPieces;
        m_head.url = m_resolver.landed(url, urlPieces, landInUrl);
        noteCredentials();
        noteQueryCredentials();
        return m_head;
    }

private:
    bool hasOwnHeader(QStringView name) const
    {
        return std::ranges::any_of(m_request.headers, [name](const Lined<Field> &header) {
            return sameWord(header.value.name, name);
        });
    }

    void readAuth()
    {
        Written place = m_resolver.directive({}, Part::Auth, u"auth"_s);
        if (m_request.settings.auth) {
            m_head.auth = *m_request.settings.auth;
        } else if (m_inheritance.auth && !hasOwnHeader(u"Authorization")) {
            m_head.auth = m_inheritance.auth->value;
            m_head.isAuthInherited = true;
            place = {{}, Part::Auth, m_inheritance.auth->file};
        }
        for (auto entry = m_head.auth.values.begin(); entry != m_head.auth.values.end(); ++entry) {
            place.text = *entry;
            const Pieces value = m_resolver.pieces(place);
            *entry = joinedText(value);
            if (firstFromServer(value)
                && credentialsOf({m_head.auth.kind, {{entry.key(), *entry}}}).contains(*entry))
                m_resolver.variables().noteCredential(value);
        }
        if (m_head.auth.kind != AuthKind::None)
            checkAuth(place);
    }

    void checkAuth(const Written &place)
    {
        m_head.auth.values.removeIf(
            [](const QMap<QString, QString>::iterator &entry) { return entry->isEmpty(); });
        for (const QString &credential : credentialsOf(m_head.auth)) {
            if (!m_resolver.isListing() || !isOnlyReferences(credential))
                m_resolver.secrets().add(credential);
        }
        // A stand-in is no URL.
        const bool isJudged = m_resolver.variables().purpose() != Variables::Purpose::Export;
        if (const std::optional<Diagnostic> lack = isJudged ? whyUnusable(m_head.auth) : std::nullopt)
            m_resolver.fail(place, {lack->message});
    }

    void readHeaders()
    {
        for (const Inherited<Field> &header : m_inheritance.headers) {
            const bool isReplacedByAuth =
                m_request.settings.auth && sameWord(header.value.name, u"Authorization");
            if (!isReplacedByAuth && !hasOwnHeader(header.value.name))
                readHeader(header.value, {{}, Part::Headers, header.file});
        }
        for (const Lined<Field> &header : m_request.headers)
            readHeader(header.value, m_resolver.own({}, Part::Headers, header.line));
    }

    void readHeader(const Field &header, Written place)
    {
        place.text = header.name;
        const QString name = m_resolver.text(place);
        place.text = header.value;
        const Pieces value = m_resolver.pieces(place);
        RequestHead::Line &line =
            m_head.headers.emplace_back(RequestHead::Line{{name, joinedText(value).trimmed()}});

        if (name.isEmpty() || firstNonToken(name) >= 0)
            m_resolver.fail(place,
                            {u"%1 does not give a header's name; use letters, digits and hyphens"_s.arg(
                                excerpt(header.name))});
        if (firstControl(line.field.value) >= 0)
            m_resolver.fail(place, {u"The value of the header %1 has a line break or control character"_s.arg(
                                       excerpt(header.name))});
        if (isCredentialHeader(name.toLatin1()))
            m_resolver.variables().noteCredential(value);
        if (sameWord(name, u"Host"))
            m_host = {m_head.headers.size() - 1, value};
        if (sameWord(name, u"Authorization"))
            readShorthand(line, value, place);
    }

    void readShorthand(RequestHead::Line &line, const Pieces &value, const Written &place)
    {
        const std::optional<AuthSpec> auth = shorthandIn(value);
        if (!auth)
            return;
        if (m_head.auth.kind != AuthKind::None)
            m_resolver.fail(
                place, {"This Authorization header sets the auth, and so does another line; remove one"});
        line.isSent = false;
        m_head.auth = *auth;
        m_head.isAuthInherited = place.line == 0;
        checkAuth(place);
    }

    Pieces originFor(const Written &url)
    {
        Pieces origin;
        if (m_host) {
            m_head.headers[m_host->first].isSent = false;
            origin = m_host->second;
        } else if (const Result<Variables::Value, Refusal> host = m_resolver.variables().valueOf(u"host"_s)) {
            origin = host->pieces;
        } else {
            m_resolver.fail(url, {u"The URL is only a path, with no Host header to go with it, and %1"_s.arg(
                                      host.error().message),
                                  host.error().need});
        }
        if (origin.isEmpty())
            return origin;
        if (origin.last().text.endsWith(u'/'))
            origin.last().text.chop(1);
        const QString host = joinedText(origin);
        if (host.contains(u"://") || host.startsWith(u"{{"))
            return origin;
        // As other clients have it.
        const bool isSecure = host.endsWith(u":443") || host.endsWith(u":8443");
        m_head.hasGuessedScheme = !isSecure && !host.endsWith(u":80");
        return Pieces{{isSecure ? u"https://"_s : u"http://"_s}} + origin;
    }

    void noteCredentials()
    {
        Headers credentials;
        for (const RequestHead::Line &line : std::as_const(m_head.headers)) {
            const bool isUnknown = m_resolver.isListing() && findReference(line.field.value);
            if (line.isSent && !isUnknown && isCredentialHeader(line.field.name.toLatin1()))
                credentials.append(line.field.name.toLatin1(), line.field.value.toUtf8());
        }
        m_resolver.secrets().add(secretsIn(credentials));

        static const QRegularExpression password(uR"(^[^/?#]*//[^/?#:]*:([^/?#]+)@)"_s);
        const QString written =
            m_head.url.contains(u'@') ? password.match(m_head.url).captured(1) : QString();
        if (!written.isEmpty() && !isOnlyReferences(written))
            m_resolver.secrets().add(QUrl::fromPercentEncoding(written.toUtf8()));
    }

    void noteQueryCredentials()
    {
        // In code they become variables, and a stand-in must not be masked.
        if (!m_head.url.contains(u'?') || m_resolver.variables().purpose() == Variables::Purpose::Export)
            return;
        for (const Field &parameter : parametersOf(m_head.url, {})) {
            const bool isUnknown = m_resolver.isListing() && findReference(parameter.value);
            if (!isUnknown && isCredentialField(parameter.name, parameter.value))
                m_resolver.secrets().add(parameter.value);
        }
    }

    Resolver &m_resolver;
    const FileRequest &m_request;
    const Inheritance &m_inheritance;
    RequestHead m_head;
    /// Its place among the headers, and its value.
    std::optional<std::pair<qsizetype, Pieces>> m_host;
};

} // namespace

RequestHead RequestHead::resolve(Resolver &resolver)
{
    return HeadReader(resolver).read();
}

QList<Field> RequestHead::sentHeaders() const
{
    QList<Field> fields;
    for (const Line &line : headers) {
        if (line.isSent)
            fields.append(line.field);
    }
    return fields;
}

QString RequestHead::contentType() const
{
    const auto found = std::ranges::find_if(
        headers, [](const Line &line) { return sameWord(line.field.name, u"Content-Type"); });
    return found == headers.end() ? QString() : found->field.value;
}

bool isOnlyReferences(const QString &value)
{
    static const QRegularExpression references(uR"(\A([A-Za-z]+ )?([ :;]*(\w+=)?\{\{[^{}]+\}\})++\z)"_s);
    return value.contains(u"{{") && references.match(value).hasMatch();
}

} // namespace redial
