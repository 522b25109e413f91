#include "core/http/auth_spec.h"

#include "core/http/auth_keys.h"

#include <QRegularExpression>

namespace redial {
namespace {

/// Reads a line of auth settings. White space inside `{{ }}` does not end a word.
class AuthScanner
{
public:
    explicit AuthScanner(QStringView line) : m_line(line) {}

    /// Skips white space.
    bool hasMore()
    {
        while (m_at < m_line.size() && m_line[m_at].isSpace())
            ++m_at;
        return m_at < m_line.size();
    }

    bool take(QChar c)
    {
        const bool found = m_line.sliced(m_at).startsWith(c);
        m_at += found ? 1 : 0;
        return found;
    }

    Word word(QChar stop = u' ')
    {
        const qsizetype start = m_at;
        while (m_at < m_line.size() && !m_line[m_at].isSpace() && m_line[m_at] != stop)
            m_at += std::max(variableLength(), static_cast<qsizetype>(1));
        return {m_line.sliced(start, m_at - start), start};
    }

    QString rest() { return hasMore() ? m_line.sliced(m_at).trimmed().toString() : QString(); }

    /// Empty if a quote is not closed.
    std::optional<QString> value()
    {
        if (!take(u'"'))
            return word().text.toString();
        QString text;
        while (m_at < m_line.size()) {
            if (take(u'"'))
                return text;
            text += take(u'\\') ? escaped() : m_line[m_at++];
        }
        return std::nullopt;
    }

private:
    qsizetype variableLength() const
    {
        const QStringView text = m_line.sliced(m_at);
        if (!text.startsWith(u"{{"))
            return 0;
        const auto *const brace =
            std::find_if(text.begin() + 2, text.end(), [](QChar c) { return c == u'{' || c == u'}'; });
        return QStringView(brace, text.end()).startsWith(u"}}") ? brace - text.begin() + 2 : 0;
    }

    /// A backslash that starts no escape stands for itself.
    QChar escaped()
    {
        if (take(u'"'))
            return u'"';
        bool isHex = m_line.size() - m_at > 4 && m_line[m_at] == u'u';
        const ushort code = isHex ? m_line.sliced(m_at + 1, 4).toUShort(&isHex, 16) : 0;
        if (isHex) {
            m_at += 5;
            return {code};
        }
        take(u'\\');
        return u'\\';
    }

    QStringView m_line;
    qsizetype m_at = 0;
};

QString authValueText(const QString &value)
{
    static const QRegularExpression variable(u"\\{\\{[^{}]*\\}\\}"_s);
    const auto isHidden = [](QChar c) {
        return c != u' ' && (c.isSpace() || c.category() == QChar::Other_Control);
    };
    const QString literal = QString(value).remove(variable);
    if (std::ranges::none_of(value, isHidden) && !literal.contains(u' ') && !literal.contains(u'{')
        && !literal.contains(u'"'))
        return value;

    QString text;
    for (const QChar c : value) {
        if (c == u'"' || c == u'\\')
            text += u'\\';
        text += isHidden(c) ? u"\\u%1"_s.arg(int{c.unicode()}, 4, 16, QChar(u'0')) : QString(c);
    }
    return u'"' + text + u'"';
}

/// No message quotes the text, since a slip can put a secret anywhere in it.
std::optional<Diagnostic> readAuthSetting(AuthScanner &scanner, AuthSpec &auth)
{
    const QStringList names = namesOf(authKeys(auth.kind));
    const QString kind = nameOf(AuthKindNames, auth.kind);
    const Word name = scanner.word(u'=');
    const QString key = name.text.toString().toLower();
    if (names.isEmpty())
        return name.problem(u"Auth %1 takes no settings; remove them"_s.arg(kind));
    if (!scanner.take(u'=')) {
        return name.problem(
            u"Auth %1 takes key=value settings (%2); put a value with spaces in double quotes"_s.arg(
                kind, names.join(u", ")));
    }
    if (!names.contains(key))
        return name.problem(u"Auth %1 has no such key; %2"_s.arg(kind, suggestion(key, names)));
    if (auth.values.contains(key))
        return name.problem(u"%1 is set twice; remove one"_s.arg(key));
    const std::optional<QString> value = scanner.value();
    if (!value)
        return name.problem(u"The value of %1 has no closing quote"_s.arg(key));
    if (!value->isEmpty())
        auth.values.insert(key, *value);
    return std::nullopt;
}

std::optional<AuthSpec> userAndPassword(AuthKind kind, AuthScanner &scanner)
{
    const QString user = scanner.word(u':').text.toString();
    const bool hasColon = scanner.take(u':');
    const QString password = scanner.rest();
    static const QRegularExpression parameter(
        u"^(username\\*?|realm|nonce|uri|response|algorithm|cnonce|opaque|qop|nc|userhash) *="_s,
        QRegularExpression::CaseInsensitiveOption);
    if ((!hasColon && password.isEmpty()) || parameter.match(user + u' ' + password).hasMatch())
        return std::nullopt;
    return AuthSpec{kind, {{"user", user}, {"password", password}}};
}

std::optional<AuthSpec> awsShorthand(AuthScanner &scanner)
{
    AuthSpec auth{AuthKind::AwsV4, {{"access-key", scanner.word().text.toString()}}};
    // One word is a finished signature of the older kind.
    if (!scanner.hasMore())
        return std::nullopt;
    auth.values.insert("secret-key", scanner.word().text.toString());
    while (scanner.hasMore()) {
        const QString name = scanner.word(u':').text.toString().toLower();
        if (scanner.take(u':') && (name == u"token" || name == u"region" || name == u"service"))
            auth.values.insert(name == u"token" ? u"session-token"_s : name, scanner.word().text.toString());
    }
    return auth;
}

} // namespace

Result<AuthSpec> parseAuth(const QString &text)
{
    AuthScanner scanner(text);
    scanner.hasMore();
    const Word name = scanner.word();
    const std::optional<AuthKind> kind = valueOf(AuthKindNames, name.text);
    if (!kind)
        return std::unexpected(name.problem(
            u"Auth must start with its kind; %1"_s.arg(suggestion(name.text, namesOf(AuthKindNames)))));
    AuthSpec auth{*kind};
    while (scanner.hasMore()) {
        if (const std::optional<Diagnostic> problem = readAuthSetting(scanner, auth))
            return std::unexpected(*problem);
    }
    return auth;
}

QString authText(const AuthSpec &auth)
{
    QString text = nameOf(AuthKindNames, auth.kind);
    for (const AuthKey &key : authKeys(auth.kind)) {
        if (const QString value = auth.values.value(key.name.toString()); !value.isEmpty())
            text += u" %1=%2"_s.arg(key.name, authValueText(value));
    }
    return text;
}

std::optional<AuthSpec> authFromShorthand(const QString &headerValue)
{
    AuthScanner scanner(headerValue);
    scanner.hasMore();
    const AuthKind kind = valueOf(AuthKindNames, scanner.word().text).value_or(AuthKind::None);
    scanner.hasMore();
    std::optional<AuthSpec> auth;
    if (kind == AuthKind::Basic || kind == AuthKind::Digest)
        auth = userAndPassword(kind, scanner);
    else if (kind == AuthKind::AwsV4)
        auth = awsShorthand(scanner);
    if (auth)
        auth->values.removeIf([](const QMap<QString, QString>::iterator &entry) { return entry->isEmpty(); });
    return auth;
}

} // namespace redial
