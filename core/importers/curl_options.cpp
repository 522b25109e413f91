#include "core/importers/curl_options.h"

#include "core/base/text.h"
#include "core/importers/shell_words.h"

#include <QMap>

namespace redial {
namespace {

// An entry is `[letter:]name[=]`, with the sign if it takes a value.

constexpr std::string_view DisplayOptions =
    "compressed create-dirs create-file-mode= q:disable D:dump-header= fail-early false-start http1.1 http2 "
    "i:include show-headers 4:ipv4 6:ipv6 keepalive keepalive-time= alpn npn N:buffer clobber progress-meter "
    "sessionid "
    "output-dir= Z:parallel parallel-immediate parallel-max= #:progress-bar J:remote-header-name "
    "R:remote-time "
    "remove-on-error S:show-error s:silent stderr= styled-output suppress-connect-headers tcp-fastopen "
    "tcp-nodelay trace= trace-ascii= trace-config= trace-ids trace-time v:verbose w:write-out= xattr "
    "libcurl= "
    "proxy-basic p:proxytunnel socks5-basic cert-type= key-type= ssl-no-revoke out-null";

constexpr std::string_view RequestOptions =
    "abstract-unix-socket= alt-svc= anyauth a:append aws-sigv4= basic ca-native cacert= capath= E:cert= "
    "cert-status ciphers= K:config= connect-timeout= connect-to= C:continue-at= b:cookie= c:cookie-jar= crlf "
    "crlfile= curves= d:data= data-ascii= data-binary= data-raw= data-urlencode= delegation= digest "
    "disallow-username-in-url dns-interface= dns-ipv4-addr= dns-ipv6-addr= dns-servers= doh-cert-status "
    "doh-insecure doh-url= ech= engine= etag-compare= etag-save= expect100-timeout= f:fail fail-with-body "
    "follow "
    "F:form= form-escape form-string= P:ftp-port= G:get g:globoff happy-eyeballs-timeout-ms= "
    "haproxy-clientip= "
    "haproxy-protocol I:head H:header= h:help hsts= http0.9 0:http1.0 http2-prior-knowledge http3 http3-only "
    "ignore-content-length k:insecure interface= ip-tos= json= j:junk-session-cookies krb= limit-rate= "
    "l:list-only local-port= L:location location-trusted login-options= mail-from= mail-rcpt= M:manual "
    "max-filesize= max-redirs= m:max-time= negotiate n:netrc netrc-file= netrc-optional ::next noproxy= ntlm "
    "ntlm-wb oauth2-bearer= o:output= pass= path-as-is pinnedpubkey= post301 post302 post303 preproxy= "
    "proto= "
    "proto-default= proto-redir= x:proxy= proxy-anyauth proxy-cacert= proxy-capath= proxy-cert= "
    "proxy-cert-type= proxy-ciphers= proxy-crlfile= proxy-digest proxy-header= proxy-insecure proxy-key= "
    "proxy-key-type= proxy-negotiate proxy-ntlm proxy-pass= proxy-pinnedpubkey= proxy-service-name= "
    "U:proxy-user= proxy1.0= pubkey= Q:quote= r:range= rate= raw e:referer= O:remote-name remote-name-all "
    "X:request= request-target= resolve= retry= retry-all-errors retry-connrefused retry-delay= "
    "retry-max-time= "
    "service-name= socks4= socks4a= socks5= socks5-hostname= Y:speed-limit= y:speed-time= ssl ssl-reqd "
    "2:sslv2 "
    "3:sslv3 t:telnet-option= z:time-cond= tls-max= tls13-ciphers= tlsauthtype= tlspassword= tlsuser= "
    "1:tlsv1 "
    "tlsv1.0 tlsv1.1 tlsv1.2 tlsv1.3 tr-encoding unix-socket= T:upload-file= url= url-query= B:use-ascii "
    "u:user= A:user-agent= variable= V:version";

struct KnownOption {
    QByteArray name;
    char letter = 0;
    bool takesValue = false;
    bool isForDisplay = false;
};
using KnownOptions = QMap<QByteArray, KnownOption>;

const KnownOptions &knownOptions()
{
    static const KnownOptions all = [] {
        KnownOptions options;
        for (const std::string_view table : {DisplayOptions, RequestOptions}) {
            for (QByteArray entry : QByteArrayView(table).toByteArray().split(' ')) {
                const char letter = entry[1] == ':' ? entry[0] : '\0';
                const bool takesValue = entry.endsWith('=');
                entry = entry.sliced(letter ? 2 : 0).chopped(takesValue ? 1 : 0);
                options.insert(entry, {entry, letter, takesValue, table == DisplayOptions});
            }
        }
        return options;
    }();
    return all;
}

/// Null unless it is a name, or the start of just one.
const KnownOption *longOption(const QByteArray &name)
{
    const KnownOptions &all = knownOptions();
    const auto found = all.lowerBound(name);
    if (found == all.end() || !found.key().startsWith(name))
        return nullptr;
    const auto next = std::next(found);
    return found.key() == name || next == all.end() || !next.key().startsWith(name) ? &*found : nullptr;
}

class ArgumentReader
{
public:
    explicit ArgumentReader(const QByteArrayList &words) : m_words(words) {}

