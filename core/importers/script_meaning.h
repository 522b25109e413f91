#pragma once

#include "core/importers/script_syntax.h"

#include <QHash>
#include <QSet>
#include <QStringList>

namespace redial {

/// What an expression of a Postman test says, in the words of a check.
struct Meaning {
    enum class Kind {
        Unknown,
        /// `status`, `header Age` or `$.id`
        Subject,
        /// JSON, or a `{{variable}}`
        Value,
        /// True if all of `checks` pass.
        Condition,
    };

    Kind kind = Kind::Unknown;
    QString text;
    QStringList checks;

    static Meaning of(const QString &check) { return {Kind::Condition, {}, {check}}; }
    bool isKnown() const { return kind != Kind::Unknown; }
    bool isJson() const { return kind == Kind::Subject && text.startsWith(u'$'); }
};

/// Reads expressions, knowing what the script's own variables stand for.
class ScriptScope
{
public:
    Meaning meaningOf(const ScriptNode &node) const;
    /// Of `pm.expect(...).to...` and `pm.response.to...`.
    Meaning assertionIn(const ScriptNode &node) const;
    /// `tests["name"]` counts as a variable. Empty if the node cannot be assigned to.
    static QString nameIn(const ScriptNode &node);
    /// Gives what it stood for before.
    Meaning bind(const QString &name, const Meaning &meaning)
    {
        return std::exchange(m_variables[name], meaning);
    }
    /// For a name in a statement that could not be read, which may have changed it.
    void doubt(const QString &name)
    {
        if (m_variables.value(name).kind == Meaning::Kind::Value)
            m_variables.remove(name);
    }
    /// The script sets it, so what it reads afterwards is not what a check would.
    void noteCapture(const QString &name) { m_captured.insert(name); }

private:
    struct Link {
        QString word;
        std::vector<ScriptNode> arguments;
    };

    Meaning ofMember(const ScriptNode &node) const;
    Meaning ofCall(const ScriptNode &node) const;
    Meaning ofMethod(const ScriptNode &node) const;
    Meaning ofBinary(const ScriptNode &node) const;
    Meaning compared(const Meaning &subject, const QString &sign, const ScriptNode &value) const;
    Meaning ofExpectation(Meaning &subject, const Link &link, bool isNegated) const;
    /// Of the words that are no comparison. `property` moves the subject on.
    Meaning ofTrait(Meaning &subject, const Link &link, const ScriptNode &argument) const;
    Meaning ofResponse(const Link &link) const;

    QHash<QString, Meaning> m_variables;
    QSet<QString> m_captured;
};

} // namespace redial
