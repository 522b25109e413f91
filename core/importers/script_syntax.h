#pragma once

#include <QString>

#include <vector>

namespace redial {

/// As much of JavaScript as the common Postman tests use. It is read, and never run.
struct ScriptNode {
    enum class Kind {
        /// As a statement, `text` has the names in it, with spaces between.
        Unknown,
        /// `text` is JSON.
        Literal,
        /// `text` is its pattern, with any flags inline.
        Regex,
        Name,
        /// The object, and the key.
        Member,
        /// The function, and its arguments.
        Call,
        /// `text` is the operator, which may be `=`; or `var` or `let`, for a declaration.
        Binary,
        Not,
        /// Its statements. A function is its block.
        Block,
        /// The condition, and one or two branches.
        If,
    };

    Kind kind = Kind::Unknown;
    QString text;
    std::vector<ScriptNode> parts;

    /// `pm.response.code`, or empty if it is not such a chain.
    QString dotted() const;
    /// What a string literal holds, or a number's digits.
    QString literalText() const;
    bool isString() const { return kind == Kind::Literal && text.startsWith(u'"'); }
};

/// A Block. A statement that cannot be read is Unknown, and the rest are still read.
ScriptNode parseScript(const QString &source);

} // namespace redial
