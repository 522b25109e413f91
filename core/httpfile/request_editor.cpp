#include "core/httpfile/body_writer.h"
#include "core/httpfile/editing.h"
#include "core/httpfile/line_editor.h"
#include "core/httpfile/line_syntax.h"
#include "core/httpfile/parameters.h"
#include "core/httpfile/request_line.h"
#include "core/httpfile/spelling.h"

namespace redial {
namespace {

using Role = Outline::Role;

/// How much of the text around a change is put in order. Each is tried only if the one before does not
/// read back, which takes a file that leans on the format's gaps.
enum class Care { ChangeOnly, Separate, Respell };

template <typename Row, typename Spell>
QStringList spelt(const QList<Row> &rows, Spell spell)
{
    QStringList lines;
    for (const Row &row : rows)
        lines.append(spell(row));
    return lines;
}

/// The rows that the URL does not hold.
QList<PlacedField> parametersOutsideUrl(const RequestForm &form)
{
    const QList<Field> inUrl = parametersOf(form.url, {});
    QList<PlacedField> rows;
    for (qsizetype row = 0; row < form.parameters.size(); ++row) {
        const Field field{form.parameters[row].name, form.parameters[row].value,
                          form.parameters[row].enabled};
        const qsizetype next = row - rows.size();
        if (!field.enabled || (field.isBlank() && (next >= inUrl.size() || !inUrl[next].isBlank())))
            rows.append({row, field});
    }
    return rows;
}

/// Without what a form can hold but does not mean.
RequestForm meantForm(RequestForm form)
{
    form.parameters = withPlaced(parametersOf(form.url, {}), parametersOutsideUrl(form));
    for (Field &header : form.headers)
        header.isFile = false;
    if (form.settings.auth)
        form.settings.auth = *parseAuth(authText(*form.settings.auth));
    return form;
}

class RequestEditor
{
public:
    RequestEditor(const HttpFile &file, qsizetype request, const FormLayout &current, const RequestForm &form,
                  const BodyPlan &body, Care care)
        : m_outline(*file.outline), m_block(m_outline.blocks[request]), m_current(current), m_form(form),
          m_body(body), m_care(care), m_editor(file, m_block.first),
          m_lastOfHead((QList{m_block.requestLine} + m_outline.linesOf(m_block, Role::UrlPart)
                        + m_outline.linesOf(m_block, Role::Header))
                           .last())
    {
        writeTitle();
        writeSettings();
        m_editor.update(current.checkLines, spelt(current.form.checks, checkDirective),
                        spelt(form.checks, checkDirective), m_block.requestLine);
        writeRows(Topic::Parameter, parametersOutsideUrl(form));
        writeRequestLine();
        writeHeaders();
        writeAuth();
        writeBody();
        const auto next = m_outline.blocks.begin() + request + 1;
        if (care != Care::ChangeOnly && next != m_outline.blocks.end() && !next->titleLine)
            m_editor.insertBefore(next->first, separatorLine({}));
    }

    QList<TextEdit> edits() const { return m_editor.edits(); }

private:
    void writeDirectives(Topic topic, QStringList lines)
    {
        lines.removeAll(QString());
        m_editor.rewrite(m_current.directiveLines.value(topic), lines, m_block.requestLine);
    }

    void writeRows(Topic topic, const QList<PlacedField> &rows)
    {
        writeDirectives(topic,
                        spelt(rows, [topic](const PlacedField &row) { return placedDirective(topic, row); }));
    }

    void writeTitle()
    {
        const bool isChanged = m_form.title != m_current.form.title;
        const bool needsShield = m_care != Care::ChangeOnly && &m_block != &m_outline.blocks.front();
        if (!m_block.titleLine && (isChanged || needsShield)) {
            m_editor.insertBefore(m_block.first, separatorLine(m_form.title));
        } else if (isChanged) {
            // With no title at all, the separator below would give one.
            const bool isDescribed = m_outline.lines[*m_block.titleLine + 1].role == Role::Separator;
            const QString empty = m_form.title.isEmpty() && isDescribed ? u' ' + inQuotes({}) : QString();
            m_editor.replace(*m_block.titleLine, separatorLine(m_form.title) + empty);
        }
    }

