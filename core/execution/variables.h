#pragma once

#include "core/execution/file_guard.h"
#include "core/execution/memory.h"
#include "core/execution/scope.h"
#include "core/execution/template_text.h"

#include <functional>

namespace redial {

inline constexpr QStringView LabVariable = u"lab";

/// The variables of one request for one Send: each is resolved once. docs/variables.md has the order in which
/// they are looked for.
class Variables
{
public:
    static constexpr qsizetype DeepestNesting = 64;
    /// Of all that variables add to one request.
    static constexpr qsizetype MostCharacters = 32 << 20;

    enum class Purpose {
        Send,
        /// As Send, but a prompt needs no answer.
        Describe,
        /// What is unknown, or differs from one Send to the next, stays as it was written.
        List,
        /// As List, but all that, and each secret, becomes a stand-in.
        Export,
    };

    /// All of it must outlive the variables.
    struct Sources {
        const SessionOptions &options;
        const FileScope &scope;
        Memory &memory;
        /// Null for a file with no request.
        const FileRequest *request = nullptr;
        QMap<QString, QString> answers;
        /// Gives the built-in server's URL.
        std::function<Result<QString>()> lab;
        StandIn standIn;
    };

    struct Value {
        Pieces pieces;
        /// Only to describe it.
        QString origin{};
    };

    /// A refusal, and the reference in the text that led to it.
    struct Failure {
        Refusal refusal;
        Reference reference;
    };

    Variables(Sources sources, Purpose purpose);

    Purpose purpose() const { return m_purpose; }
    Result<Pieces, Failure> expand(const QString &text);
    Result<Value, Refusal> valueOf(const QString &name);

    /// Those of the environment, and those met since.
    Secrets &secrets() { return m_secrets; }
    /// A server's value that is sent as a credential is a secret from then on, in every request.
    void noteCredential(const Pieces &pieces);

private:
    using Lookup = Result<Value, Refusal>;
    struct Resolving {
        QString name;
        const Definition *definition;
    };

    bool leavesOpen() const { return m_purpose == Purpose::List || m_purpose == Purpose::Export; }
    Lookup find(const QString &name);
    Lookup findValue(const QString &name);
    std::optional<Lookup> findGiven(const QString &name);
    const Definition *findDefinition(const QString &name) const;
    Lookup resolve(const QString &name, const Definition &definition);
    Lookup findResponse(const QString &name);
    Lookup findLab();
    Lookup findDynamic(const QString &text);
    Lookup findOutside(const QString &text, const QString &name, bool isOfProcess);
    Lookup percentEncoded(const QString &name);

    Refusal undefined(const QString &name) const;
    Refusal circular(const QString &name) const;
    bool spend(const Pieces &pieces);

    Sources m_sources;
    Purpose m_purpose;
    Secrets m_secrets;
    QHash<const Definition *, Pieces> m_resolved;
    QList<Resolving> m_resolving;
    std::optional<QDateTime> m_now;
    qsizetype m_spent = 0;
};

} // namespace redial
