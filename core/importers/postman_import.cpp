#include "core/importers/postman_import.h"

#include "core/importers/postman_request.h"
#include "core/importers/postman_script.h"

#include <QSet>

namespace redial {
namespace {

constexpr qsizetype DeepestFolder = 32;

/// What a request has from the folders around it, and from itself.
struct PostmanLevel {
    QStringList names;
    QStringList comments;
    Settings settings;
    QList<Field> variables;
    QList<CheckLine> checks;
    bool keepsBodies = false;
};

QString scriptOf(const LooseJson &event)
{
    const LooseJson code = event["script"]["exec"].orElse(event["script"]);
    QStringList lines{code.text()};
    for (const LooseJson &line : code.is(JsonType::Array) ? code.children() : QList<LooseJson>())
        lines.append(line.text());
    return lines.join(u'\n').remove(u'\r').trimmed();
}

/// The scripts of one kind that are kept as comments. A collection often has one on every request.
class KeptScripts
{
public:
    /// `%1` in it is their number.
    explicit KeptScripts(QString ofSeveral) : m_ofSeveral(std::move(ofSeveral)) {}

    void add(const QString &place, const QString &message)
    {
        m_places.append(place);
        m_message = message;
    }

    void noteIn(Collection &collection) const
    {
        if (m_places.size() == 1)
            collection.note(m_places.first(), m_message);
        else if (!m_places.isEmpty())
            collection.note(u"scripts"_s, m_ofSeveral.arg(groupedNumber(m_places.size())) + u": "_s
                                              + excerpt(m_places.join(u", "), 400));
    }

private:
    QString m_ofSeveral;
    QStringList m_places;
    QString m_message;
};

class PostmanReader
{
public:
    Result<Collection> read(const LooseJson &root)
    {
        m_collection.name = root["info"]["name"].text();
        PostmanItem item(m_collection, u"the collection"_s);
        for (const EnvironmentVariable &variable : item.variables(root["variable"].orElse(root["variables"])))
            share(variable);
        PostmanLevel level{.comments = {postmanDescription(root["info"])}};
        level.settings.auth = item.auth(root["auth"]);
        readShared(root, item, level);
        if (!readFolder(root, level))
            return std::unexpected(
                Diagnostic{u"its folders are nested more than %1 deep"_s.arg(DeepestFolder)});
        for (const KeptScripts *scripts : {&m_preRequests, &m_unreadTests, &m_partlyReadTests})
            scripts->noteIn(m_collection);
        if (m_examples > 0)
            item.note(u"%1 left out"_s.arg(counted(m_examples, u"saved example response")));
        return m_collection;
    }

private:
    void readShared(const LooseJson &owner, PostmanItem &item, PostmanLevel &level)
    {
        for (const LooseJson &event : owner["event"].children())
            readScript(event, item, level);
        for (const LooseJson &choice : owner["protocolProfileBehavior"].members()) {
            const QString name = choice.key();
            if (name == u"followRedirects")
                level.settings.followRedirects = choice.isTrue();
            else if (name == u"strictSSL")
                level.settings.verifyTls = choice.isTrue();
            else if (name == u"disableCookies")
                level.settings.useCookies = !choice.isTrue();
            else if (name == u"disableBodyPruning")
                level.keepsBodies = choice.isTrue();
            else if (choice != "false" && (choice.size() > 0 || !choice.text().isEmpty()))
                item.note(u"the setting %1 was left out"_s.arg(excerpt(name)));
        }
    }

    void readScript(const LooseJson &event, PostmanItem &item, PostmanLevel &level)
    {
        const QString source = scriptOf(event);
        if (event["script"]["src"])
            item.note(u"a script that it loads from elsewhere was not fetched"_s);
        if (source.isEmpty())
            return;
        const bool isTest = event["listen"] == "test";
        const bool isRead = isTest && !event["disabled"].isTrue();
        const TranslatedScript script = isRead ? translateTests(source) : TranslatedScript{.leftOut = 1};
        level.checks += script.checks;
        if (script.leftOut == 0)
            return;
        const QString kind = isTest ? u"test script"_s : u"pre-request script"_s;
        level.comments.append(
            u"Postman's %1, which is not run:\n| %2"_s.arg(kind, QString(source).replace(u'\n', u"\n| "_s)));
        if (script.checks.isEmpty())
            (isTest ? m_unreadTests : m_preRequests)
                .add(item.place(), u"its %1 is kept as a comment, and is not run"_s.arg(kind));
        else
            m_partlyReadTests.add(
                item.place(),
                u"%1 of its test script did not become a check or a capture; the script is kept as a comment"_s
                    .arg(counted(script.leftOut, u"statement")));
    }

    static bool isFolder(const LooseJson &entry)
    {
        return entry["item"].is(JsonType::Array) && !entry["request"];
    }