    void writeSettings()
    {
        for (const Topic topic : SettingTopics) {
            const QString line = settingDirective(m_form.settings, topic);
            if (topic != Topic::Auth && line != settingDirective(m_current.form.settings, topic))
                writeDirectives(topic, {line});
        }
    }

    void writeRequestLine()
    {
        if (m_form.method == m_current.form.method && m_form.url == m_current.form.url)
            return;
        const QList<QStringView> old = m_outline.urlLines(m_block);
        RequestLine line = RequestLine::read(old);
        line.method = m_form.method;
        line.url = m_form.url;
        m_editor.rewrite(QList{m_block.requestLine} + m_outline.linesOf(m_block, Role::UrlPart),
                         m_care == Care::Respell ? QStringList{line.text()} : line.linesLike(old), 0);
    }

    void writeHeaders()
    {
        QStringList have = spelt(m_current.form.headers, headerLine);
        const std::optional<BodyMark> &mark = m_current.body.mark;
        if (m_care == Care::Respell)
            have.fill({});
        else if (mark && mark->hasAddedBoundary && m_current.form.body.kind == BodyKind::Multipart)
            have[rowsNamed(m_current.form.headers, ContentTypeName).first()].clear();
        m_editor.update(m_current.headerLines, have, spelt(m_body.headers, headerLine), m_lastOfHead + 1);

        const std::optional<Lined<QString>> &old = m_current.impliedType;
        if (m_body.impliedType != (old ? std::optional(old->value) : std::nullopt))
            writeImplied(old ? std::optional(old->line) : std::nullopt, ContentTypeName, m_body.impliedType);

        const auto markIfLifted = [this](QStringView name, auto isLifted) {
            const QList<qsizetype> rows = rowsNamed(m_form.headers, name);
            const bool isNeeded = rows.size() == 1 && isLifted(m_form.headers[rows.first()].value);
            return isNeeded ? directiveLine(u"as-typed %1"_s.arg(name)) : QString();
        };
        const auto isImplied = [this](const QString &type) { return isUsualType(type, m_body.stored); };
        const auto isAuth = [this](const QString &value) {
            return !m_form.settings.auth && authOfHeader(value);
        };
        writeDirectives(Topic::AsTyped,
                        {markIfLifted(ContentTypeName, isImplied), markIfLifted(AuthorizationName, isAuth)});
    }

    void writeImplied(std::optional<int> line, QStringView name, const std::optional<QString> &value)
    {
        m_editor.rewrite(line ? QList{*line} : QList<int>(),
                         value ? QStringList{headerLine({name.toString(), *value})} : QStringList(),
                         m_lastOfHead + 1);
    }

    void writeAuth()
    {
        const std::optional<AuthSpec> &auth = m_form.settings.auth;
        const bool hasOwnHeader = !rowsNamed(m_form.headers, AuthorizationName).isEmpty();
        if (auth == m_current.form.settings.auth && !(hasOwnHeader && m_current.authLine))
            return;
        const std::optional<QString> header = auth && !hasOwnHeader ? headerOfAuth(*auth) : std::nullopt;
        writeImplied(m_current.authLine, AuthorizationName, header);
        writeDirectives(Topic::Auth, {header ? QString() : settingDirective(m_form.settings, Topic::Auth)});
    }

    void writeBody()
    {
        const WrittenBody &old = m_current.body;
        const WrittenBody &body = m_body.written;
        const auto addsBoundary = [](const WrittenBody &some) {
            return some.mark && some.mark->hasAddedBoundary;
        };
        if (m_body.stored == m_current.form.body && body.contentType == old.contentType && !m_body.sideFile
            && addsBoundary(body) == addsBoundary(old) && m_care != Care::Respell)
            return;
        writeDirectives(Topic::Body, {body.mark ? body.mark->directive() : QString()});
        writeRows(Topic::Field, body.rows);

        QList<int> lines = m_outline.linesOf(m_block, Role::Body);
        if (m_care == Care::Respell && !lines.isEmpty()) {
            m_editor.rewrite(lines, {}, 0);
            m_editor.insertBefore(lines.first(), {});
            lines.clear();
        }
        writeBodyLines(lines, body);
    }

