#pragma once

#include "core/base/secrets.h"
#include "core/client/client.h"
#include "core/workspace/workspace.h"

namespace redial {

class Memory;
class ScopeCache;
struct SendContext;

struct SessionOptions {
    /// The workspace's folder.
    QString root;
    /// Empty: none.
    QString environment;
    /// These win over every other variable, and answer prompts.
    QMap<QString, QString> variables;
    /// Takes the place of each request's policy.
    QString retry;
    std::optional<Seed> seed;

    bool mayReadProcessEnvironment = false;
    bool mayReadAnyFile = false;
    /// Folders other than the workspace whose files requests may read.
    QStringList fileRoots;
};

/// Why a request was not sent. The message holds no secret.
struct SendProblem {
    enum class Part { File, Method, Url, Headers, Body, Auth, Checks, Policy, Script, Options };
    /// What the user could give to get past it.
    enum class Need { Nothing, Trust, Answers };

    QString file;
    int line = 0;
    Part part = Part::File;
    /// Its span, if any, is in the part as it was written.
    Diagnostic diagnostic;
    Need need = Need::Nothing;
};

/// A request with its variables resolved and all that it inherits, fit to send.
struct PreparedRequest {
    SharedSource source;
    qsizetype index = 0;
    Request request;
    Policy policy;
    RunOptions options;
    Secrets secrets;
    QList<LineNote> warnings;
    /// What Session::send() needs besides.
    std::shared_ptr<const SendContext> context;
};

/// A request as far as it is known without sending. Its secrets are masked, and its unknown and dynamic
/// variables are as they were written.
struct ListedRequest {
    QString method;
    QString url;
    /// With those that it inherits.
    QList<Field> headers;
    /// A file in it is `< path`.
    QString body;
};

/// Gives the text to put in place of a variable that is secret, captured, generated or unknown.
using StandIn = std::function<QString(const QString &variable)>;

/// A request to write as code. Its stand-ins are escaped as the values would have been.
struct RequestSketch {
    /// Without its body.
    RequestSpec spec;
    RequestBody body;
    AuthSpec auth;
    Policy policy;
    /// Those that it may still write out.
    Secrets secrets;
};

/// What `{{name}}` would give.
struct VariableInfo {
    QString name;
    /// Empty if it is undefined or circular, and `origin` then says which.
    std::optional<QString> value;
    /// "environment dev", "orders.http, line 3"
    QString origin;
    /// The value is or holds a secret.
    bool isSecret = false;
};

/// A value that a request gets from its file or a folder.
template <typename Value>
struct Inherited {
    Value value;
    /// The file that sets it.
    QString file;
};

struct Inheritance {
    /// Each level's defaults, from the workspace's down to the file's own.
    QList<Inherited<Defaults>> levels;
    /// The nearest level's, for each name.
    QList<Inherited<Field>> headers;
    QList<Inherited<Field>> policies;
    std::optional<Inherited<QString>> retry;
    std::optional<Inherited<AuthSpec>> auth;
    /// All the levels' settings, the nearest winning.
    Settings settings;
};

/// Policy text with a saved policy's name, if it starts with one, replaced by what the name stands for.
Result<QString> expandPolicy(const QString &text, const QList<Inherited<Field>> &policies);

/// The one path from a request in a file to a run, for the app and the command line. It keeps what outlives
/// a request: connections, cookies, tokens, captured values and named responses.
class Session : public QObject
{
    Q_OBJECT

public:
    explicit Session(SessionOptions options, QObject *parent = nullptr);
    ~Session() override;
    Q_DISABLE_COPY_MOVE(Session)

    const SessionOptions &options() const;
    /// Captured values and named responses belong to the environment that they were got in.
    void setOptions(const SessionOptions &options);
    /// Environment and defaults files are read once. This has them read again when next needed.
    void forgetFiles();
    /// Used in place of the file on disk wherever it is inherited or imported. Null: the disk's again.
    void setUnsaved(const QString &path, const SharedSource &source);

    /// Through a lab, the request meets its `@lab` script, and only successful steps reach its real server.
    enum class Way { Direct, ThroughLab };
    /// For a request with no script of its own. Any method may be retried after it.
    static constexpr QStringView UsualDetourScript = u"503 retry-after:1, 200";

    /// Sends nothing. `answers` are for the request's prompts.
    Result<PreparedRequest, SendProblem> prepare(const SharedSource &source, qsizetype index,
                                                 const QMap<QString, QString> &answers = {},
                                                 Way way = Way::Direct);
    /// The caller owns the run, which must not outlive the session. Its captures are made before the caller
    /// hears that it has finished. They are among its checks, so one that finds nothing fails the run.
    std::unique_ptr<Run> send(const PreparedRequest &prepared);
    /// For a capture that was added after its response came.
    void capture(const std::shared_ptr<const CapturedValue> &value);
    Client &client();
    std::shared_ptr<CookieJar> cookies();
    std::shared_ptr<TokenStore> tokens();

    /// All of a file's secrets that are known without sending.
    Secrets secretsOf(const SharedSource &source);
    /// The captured values that were sent as credentials, or whose names say that they are secret.
    Secrets capturedSecrets() const;
    /// Reads no body file.
    ListedRequest list(const SharedSource &source, qsizetype index);

    Result<RequestSketch, SendProblem> sketch(const SharedSource &source, qsizetype index,
                                              const StandIn &standIn);

    /// The names that a file in this folder can choose from.
    Result<QStringList> environmentsFor(const QString &folder);
    Inheritance inheritanceOf(const SharedSource &source);
    VariableInfo describe(const SharedSource &source, qsizetype index, const QString &name);
    /// Those that a request can use, dynamic ones included.
    QStringList variableNames(const SharedSource &source, qsizetype index);

signals:
    /// A run through a lab has finished, and the lab has forwarded this many writes of it.
    void relayed(const redial::Run &run, qint64 writes);
    /// A run that met trouble at the built-in server has finished, and the server applied it this many times.
    void applied(const redial::Run &run, qint64 effects);

private:
    friend class Batch;
    /// That of the environment in use.
    std::shared_ptr<Memory> memory() const;
    Result<PreparedRequest, SendProblem> prepareIn(const std::shared_ptr<Memory> &memory,
                                                   const SharedSource &source, qsizetype index,
                                                   const QMap<QString, QString> &answers,
                                                   Way way = Way::Direct);
    ScopeCache &scopes();

    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace redial
