#include "core/importers/curl_import.h"

#include "core/checks/capture.h"
#include "core/httpfile/parameters.h"
#include "core/importers/curl_body.h"
#include "core/importers/curl_settings.h"

#include <QRegularExpression>

namespace redial {
namespace {

/// The requests of one transfer: the same options, for each of its URLs.
class CurlRequests
{
public:
    explicit CurlRequests(CurlTransfer &transfer)
        : m_transfer(transfer), m_query(curlQuery(transfer)), m_uploads(transfer.all({"upload-file"}))
    {
        m_form.settings = curlSettings(transfer);
        readHeaders();
        readCookies();
        readBody();
        if (transfer.flag("head"))
            m_form.method = u"HEAD"_s;
        m_method = wordText(transfer.value("request").value_or(""));
        if (m_method != m_method.toUpper() && !m_method.contains(u"{{"))
            transfer.note(u"the method is sent in upper case"_s);
        m_expandsGlobs = !transfer.flag("globoff");
        if (headerIn(m_form, u"Authorization"))
            m_form.settings.auth.reset();
    }

    void addTo(ImportedFile &file)
    {
        QList<CurlOption> urls = m_transfer.all({"url"});
        if (urls.isEmpty()) {
            m_transfer.note(u"the command has no URL; give it as the variable url"_s);
            urls.append({"url", shellVariable("url")});
        }
        for (qsizetype index = 0; index < urls.size(); ++index) {
            RequestForm form = m_form;
            form.url = urlOf(urls[index].value);
            if (index < m_uploads.size())
                upload(form, m_uploads[index].value);
            if (!m_method.isEmpty())
                form.method = m_method.contains(u"{{") ? m_method : m_method.toUpper();
            form.parameters = parametersOf(form.url, {});
            file.requests.append({form});
        }
    }

private:
    void readHeaders()
    {
        for (const CurlOption &option : m_transfer.all({"header"})) {
            const qsizetype colon = option.value.indexOf(':');
            const QByteArray name =
                (colon < 0 ? option.value.chopped(option.value.isEmpty() ? 0 : 1) : option.value.first(colon))
                    .trimmed();
            const QByteArray value = colon < 0 ? QByteArray() : option.value.sliced(colon + 1).trimmed();
            const bool isHeader = !name.isEmpty() && (colon >= 0 || option.value.endsWith(';'));
            if (!isHeader || (firstNonToken(QString::fromUtf8(name)) >= 0 && !name.contains(VariableOpens)))
                m_transfer.note(u"a --header that is not Name: value was left out"_s);
            else if (colon >= 0 && value.isEmpty())
                removeHeader(name);
            else
                m_form.headers.append(
                    {wordText(name),
                     wordText(value, isCredentialHeader(name) ? Braces::AreVariables : Braces::AreText)});
        }
        if (hasWholeLogin(m_transfer))
            addHeader(u"Authorization"_s, "Basic " + *m_transfer.value("user"));
        addHeader(u"User-Agent"_s, m_transfer.value("user-agent").value_or(""));
        addHeader(u"Referer"_s, m_transfer.value("referer").value_or("").replace(";auto", ""));
        if (const std::optional<QByteArray> range = m_transfer.value("range"))
            addHeader(u"Range"_s, "bytes=" + *range + (range->contains('-') ? "" : "-"));
    }

    /// An empty value takes away a header that curl would add.
    void removeHeader(const QByteArray &name)
    {
        if (QByteArrayList{"accept", "user-agent", "host", "content-type"}.contains(name.toLower()))
            m_transfer.note(u"%1 is sent, though the command removes it"_s.arg(QLatin1StringView(name)));
    }

    void addHeader(const QString &name, const QByteArray &value)
    {
        if (!value.isEmpty() && !headerIn(m_form, name))
            m_form.headers.append({name, wordText(value)});
    }

    void readCookies()
    {
        QByteArrayList pairs;
        for (const CurlOption &option : m_transfer.all({"cookie"})) {
            if (option.value.contains('=') || option.value.startsWith(VariableOpens))
                pairs.append(option.value);
            else if (!option.value.isEmpty())
                m_transfer.note(u"the cookies in %1 were not read"_s.arg(excerpt(wordText(option.value))));
        }
        addHeader(u"Cookie"_s, pairs.join("; "));
    }