    CurlArguments read()
    {
        for (bool hasOptions = true; m_next < m_words.size();) {
            const QByteArray &word = m_words[m_next++];
            if (!hasOptions || !word.startsWith('-') || word == "-")
                m_read.options.append({"url", word});
            else if (word == "--")
                hasOptions = false;
            else if (word.startsWith("--"))
                readLong(word.sliced(2));
            else
                readLetters(word.sliced(1));
        }
        return m_read;
    }

private:
    void readLong(const QByteArray &word)
    {
        const qsizetype sign = word.indexOf('=');
        const QByteArray name = sign < 0 ? word : word.first(sign);
        const bool isNegated = name.startsWith("no-");
        const KnownOption *option = longOption(name.sliced(isNegated ? 3 : 0));
        if (!option)
            return skipUnknown("--" + name, sign < 0);
        add(*option, sign < 0 ? std::nullopt : std::optional(word.sliced(sign + 1)), isNegated);
    }

    void readLetters(const QByteArray &letters)
    {
        const KnownOptions &all = knownOptions();
        for (qsizetype at = 0; at < letters.size(); ++at) {
            const auto option = std::ranges::find(all, letters[at], &KnownOption::letter);
            if (option == all.end() || letters[at] == '\0')
                return skipUnknown('-' + letters.mid(at, 1), false);
            const QByteArray rest = letters.sliced(at + 1);
            add(*option, option->takesValue && !rest.isEmpty() ? std::optional(rest) : std::nullopt,
                letters[at] == 'N');
            if (option->takesValue)
                return;
        }
    }

    void add(const KnownOption &option, std::optional<QByteArray> value, bool isNegated)
    {
        if (option.takesValue && !value) {
            if (m_next == m_words.size())
                return m_read.problems.append(
                    u"--%1 has no value, and was left out"_s.arg(QLatin1StringView(option.name)));
            value = m_words[m_next++];
        }
        if (!option.isForDisplay)
            m_read.options.append({option.name, value.value_or(QByteArray()), isNegated});
    }

    /// There is no telling whether it takes a value, so the next word goes with it unless that could be a
    /// URL.
    void skipUnknown(const QByteArray &name, bool mayHaveValue)
    {
        const QByteArray next = m_words.value(m_next, "-");
        const bool isUrl = next.contains("://") || next.startsWith("localhost") || next.startsWith("127.")
                           || next.startsWith(VariableOpens);
        const bool hasOtherUrl =
            std::ranges::contains(m_read.options, "url", &CurlOption::name) || m_next + 1 < m_words.size();
        const bool takesNext = mayHaveValue && !next.startsWith('-') && !isUrl && hasOtherUrl;
        m_next += takesNext ? 1 : 0;
        m_read.problems.append(u"%1 is unknown to curl or ambiguous, and was left out%2"_s.arg(
            excerpt(QString::fromUtf8(name), 40), takesNext ? u" with the word after it" : u""));
    }

    const QByteArrayList &m_words;
    qsizetype m_next = 0;
    CurlArguments m_read;
};

} // namespace

CurlArguments readCurlArguments(const QByteArrayList &words)
{
    return ArgumentReader(words).read();
}

} // namespace redial
