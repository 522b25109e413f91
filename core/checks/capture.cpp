#include "core/checks/capture.h"

#include "core/checks/parsed_check.h"

namespace redial {

Result<Capture> Capture::parse(const QString &text)
{
    const Word line = Word{text}.trimmed();
    const qsizetype sign = line.text.indexOf(u'=');
    if (sign <= 0)
        return std::unexpected(line.problem("A capture is a name, = and a subject, as in job = $.id"));

    const Word name = line.first(sign).trimmed();
    const auto isWordCharacter = [](QChar c) { return c.isLetterOrNumber() || c == u'_'; };
    const auto fitsName = [&](QChar c) { return isWordCharacter(c) || c == u'-' || c == u'.'; };
    if (!isWordCharacter(name.text.front()) || !std::ranges::all_of(name.text, fitsName))
        return std::unexpected(name.problem(
            u"\"%1\" cannot name a variable; use letters, digits, _, - and ."_s.arg(excerpt(name.text))));

    Word rest = line.from(sign + 1).trimmed();
    if (rest.text.isEmpty())
        return std::unexpected(
            line.problem("The capture needs a subject after the =, such as $.id or header Location"));
    Check::Parsed capture{.text = u"capture %1"_s.arg(line.text), .captureName = name.text.toString()};
    if (const std::optional<Diagnostic> problem = readSubject(capture, rest))
        return std::unexpected(*problem);
    if (!rest.text.isEmpty())
        return std::unexpected(rest.problem("A capture ends with its subject; remove what follows it"));
    return Capture(Check(std::make_shared<Check::Parsed>(std::move(capture))));
}

QString Capture::name() const
{
    return m_check.parsed().captureName;
}

bool soundsSecret(const QString &name)
{
    // The token of a page is only a place in a list.
    static const QRegularExpression secret(
        u"^(?!.*(page|next|cursor|continuation|type$))"
        u"(.*(passw|passphrase|passcode|secret|token|credential|jwt|(api|access|private).?key)|(pass|pwd?|pin|otp)$)"_s,
        QRegularExpression::CaseInsensitiveOption);
    return secret.match(name).hasMatch();
}

bool capturesSecret(const QString &name)
{
    return soundsSecret(name) || isCredentialHeader(name.toUtf8());
}

} // namespace redial
