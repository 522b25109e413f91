#include "ui/widgets/http_lexer.h"

#include <QRegularExpression>

namespace redial::ui {
namespace {

/// Reads bytes as Latin-1, so that offsets are those of the bytes whatever their encoding.
class HttpLexer
{
public:
    HttpLexer(const QByteArray &text, HttpStart start)
        : m_text(QString::fromLatin1(text)), m_styles(text.size(), char{}),
          m_part(start == HttpStart::Request ? Part::Preamble : Part::Json)
    {
    }

    QByteArray run()
    {
        while (m_offset < m_text.size()) {
            const qsizetype end = m_text.indexOf(u'\n', m_offset);
            m_line = m_text.mid(m_offset, end < 0 ? -1 : end - m_offset);
            styleLine();
            m_offset += m_line.size() + 1;
        }
        return m_styles;
    }

private:
    enum class Part { Preamble, Headers, BeforeBody, Json, OtherBody };
    using enum HttpStyle;

    void styleGroups(const QRegularExpressionMatch &match, std::initializer_list<HttpStyle> styles)
    {
        int group = 0;
        for (const HttpStyle style : styles) {
            if (match.capturedLength(++group) > 0)
                std::fill_n(m_styles.begin() + m_offset + match.capturedStart(group),
                            match.capturedLength(group), static_cast<char>(style));
        }
    }

    /// If the line matches, each group gets its style.
    bool take(const QRegularExpression &pattern, std::initializer_list<HttpStyle> styles)
    {
        const QRegularExpressionMatch match = pattern.match(m_line);
        styleGroups(match, styles);
        return match.hasMatch();
    }

    void styleLine()
    {
        static const QRegularExpression separator(R"(^\s*(###+)(.*))");
        static const QRegularExpression directive(R"(^\s*(#|//)\s*(@[\w-]+))");
        static const QRegularExpression comment(R"(^\s*((?:#|//).*))");
        static const QRegularExpression assertion(R"(^(\?\?)\s)");
        if (take(separator, {Separator, Title})) {
            m_part = Part::Preamble;
            m_inScript = false;
        } else if (QStringView(m_line).trimmed().isEmpty()) {
            m_part = m_part == Part::Headers ? Part::BeforeBody : m_part;
        } else if (!takeScript() && !take(directive, {Comment, Directive}) && !take(comment, {Comment})
                   && !take(assertion, {Directive})) {
            m_part = stylePart();
        }
    }

    /// Scripts are never run, so they look like comments.
    bool takeScript()
    {
        static const QRegularExpression opening(R"(^[<>]\s*\{%)");
        static const QRegularExpression all("(.*)");
        if (!m_inScript && !m_line.contains(opening))
            return false;
        m_inScript = !m_line.contains("%}");
        return take(all, {Comment});
    }

    /// Gives the part that the next line is in.
    Part stylePart()
    {
        static const QRegularExpression variable(R"(^\s*(@[^\s=]+)\s*(=))");
        static const QRegularExpression anyMethod(R"(^\s*([A-Za-z]+)\s+\S)");
        static const QRegularExpression version(R"(\s(HTTP/[\d.]+)\s*$)");
        static const QRegularExpression nextRequest(
            R"(^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS) +(?:https?:|/|\{\{))");
        static const QRegularExpression header(R"(^\s*([^\s:?&/]+)\s*(:))");
        static const QRegularExpression file(R"(^(<@?\w*|>>?!?)\s+(\S.*))");
        static const QRegularExpression jsonStart(R"(^\s*(?:\[|\{(?!\{)))");

        const bool mayStartRequest = m_part == Part::Preamble || m_part == Part::BeforeBody;
        if (mayStartRequest && take(variable, {Variable, Punctuation}))
            return m_part;
        if (m_part != Part::Headers && take(file, {Directive, String}))
            return m_part;
        if (m_part == Part::Preamble || (mayStartRequest && m_line.contains(nextRequest))) {
            take(anyMethod, {Method});
            take(version, {Punctuation});
            return Part::Headers;
        }
        if (m_part == Part::Headers) {
            take(header, {Name, Punctuation});
            return m_part;
        }
        if (m_part != Part::Json && !m_line.contains(jsonStart))
            return Part::OtherBody;
        styleJson();
        return Part::Json;
    }

    void styleJson()
    {
        static const QRegularExpression token(R"(\{\{[^{}]*+\}\})"
                                              R"(|("(?:[^"\\]++|\\.)*+")(?=\s*:))"
                                              R"(|("(?:[^"\\]++|\\.)*+"?))"
                                              R"(|(-?\b\d[\d.eE+-]*+))"
                                              R"(|\b(true|false|null)\b)"
                                              R"(|([][{}:,]))");
        for (const QRegularExpressionMatch &match : token.globalMatch(m_line))
            styleGroups(match, {Name, String, Number, Keyword, Punctuation});
    }

    QString m_text;
    QByteArray m_styles;
    Part m_part;
    bool m_inScript = false;
    QString m_line;
    qsizetype m_offset = 0;
};

} // namespace

QByteArray styleHttp(const QByteArray &text, HttpStart start)
{
    return HttpLexer(text, start).run();
}

QByteArray styleSetup(const QByteArray &text)
{
    QByteArray styles;
    for (const QByteArray &line : text.split('\n')) {
        const QByteArray words = line.trimmed();
        const bool isComment = words.startsWith('#');
        const HttpStyle rest = words.startsWith('[') ? HttpStyle::Method : HttpStyle::Text;
        const qsizetype key =
            isComment || rest != HttpStyle::Text ? 0 : std::max<qsizetype>(line.indexOf('='), 0);
        styles.append(key, static_cast<char>(HttpStyle::Name));
        styles.append(line.size() + 1 - key, static_cast<char>(isComment ? HttpStyle::Comment : rest));
    }
    return styles.first(text.size());
}

} // namespace redial::ui