    /// A folder of requests alone is one file. In any other, each run of requests is one, so that the order
    /// holds.
    bool readFolder(const LooseJson &folder, PostmanLevel level)
    {
        if (level.names.size() > DeepestFolder)
            return false;
        const QList<LooseJson> entries = folder["item"].children();
        const bool hasFolders = std::ranges::any_of(entries, isFolder);
        if (entries.isEmpty() && !level.names.isEmpty())
            m_collection.note(level.names.join(u" / "), u"the folder is empty, and was left out"_s);
        bool hasOpenFile = false;
        for (const LooseJson &entry : entries) {
            if (isFolder(entry)) {
                const qsizetype files = m_collection.files.size();
                if (!readFolder(entry, entered(entry, level)))
                    return false;
                hasOpenFile &= m_collection.files.size() == files;
                if (m_collection.files.size() > files)
                    level.comments.clear();
                continue;
            }
            if (!std::exchange(hasOpenFile, true)) {
                const QStringList own{hasFolders ? u"requests"_s : m_collection.name};
                m_collection.files.append(
                    {level.names + (hasFolders || level.names.isEmpty() ? own : QStringList()),
                     std::exchange(level.comments, {}),
                     level.variables,
                     {level.settings}});
            }
            readRequest(entry, level);
        }
        return true;
    }

    PostmanLevel entered(const LooseJson &folder, PostmanLevel level)
    {
        level.names.append(folder["name"].text());
        PostmanItem item(m_collection, level.names.join(u" / "));
        level.comments.append(postmanDescription(folder));
        if (const std::optional<AuthSpec> auth = item.auth(folder["auth"]))
            level.settings.auth = auth;
        for (const EnvironmentVariable &variable : item.variables(folder["variable"])) {
            if (variable.isSecret)
                shareSecret(variable, level);
            else
                level.variables.append({variable.name, variable.value});
        }
        readShared(folder, item, level);
        return level;
    }

    void share(const EnvironmentVariable &variable)
    {
        m_sharedNames.insert(variable.name);
        m_collection.environment(SharedEnvironment.toString()).variables.append(variable);
    }

    /// Only an environment can keep it private, and there another folder may have taken its name.
    void shareSecret(EnvironmentVariable variable, PostmanLevel &level)
    {
        const QString name = variable.name;
        while (m_sharedNames.contains(variable.name))
            variable.name = u"%1_%2"_s.arg(name, QString::number(++m_renames[name] + 1));
        if (variable.name != name) {
            level.variables.append({name, u"{{%1}}"_s.arg(variable.name)});
            m_collection.note(
                name,
                u"a folder has its own value of it, which is kept as %1; an environment must set that name to override it"_s
                    .arg(excerpt(variable.name)));
        }
        share(variable);
    }

    void readRequest(const LooseJson &entry, const PostmanLevel &around)
    {
        const QString title = entry["name"].text();
        PostmanItem item(m_collection, (around.names + QStringList{title}).join(u" / "));
        if (!entry["request"])
            return item.note(u"it is neither a request nor a folder, and was left out"_s);
        RequestForm form = item.request(entry["request"]);
        PostmanLevel own{.comments = {postmanDescription(entry), postmanDescription(entry["request"])},
                         .settings = form.settings,
                         .checks = around.checks,
                         .keepsBodies = around.keepsBodies};
        readShared(entry, item, own);
        form.title = title;
        form.settings = own.settings;
        form.checks = own.checks;
        if (form.body.kind != BodyKind::None
            && (form.method == u"HEAD" || (form.method == u"GET" && !own.keepsBodies))) {
            item.note(u"its body was left out, since Postman sends none with this %1"_s.arg(form.method));
            form.body = {};
        }
        // In Postman, auth replaces a header that was typed.
        const AuthKind auth = form.settings.auth.value_or(around.settings.auth.value_or(AuthSpec())).kind;
        if (auth != AuthKind::None && auth != AuthKind::ApiKey) {
            for (Field &header : form.headers)
                header.enabled &= !sameWord(header.name, u"Authorization");
        }
        if (entry["variable"].size() > 0)
            item.note(u"its own variables were left out"_s);
        m_examples += entry["response"].size();
        m_collection.files.last().requests.append({form, own.comments});
    }

    Collection m_collection{.format = ImportFormat::Postman};
    qsizetype m_examples = 0;
    KeptScripts m_preRequests{u"%1 pre-request scripts are kept as comments, and are not run"_s};
    KeptScripts m_unreadTests{u"%1 test scripts are kept as comments, and are not run"_s};
    KeptScripts m_partlyReadTests{
        u"%1 test scripts became checks or captures only in part, and are kept as comments"_s};
    QSet<QString> m_sharedNames;
    QHash<QString, qsizetype> m_renames;
};

} // namespace

Result<Collection> importPostman(const LooseJson &root)
{
    return PostmanReader().read(root);
}

Collection importPostmanEnvironment(const LooseJson &root)
{
    Collection collection{.format = ImportFormat::PostmanEnvironment,
                          .name = root["name"].text().simplified()};
    QString name = collection.name.isEmpty() ? u"postman"_s : collection.name;
    if (root["_postman_variable_scope"] == "globals")
        name = SharedEnvironment.toString();
    const QList<EnvironmentVariable> variables = PostmanItem(collection, name).variables(root["values"]);
    collection.environments.append({name, variables});
    return collection;
}

} // namespace redial
