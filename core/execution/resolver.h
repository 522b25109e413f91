#pragma once

#include "core/execution/variables.h"

namespace redial {

/// Text as a file has it, and where.
struct Written {
    QString text;
    SendProblem::Part part = SendProblem::Part::File;
    QString file;
    /// 0: a default, whose line is looked for only if it is needed.
    int line = 0;
};

/// Resolves the parts of one request. It keeps the first problem, and gives empty text from then on, so that
/// its users need to look for a problem only at their end.
class Resolver
{
public:
    using Part = SendProblem::Part;
    using Landing = std::function<Result<QString>(const Pieces &)>;

    Resolver(const Variables::Sources &sources, Variables::Purpose purpose, const FileGuard &guard);

    const FileScope &scope() const { return m_scope; }
    const FileRequest &request() const { return m_request; }
    bool isListing() const { return m_variables.purpose() == Variables::Purpose::List; }
    Variables &variables() { return m_variables; }
    Secrets &secrets() { return m_variables.secrets(); }

    /// Text of the request itself.
    Written own(const QString &text, Part part, int line) const
    {
        return {text, part, m_scope.source->path, line};
    }
    Written directive(const QString &text, Part part, const QString &name) const;
    /// A setting of the request, or else of the nearest level that has it.
    Written setting(QString Settings::*member, Part part, const QString &name) const;

    Pieces pieces(const Written &written);
    QString text(const Written &written) { return joinedText(pieces(written)); }
    QString landed(const Written &written, const Pieces &pieces, const Landing &landing);
    /// For what no value from a server may choose, such as "a proxy".
    QString trustedText(const Written &written, QStringView what);
    /// The real path of a file that the request may read.
    QString path(const Written &written);

    void fail(const Written &written, const Refusal &refusal);
    /// For a problem that a parser found in `parsed`, which is what `written` became.
    void failIn(const Written &written, const QString &parsed, Diagnostic diagnostic);
    bool hasFailed() const { return m_problem.has_value(); }
    SendProblem problem();

private:
    void fail(const Written &written, Diagnostic diagnostic, SendProblem::Need need);
    int lineOf(const Written &written) const;

    const FileScope &m_scope;
    const FileRequest &m_request;
    const FileGuard &m_guard;
    Variables m_variables;
    std::optional<SendProblem> m_problem;
};

} // namespace redial
