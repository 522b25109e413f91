#pragma once

#include "core/base/result.h"

#include <QByteArray>
#include <QList>

#include <optional>

namespace redial {

/// The text of a JSON object that people edit: it may have comments and trailing commas, and a change to it
/// leaves the rest as it was. Positions are in bytes of UTF-8.
class JsonSource
{
public:
    struct Member {
        QString key;
        qsizetype start = 0;
        qsizetype keyEnd = 0;
        qsizetype valueStart = 0;
        qsizetype end = 0;
    };
    /// What becomes of a member. With neither, it stays as it is.
    struct Change {
        bool removes = false;
        std::optional<QString> key;
        std::optional<QByteArray> value;
    };
    struct Addition {
        QString key;
        /// Its lines after the first are indented to fit.
        QByteArray value;
    };

    /// Blank text reads as an empty object. A problem's offset is in bytes.
    static Result<JsonSource> parse(QByteArray text);

    /// An object is known by the position of its opening brace.
    qsizetype root() const { return m_plain.indexOf('{'); }
    QList<Member> membersOf(qsizetype object) const;
    bool isObject(const Member &member) const { return m_plain[member.valueStart] == '{'; }
    bool isString(const Member &member) const { return m_plain[member.valueStart] == '"'; }
    /// A string's content, or a number or boolean as it was written. Empty for anything else.
    std::optional<QString> scalarOf(const Member &member) const;

    /// The object's new text. There is one change for each of its members.
    QByteArray changed(qsizetype object, const QList<Change> &changes,
                       const QList<Addition> &additions) const;
    /// The whole text, with this in place of the root.
    QByteArray withRoot(const QByteArray &object) const;
    /// The text of a new object.
    QByteArray objectOf(const QList<Addition> &members) const;

private:
    JsonSource() = default;

    qsizetype endOfValue(qsizetype start) const;
    qsizetype skipSpace(qsizetype position) const;
    QByteArray indentAt(qsizetype position) const;
    QByteArray linesOf(const QList<Addition> &members, const QByteArray &indent) const;
    QByteArray textOf(const Member &member, const Change &change) const;

    QByteArray m_text;
    /// The same, with spaces for its comments.
    QByteArray m_plain;
    QByteArray m_lineEnd;
    QByteArray m_indent;
};

} // namespace redial
