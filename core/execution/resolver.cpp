#include "core/execution/resolver.h"

#include <ranges>

namespace redial {

Resolver::Resolver(const Variables::Sources &sources, Variables::Purpose purpose, const FileGuard &guard)
    : m_scope(sources.scope), m_request(*sources.request), m_guard(guard), m_variables(sources, purpose)
{
}

Written Resolver::directive(const QString &text, Part part, const QString &name) const
{
    return own(text, part, m_request.directiveLines.value(name, m_request.line));
}

Written Resolver::setting(QString Settings::*member, Part part, const QString &name) const
{
    if (!(m_request.settings.*member).isEmpty())
        return directive(m_request.settings.*member, part, name);
    const Inheritance &inheritance = m_scope.heritage.inheritance;
    const bool ownCertificateHidesIt = !m_request.settings.certificatePath.isEmpty()
                                       && (member == &Settings::keyPath || member == &Settings::keyPassword);
    if ((inheritance.settings.*member).isEmpty() || ownCertificateHidesIt)
        return own({}, part, m_request.line);
    const auto level = std::ranges::find_if(inheritance.levels | std::views::reverse,
                                            [member](const Inherited<Defaults> &defaults) {
                                                return !(defaults.value.settings.*member).isEmpty();
                                            });
    return {inheritance.settings.*member, part, level->file};
}

Pieces Resolver::pieces(const Written &written)
{
    if (hasFailed() || written.text.isEmpty())
        return {};
    Result<Pieces, Variables::Failure> pieces = m_variables.expand(written.text);
    if (pieces)
        return std::move(*pieces);
    const auto &[refusal, reference] = pieces.error();
    Written place = written;
    if (place.line > 0)
        place.line += static_cast<int>(QStringView(written.text).first(reference.start).count(u'\n'));
    fail(place, {refusal.message, reference.start, reference.end - reference.start}, refusal.need);
    return {};
}

QString Resolver::landed(const Written &written, const Pieces &pieces, const Landing &landing)
{
    const Result<QString> text = landing(pieces);
    if (text)
        return *text;
    fail(written, {text.error().message});
    return isListing() ? written.text : QString();
}

QString Resolver::trustedText(const Written &written, QStringView what)
{
    const Pieces parts = pieces(written);
    if (const Piece *foreign = firstFromServer(parts)) {
        fail(written,
             {u"%1 came from a server, so it cannot choose %2"_s.arg(braced(foreign->variable), what)});
        return {};
    }
    return joinedText(parts);
}

QString Resolver::path(const Written &written)
{
    const QString path = trustedText(written, u"a file to read");
    if (hasFailed() || written.text.isEmpty())
        return {};
    const Result<QString, Refusal> real =
        path.isEmpty()
            ? std::unexpected(Refusal{u"The path %1 comes to nothing"_s.arg(excerpt(written.text))})
            : m_guard.admit(path, written.file);
    if (!real)
        fail(written, real.error());
    return real ? *real : QString();
}

void Resolver::fail(const Written &written, const Refusal &refusal)
{
    fail(written, {refusal.message}, refusal.need);
}

void Resolver::failIn(const Written &written, const QString &parsed, Diagnostic diagnostic)
{
    if (parsed != written.text) {
        // A parser quotes single words, and a part of a secret cannot be masked.
        const bool quotes = written.part != Part::Url || diagnostic.message.contains(u"scheme");
        if (quotes && secrets().masked(parsed) != parsed)
            diagnostic.message = u"\"%1\" is not valid once its secret is filled in"_s.arg(
                excerpt(secrets().masked(written.text)));
        diagnostic = {diagnostic.message};
    }
    fail(written, diagnostic, SendProblem::Need::Nothing);
}

void Resolver::fail(const Written &written, Diagnostic diagnostic, SendProblem::Need need)
{
    if (!hasFailed() && !isListing())
        m_problem = {written.file, lineOf(written), written.part, std::move(diagnostic), need};
}

SendProblem Resolver::problem()
{
    SendProblem problem = *m_problem;
    problem.diagnostic.message = secrets().masked(problem.diagnostic.message);
    return problem;
}

int Resolver::lineOf(const Written &written) const
{
    const SharedSource source = m_scope.heritage.sources.value(written.file);
    if (written.line > 0 || !source || written.text.isEmpty())
        return written.line;
    const QByteArrayView text = source->content.text;
    const qsizetype found = text.indexOf(written.text.toUtf8());
    return found < 0 ? 0 : static_cast<int>(text.first(found).count('\n')) + 1;
}

} // namespace redial