    void readBody()
    {
        const QList<Field> parts = curlFormParts(m_transfer);
        const std::optional<CurlData> data = CurlData::read(m_transfer);
        const bool goesInQuery = m_transfer.flag("get");
        if (data && !parts.isEmpty())
            m_transfer.note(u"--form was left out, since curl cannot send it along with --data"_s);
        if (data && goesInQuery)
            return m_query.append(data->text);
        if (!data && parts.isEmpty())
            return;

        m_form.method = u"POST"_s;
        if (!data) {
            m_form.body = {.kind = BodyKind::Multipart, .fields = parts};
            return;
        }
        addHeader(u"Content-Type"_s, data->isJson ? "application/json" : "application/x-www-form-urlencoded");
        addHeader(u"Accept"_s, data->isJson ? "application/json" : "");
        if (data->path.isEmpty())
            setTextBody(m_form, data->text.isValidUtf8() ? wordText(data->text).toUtf8() : data->text, {});
        else
            m_form.body = {.kind = BodyKind::File, .path = data->path};
    }

    QString urlOf(const QByteArray &word)
    {
        static const QRegularExpression scheme(uR"(^([A-Za-z][A-Za-z0-9+.-]*://|\{\{))"_s);
        static const QRegularExpression glob(uR"((?<![\\{])\{[^{}]*,[^{}]*\}|(?<!\\)\[\w+-\w+(:\d+)?\])"_s);
        static const QRegularExpression escapedBracket(uR"(\\([\[\]{}]))"_s);
        QString typed = QString::fromUtf8(word).trimmed();
        if (m_expandsGlobs && typed.contains(glob))
            m_transfer.note(u"the URL's list or range was not expanded"_s);
        if (m_expandsGlobs)
            typed.replace(escapedBracket, u"\\1"_s);

        QString url = wordText(typed.toUtf8(), m_expandsGlobs ? Braces::AreVariables : Braces::AreText);
        if (!url.contains(scheme))
            url.prepend(u"http://");
        const QString query = wordText(m_query.join('&'));
        if (query.isEmpty())
            return url;
        url = url.section(u'#', 0, 0);
        if (!url.endsWith(u'?') && !url.endsWith(u'&'))
            url += url.contains(u'?') ? u'&' : u'?';
        return url + query;
    }

    void upload(RequestForm &form, const QByteArray &given)
    {
        const ShellCommand &command = m_transfer.command();
        const bool isInput = given == "-" || given == ".";
        const QByteArray path = isInput ? command.inputFile.value_or("") : given;
        form.method = u"PUT"_s;
        if (form.body.kind != BodyKind::None)
            m_transfer.note(u"curl cannot send --upload-file along with data, so only the data was kept"_s);
        else if (!path.isEmpty())
            form.body = {.kind = BodyKind::File, .path = m_transfer.file(path)};
        else if (command.inputText)
            setTextBody(form, wordText(*command.inputText).toUtf8(), {});
        else
            m_transfer.note(u"what it reads from standard input cannot be carried over"_s);

        static const QRegularExpression folder(uR"(^(\w+://[^/?#]*)(/[^?#]*/|/)?([?#].*)?$)"_s);
        const QRegularExpressionMatch match = folder.match(form.url);
        if (!isInput && match.hasMatch())
            form.url = match.captured(1) + match.captured(2).leftJustified(1, u'/')
                       + wordText(path).section(u'/', -1) + match.captured(3);
    }

    CurlTransfer &m_transfer;
    QByteArrayList m_query;
    QList<CurlOption> m_uploads;
    RequestForm m_form;
    QString m_method;
    bool m_expandsGlobs = true;
};

void readCurlCommand(const ShellCommand &command, qsizetype program, Collection &collection)
{
    const QString place = u"line %1"_s.arg(command.line);
    const CurlArguments arguments = readCurlArguments(command.words.sliced(program + 1));
    for (const QString &problem : arguments.problems)
        collection.note(place, problem);
    for (auto first = arguments.options.begin();; ++first) {
        const auto last = std::ranges::find(first, arguments.options.end(), "next", &CurlOption::name);
        CurlTransfer transfer({first, last}, command, collection);
        CurlRequests(transfer).addTo(collection.files.first());
        transfer.reportRest();
        if (last == arguments.options.end())
            return;
        first = last;
    }
}

/// The variables that a script sets. One that is set again gets a new name, since earlier requests keep the
/// old.
class ScriptVariables
{
public:
    explicit ScriptVariables(Collection &collection) : m_collection(collection) {}

    /// False unless the word is `NAME=value`.
    bool assign(const QByteArray &word, bool isDefault = false)
    {
        static const QRegularExpression assignment(uR"(^([A-Za-z_]\w*)=)"_s);
        const QByteArray name = assignment.match(QString::fromUtf8(word)).captured(1).toUtf8();
        if (name.isEmpty() || (isDefault && m_counts.contains(name)))
            return !name.isEmpty();
        ++m_counts[name];
        const QString current = QString::fromUtf8(currentName(name));
        m_collection.environment(SharedEnvironment.toString())
            .variables.append({current, wordText(word.sliced(name.size() + 1)), soundsSecret(current)});
        return true;
    }

