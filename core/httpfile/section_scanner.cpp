#include "core/httpfile/section_scanner.h"

#include "core/httpfile/directives.h"
#include "core/httpfile/line_syntax.h"
#include "core/httpfile/request_line.h"
#include "core/httpfile/spelling.h"

namespace redial {
namespace {

using Role = Outline::Role;

class SectionScanner
{
public:
    SectionScanner(Outline &outline, int first, int end) : m_outline(outline), m_at(first), m_end(end) {}

    void scan(const Outline::Block &start)
    {
        int floor = m_at;
        skipPreamble();
        for (bool isFirst = true; m_at < m_end; isFirst = false) {
            Outline::Block block = isFirst ? start : Outline::Block();
            if (!block.titleLine)
                block.first = startOfOwnLines(floor, isFirst);
            if (!isFirst)
                m_outline.blocks.back().end = block.first;
            block.requestLine = m_at;
            block.end = m_end;
            take(Role::RequestLine);
            floor = scanHead(block);
            scanBody(block);
            m_outline.blocks.push_back(block);
        }
    }

private:
    QStringView text() const { return m_outline.lines[m_at].text; }
    Role &role(int line) { return m_outline.lines[line].role; }

    bool take(Role found)
    {
        role(m_at++) = found;
        return true;
    }

    bool takeThrough(int last, Role found)
    {
        take(found);
        while (m_at <= last)
            take(Role::Continued);
        return true;
    }

    template <typename Predicate>
    int findLine(int from, Predicate predicate) const
    {
        while (from < m_end && !predicate(m_outline.lines[from].text))
            ++from;
        return from;
    }

    /// Below a request line it is one line, so that no edit of the lines under it changes what it holds.
    int endOfUnclosedScript() const
    {
        if (!m_isInPreamble)
            return m_at;
        // The directives just above a request are its own, since that is where a form writes them.
        const auto isOwn = [this](int line) {
            const std::optional<Directive> directive = Directive::read(m_outline.lines[line].text);
            return directive && directive->topic != Topic::Header;
        };
        int last = findLine(m_at, isClearlyRequestLine) - 1;
        const bool isAboveRequest = last + 1 < m_end;
        while (isAboveRequest && last > m_at && isOwn(last))
            --last;
        return last;
    }

    bool takeScript()
    {
        if (opensScript(text())) {
            const auto closes = [](QStringView line) { return line.trimmed().endsWith(u"%}"); };
            m_scriptEnd = m_scriptEnd < m_at ? findLine(m_at, closes) : m_scriptEnd;
            return m_scriptEnd < m_end ? takeThrough(m_scriptEnd, Role::Script)
                                       : takeThrough(endOfUnclosedScript(), Role::UnclosedScript);
        }
        if (!opensScriptBlock(text()))
            return false;
        const auto closes = [](QStringView line) { return line.trimmed() == u"}}"; };
        m_blockEnd = m_blockEnd < m_at ? findLine(m_at, closes) : m_blockEnd;
        return m_blockEnd < m_end && takeThrough(m_blockEnd, Role::Script);
    }

    /// Takes what may stand anywhere.
    bool takeAside()
    {
        if (text().trimmed().isEmpty())
            return take(Role::Blank);
        if (commentOf(text())) {
            const std::optional<Directive> directive = Directive::read(text());
            if (!directive)
                return take(Role::Comment);
            return take(directive->belongsToFile() ? Role::FileDirective : Role::Directive);
        }
        if (variableOf(text()))
            return take(Role::Variable);
        if (assertionOf(text()))
            return take(Role::Assertion);
        if (namesResponseFile(text()))
            return take(Role::ResponseFile);
        return takeScript() || (text().startsWith(u'>') && namesScript(text()) && take(Role::Script));
    }

    bool takeForeign()
    {
        if (namesScript(text()))
            return take(Role::Script);
        if (text().startsWith(u"fragment ") && text().trimmed().endsWith(u'{')) {
            const int last = findLine(
                m_at, [](QStringView line) { return line.startsWith(u'}') || isClearlyRequestLine(line); });
            const bool isClosed = last < m_end && m_outline.lines[last].text.startsWith(u'}');
            return takeThrough(isClosed ? last : last - 1, Role::Fragment);
        }
        return (text().startsWith(u'@') || text().startsWith(u"run ") || text().startsWith(u"import "))
               && take(Role::Foreign);
    }

