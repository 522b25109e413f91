#pragma once

#include "core/auth/hashing.h"
#include "core/http/auth_spec.h"
#include "core/http/transport.h"

namespace redial {

/// Gives the requests of one run their credentials. It sends nothing itself, so that nothing is sent unseen.
class Authenticator : public QObject
{
    Q_OBJECT

public:
    /// What to do about a 401.
    struct Reaction {
        /// Empty: the 401 is the answer, and `note` may say why.
        std::optional<HopCause> resend;
        QString note;
    };
    /// Whether a wait counts against the attempt's timeout.
    enum class Timing { Timed, Untimed };

    Authenticator(AuthSpec spec, QObject *parent);

    /// Ends in authorized() or failed(), perhaps before it returns, unless it is stopped.
    virtual void authorize(const Request &request) = 0;
    /// Answers tokenWanted().
    virtual void takeTokenAnswer(const Hop & /*hop*/) {}
    virtual void stop() { m_hasher.stop(); }
    /// `hops` are the attempt's so far, and the last was answered 401.
    virtual Reaction react(const QList<Hop> & /*hops*/) { return {}; }
    /// For a Location, in which a server may have repeated the query.
    virtual QUrl withoutCredentials(const QUrl &url) const { return url; }

    /// The secret values that it has used or been given.
    QStringList credentials() const { return m_settled + m_passing; }
    /// Keeps the list short in a run that goes through many tokens.
    void forgetPassingCredentials() { m_passing.clear(); }

signals:
    void authorized(const redial::Request &request);
    /// `status` is the token endpoint's, if another attempt may get a better one.
    void failed(const redial::Failure &failure, int status = 0);
    void tokenWanted(const redial::Request &request, redial::HopCause cause);
    /// `note` is a clause such as "waiting for you to sign in".
    void waiting(const QString &note, redial::Authenticator::Timing timing);

protected:
    const AuthSpec &spec() const { return m_spec; }
    /// A value of the spec, without the white space that comes with pasting.
    QByteArray setting(const QString &key) const { return m_spec.values.value(key).trimmed().toUtf8(); }
    void noteCredential(const QString &value);
    BodyHasher &hasher() { return m_hasher; }
    /// Emits authorized(), with this header in place of any of its name.
    void authorizeWith(Request request, const QByteArray &name, const QByteArray &value);

private:
    AuthSpec m_spec;
    QStringList m_settled;
    QStringList m_passing;
    BodyHasher m_hasher{this};
};

} // namespace redial
