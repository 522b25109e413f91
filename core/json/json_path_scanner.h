#pragma once

#include "core/json/json_path_syntax.h"

namespace redial::jsonpath {

/// Reads the tokens of a JSONPath. It keeps the first problem and from then on finds nothing, so a parser
/// needs no test after each step.
class Scanner
{
public:
    explicit Scanner(Word text) : m_text(text) {}

    qsizetype position() const { return m_position; }
    void rewind(qsizetype position) { m_position = position; }
    Word rest() const { return m_text.from(m_position); }
    const std::optional<Diagnostic> &problem() const { return m_problem; }

    /// The problem spans from `start` to here, or the next character if that is nothing.
    void fail(const QString &message, qsizetype start);
    void fail(const QString &message) { fail(message, m_position); }

    /// Zero at the end.
    char16_t peek() const;
    bool take(QStringView token);
    /// Whether the token is next, but for white space.
    bool comesNext(QStringView token);
    /// Takes the white space on both sides as well, but none if the token is not there.
    bool takeSpaced(QStringView token);
    void skipSpace();

    /// A name as it may follow a dot. Empty if there is none.
    QStringView takeName();
    std::optional<QByteArray> takeString();
    std::optional<qint64> takeInteger();
    std::optional<JsonDocument> takeLiteral();

private:
    template <typename Predicate>
    QStringView takeWhile(Predicate predicate);
    QChar takeEscaped(char16_t quote);
    std::optional<JsonDocument> takeNumber();

    Word m_text;
    qsizetype m_position = 0;
    std::optional<Diagnostic> m_problem;
};

} // namespace redial::jsonpath