    void skipPreamble()
    {
        while (m_at < m_end && (takeAside() || takeForeign())) {
        }
        m_isInPreamble = false;
    }

    /// Without a separator, a request starts at its first directive, or at the comments right above.
    int startOfOwnLines(int floor, bool isFirst)
    {
        int comments = m_at;
        int start = m_at;
        for (int line = floor; line < m_at; ++line) {
            const Role found = role(line);
            const bool isScript = found == Role::Script || found == Role::UnclosedScript;
            const bool prepares = isScript && (isFirst || m_outline.lines[line].text.startsWith(u'<'));
            if (found == Role::Comment)
                comments = std::min(comments, line);
            else if (found == Role::Directive || prepares || (isFirst && found == Role::Assertion))
                start = std::min({start, comments, line});
            else if (found == Role::Blank || found == Role::Foreign || found == Role::Fragment)
                comments = m_at;
            else if (found != Role::Variable && found != Role::FileDirective && found != Role::Continued)
                start = comments = isFirst ? start : m_at;
        }
        return std::min(start, comments);
    }

    bool startsRequest(const Outline::Block &above) const
    {
        return isClearlyRequestLine(text())
               || (isBareUrl(text())
                   && sameWord(RequestLine::read({m_outline.lines[above.requestLine].text}).method, u"GET"));
    }

    bool startsBodyEarly() const
    {
        return (text().startsWith(u'{') && !text().startsWith(u"{{")) || text().startsWith(u'[')
               || text().startsWith(u'<') || isStatusLine(text());
    }

    /// Gives the first line that could belong to a request below.
    int scanHead(Outline::Block &block)
    {
        int last = block.requestLine;
        while (m_at < m_end && !text().trimmed().isEmpty()) {
            const std::optional<Directive> directive = Directive::read(text());
            const bool standsForHeader =
                directive && directive->topic == Topic::Header && !directive->isDefault;
            if (!standsForHeader && takeAside())
                continue;
            if (startsRequest(block) || startsBodyEarly())
                return last + 1;
            if (!standsForHeader && role(last) != Role::Header
                && continuesUrl(text(), m_outline.lines[last].text)) {
                last = m_at;
                take(Role::UrlPart);
                continue;
            }
            if (!block.contentType
                && (standsForHeader || withoutIndent(text()).startsWith(u'c', Qt::CaseInsensitive))) {
                const Field header = headerOf(text());
                if (header.enabled && sameWord(header.name.trimmed(), u"Content-Type"))
                    block.contentType = header.value.trimmed();
            }
            last = m_at;
            take(Role::Header);
        }
        return m_at;
    }

    /// Whether the body so far is multipart and not closed. Its parts may be responses.
    bool isAmongParts(QStringView type, int first, int last) const
    {
        if (!isMultipartType(type) || last < 0 || !m_outline.lines[first].text.startsWith(u"--"))
            return false;
        const QStringView latest = m_outline.lines[last].text.trimmed();
        return !latest.startsWith(u"--") || !latest.endsWith(u"--");
    }

    void scanBody(const Outline::Block &block)
    {
        const QString type = block.contentType.value_or(QString());
        int first = m_end;
        int last = -1;
        bool isExample = false;
        while (m_at < m_end) {
            if (takeAside())
                continue;
            isExample = isExample ? !isClearlyRequestLine(text())
                                  : isStatusLine(text()) && !isAmongParts(type, first, last);
            if (!isExample && !block.contentType && last < 0 && startsRequest(block))
                break;
            if (!isExample) {
                first = std::min(first, m_at);
                last = m_at;
            }
            take(isExample ? Role::ExampleResponse : Role::Body);
        }
        claimInnerLines(first, last, allowsInnerComments(type));
    }

    void claimInnerLines(int first, int last, bool allowsComments)
    {
        for (int line = first; line < last; ++line) {
            const Role found = role(line);
            if (found == Role::Blank || found == Role::Variable
                || (!allowsComments && m_outline.lines[line].isRemark()))
                role(line) = Role::Body;
        }
    }

    Outline &m_outline;
    int m_at;
    int m_end;
    bool m_isInPreamble = true;
    // Remembered, so that many openings without an end do not each search the rest.
    int m_scriptEnd = -1;
    int m_blockEnd = -1;
};

} // namespace

void scanSection(Outline &outline, int first, int end, const Outline::Block &start)
{
    SectionScanner(outline, first, end).scan(start);
}

} // namespace redial