    void rename(QByteArray &word) const
    {
        for (qsizetype at = word.indexOf(VariableOpens); at >= 0; at = word.indexOf(VariableOpens, at)) {
            at += VariableOpens.size();
            const qsizetype size = std::max<qsizetype>(word.indexOf(VariableCloses, at) - at, 0);
            word.replace(at, size, currentName(word.sliced(at, size)));
        }
    }

private:
    QByteArray currentName(const QByteArray &name) const
    {
        const int count = m_counts.value(name);
        return count > 1 ? name + '_' + QByteArray::number(count) : name;
    }

    Collection &m_collection;
    QHash<QByteArray, int> m_counts;
};

void takeVariables(ShellCommand &command, ScriptVariables &variables, Collection &collection)
{
    const QString place = u"line %1"_s.arg(command.line);
    for (const QByteArray &name : std::as_const(command.substitutions))
        collection.note(place, u"a command inside it was not run; give its output as the variable %1"_s.arg(
                                   QLatin1StringView(name)));
    for (const QByteArray &name : std::as_const(command.placeholders))
        collection.note(place, u"give <%1> its value as the variable %1"_s.arg(QLatin1StringView(name)));
    for (const QByteArray &word : std::as_const(command.defaults))
        variables.assign(word, true);
    for (QByteArray &word : command.words)
        variables.rename(word);
    if (command.inputText)
        variables.rename(*command.inputText);
}

bool isCurlProgram(const QByteArray &word)
{
    const QByteArray name =
        word.sliced(std::max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1).toLower();
    return name == "curl" || name == "curl.exe";
}

void readShellCommand(const ShellCommand &command, ScriptVariables &variables, Collection &collection)
{
    static const QByteArrayList Preludes =
        QByteArray("$ % ! { } command do done elif else env exec export fi if local nohup readonly set sudo "
                   "then time until while")
            .split(' ');
    static const QByteArrayList Wrappers{"timeout", "watch", "xargs", "sudo", "env", "docker", "kubectl"};
    const QString place = u"line %1"_s.arg(command.line);
    const QByteArrayList &words = command.words;
    qsizetype first = 0;
    while (first < words.size() && (Preludes.contains(words[first]) || variables.assign(words[first])))
        ++first;
    if (first < words.size() && (Wrappers.contains(words[first]) || Wrappers.contains(words.first()))) {
        if (const auto program = std::find_if(words.begin() + first, words.end(), isCurlProgram);
            program != words.end())
            first = program - words.begin();
    }
    if (first < words.size() && isCurlProgram(words[first]))
        readCurlCommand(command, first, collection);
    else if (first < words.size() && words[first].startsWith('-') && words.first() != "set")
        collection.note(place, u"its options were left out, since the line above has no \\ at its end"_s);
    else if (first < words.size())
        collection.note(place, u"%1 is not curl, and was skipped"_s.arg(excerpt(wordText(words[first]), 30)));
}

} // namespace

bool startsWithCurl(const QString &text)
{
    static const QRegularExpression start(uR"(\A\s*([$%]\s+)?curl(\.exe)?\s+\S)"_s,
                                          QRegularExpression::CaseInsensitiveOption);
    return text.contains(start);
}

Result<Collection> importCurl(const QString &script)
{
    static const QRegularExpression lineEnd(u"\r\n?"_s);
    // Web pages put a space that does not break between the words.
    static const QRegularExpression fixedSpace(uR"((?<=curl)\x{A0}|\x{A0}(?=-|\\\n))"_s);
    const QByteArray text = QString(script)
                                .remove(QString::fromUtf8(VariableOpens))
                                .remove(QString::fromUtf8(VariableCloses))
                                .replace(lineEnd, u"\n"_s)
                                .replace(fixedSpace, u" "_s)
                                .toUtf8();
    const Result<QList<ShellCommand>> commands = splitCommands(text);
    if (!commands)
        return std::unexpected(commands.error());
    Collection collection{.format = ImportFormat::Curl, .files = {{}}};
    ScriptVariables variables(collection);
    for (ShellCommand command : *commands) {
        takeVariables(command, variables, collection);
        readShellCommand(command, variables, collection);
        if (collection.requestCount() > Collection::MostRequests)
            break;
    }
    return collection;
}

} // namespace redial
