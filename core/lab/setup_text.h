#pragma once

#include "core/base/result.h"

#include <QByteArrayList>

#include <optional>

namespace redial {

/// What is wrong with a set-up, and where.
struct SetupProblem {
    /// From 1. 0: it is in no line of a file.
    int line = 0;
    qsizetype section = 0;
    /// Empty if it is not in a key's value.
    QString key;
    /// Its span is in the value.
    Diagnostic diagnostic;
};

/// "Line 3: ..."
QString describeProblem(const SetupProblem &problem);

/// A `[route]` with its `key = value` lines, valid or not. The first has the lines before any route.
struct SetupSection {
    struct Entry {
        /// In lower case.
        QString key;
        QString value;
        int line = 0;
    };

    QString match;
    int line = 0;
    QList<Entry> entries;

    /// Null if it has none.
    const Entry *find(QStringView key) const;
    QString value(QStringView key) const { return find(key) ? find(key)->value : QString(); }
};

/// The text of a `.lab` file, or of another in its syntax. An edit gives new text in which only its own lines
/// differ.
class SetupText
{
public:
    static constexpr qsizetype Largest = 1 << 20;

    /// `advice` is the message for a line that cannot be read, where it is not a lab's.
    explicit SetupText(const QByteArray &text = {}, QString advice = {});

    const QList<SetupSection> &sections() const { return m_sections; }
    /// The first line that cannot be read.
    const std::optional<SetupProblem> &problem() const { return m_problem; }

    /// An empty value removes the key.
    QByteArray withValue(qsizetype section, QStringView key, const QString &value) const;
    QByteArray withMatch(qsizetype section, const QString &match) const;
    /// As the last.
    QByteArray withRoute(const QString &match) const;
    QByteArray withoutRoute(qsizetype section) const;

private:
    std::optional<QString> readLine(const QString &line, int number);
    QByteArray replaced(qsizetype first, qsizetype count, const QStringList &lines) const;
    /// The place of its first line, comments above it included, or of the end of the text.
    qsizetype startOf(qsizetype section) const;

    QString m_advice;
    QByteArray m_byteOrderMark;
    QByteArray m_lineEnd;
    /// Each with its own line end.
    QByteArrayList m_lines;
    QList<SetupSection> m_sections{SetupSection{}};
    std::optional<SetupProblem> m_problem;
};

} // namespace redial