    void writeBodyLines(const QList<int> &lines, const WrittenBody &body)
    {
        const auto isGap = [this](int line) {
            return line == m_block.end || m_outline.lines[line].role == Role::Blank;
        };
        if (lines.isEmpty() ? !body.lines.isEmpty() : !hasBlankAbove(lines.first()))
            m_editor.insertBefore(lines.value(0, m_lastOfHead + 1), {});
        m_editor.rewrite(lines, body.lines, m_lastOfHead + 1);

        if (lines.isEmpty()) {
            if (!body.lines.isEmpty() && !isGap(m_lastOfHead + 1))
                m_editor.insertBefore(m_lastOfHead + 1, {});
            return;
        }
        const bool isUnbroken = lines.last() - lines.first() + 1 == lines.size();
        if (body.lines.isEmpty() && isUnbroken && isGap(lines.first() - 1) && isGap(lines.last() + 1))
            m_editor.remove(lines.first() - 1);
        if (!allowsInnerComments(body.contentType))
            moveCommentsOut(lines.first(), lines.last());
    }

    bool hasBlankAbove(int bodyLine) const
    {
        return std::any_of(m_outline.lines.begin() + m_lastOfHead, m_outline.lines.begin() + bodyLine,
                           [](const Outline::Line &line) { return line.role == Role::Blank; });
    }

    /// Under its new type, they would be sent with the body.
    void moveCommentsOut(int first, int last)
    {
        for (int line = first; line < last; ++line) {
            if (m_outline.lines[line].isRemark()) {
                m_editor.remove(line);
                m_editor.insertBefore(m_block.requestLine, m_outline.lines[line].text.toString());
            }
        }
    }

    const Outline &m_outline;
    const Outline::Block &m_block;
    const FormLayout &m_current;
    const RequestForm &m_form;
    const BodyPlan &m_body;
    Care m_care;
    LineEditor m_editor;
    int m_lastOfHead;
};

/// Reads the changed request again, with any neighbour that no separator shields from it.
bool readsBack(const HttpFile &file, qsizetype request, FileChange change, const RequestForm &form, Care care)
{
    const std::vector<Outline::Block> &blocks = file.outline->blocks;
    const auto isUnseparated = [&](qsizetype index) {
        return care == Care::ChangeOnly && index > 0 && index < std::ssize(blocks)
               && !blocks[index].titleLine;
    };
    const qsizetype first = isUnseparated(request) ? request - 1 : request;
    const qsizetype last = isUnseparated(request + 1) ? request + 1 : request;
    const Span own = file.requests[request].span;
    const Span window{file.requests[first].span.start, file.requests[last].span.end};
    for (TextEdit &edit : change.edits)
        edit.span = {edit.span.start - window.start, edit.span.end - window.start};

    const Outline changed(change.appliedTo(file.text.sliced(window.start, window.size())));
    if (std::ssize(changed.blocks) != last - first + 1)
        return false;
    const Outline::Block &block = changed.blocks[request - first];
    return (first == request || changed.startOf(block.first) == own.start - window.start)
           && (last == request || changed.size - changed.startOf(block.end) == window.end - own.end)
           && FormLayout::read(changed, block).form == form;
}

} // namespace

RequestForm formOf(const HttpFile &file, qsizetype request)
{
    return FormLayout::read(*file.outline, file.outline->blocks[request]).form;
}

FileChange changeRequest(const HttpFile &file, qsizetype request, const RequestForm &form,
                         const QString &freeSidePath)
{
    const FormLayout current = FormLayout::read(*file.outline, file.outline->blocks[request]);
    const RequestForm meant = meantForm(form);
    FileChange change;
    if (meant == current.form)
        return change;
    for (const Care care : {Care::ChangeOnly, Care::Separate, Care::Respell}) {
        const BodyPlan body = planBody(meant, current, freeSidePath, care != Care::Respell);
        change = {RequestEditor(file, request, current, meant, body, care).edits(), body.sideFile};
        RequestForm stored = meant;
        stored.body = body.stored;
        if (readsBack(file, request, change, stored, care))
            break;
    }
    return change;
}

} // namespace redial
