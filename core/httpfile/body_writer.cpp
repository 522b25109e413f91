#include "core/httpfile/body_writer.h"

#include "core/http/body_encoding.h"
#include "core/httpfile/line_syntax.h"
#include "core/httpfile/multipart.h"
#include "core/httpfile/parameters.h"
#include "core/httpfile/spelling.h"

#include <QCryptographicHash>
#include <QSet>

namespace redial {
namespace {

bool holdsText(const BodySpec &body)
{
    return body.kind == BodyKind::Json || body.kind == BodyKind::Text;
}

bool fitsInForm(const Field &field)
{
    const QStringList pairs = encodePairs({field});
    return pairs.size() == 1 && fitsOnLine(pairs.first()) && decodePair(pairs.first()) == field
           && !(field.name + field.value).contains(QChar::ReplacementCharacter);
}

class BodyWriter
{
public:
    BodyWriter(const RequestForm &form, const FormLayout &current, bool keepsSpelling)
        : m_body(form.body), m_current(current), m_keepsSpelling(keepsSpelling),
          m_plan{.stored = {.kind = form.body.kind}, .headers = form.headers}, m_mark{.kind = form.body.kind}
    {
    }

    BodyPlan plan(const QString &freeSidePath)
    {
        chooseType();
        switch (m_body.kind) {
        case BodyKind::None: return m_plan;
        case BodyKind::Json:
        case BodyKind::Text: writeText(freeSidePath); break;
        case BodyKind::Form: writeForm(); break;
        case BodyKind::Multipart: writeMultipart(); break;
        case BodyKind::File: writeInclude(m_body.path, includesVariables(BodyKind::File)); break;
        }
        if (m_mark.hasAddedBoundary || m_plan.written.spec() != m_plan.stored || isMistakenForForm())
            m_plan.written.mark = m_mark;
        return m_plan;
    }

private:
    void chooseType()
    {
        const bool needsBoundary = m_body.kind == BodyKind::Multipart;
        const QList<qsizetype> rows = rowsNamed(m_plan.headers, ContentTypeName);
        if (!rows.isEmpty()) {
            QString &own = m_plan.headers[rows.first()].value;
            m_mark.hasAddedBoundary = needsBoundary && boundaryOf(own).isEmpty();
            if (m_mark.hasAddedBoundary)
                own += BoundaryParameter.toString() + boundary();
            m_plan.written.contentType = own.trimmed();
            return;
        }
        // A body that was written with no type stays so until its kind changes.
        const BodySpec &old = m_current.form.body;
        const bool wasUntyped =
            !m_current.impliedType && rowsNamed(m_current.form.headers, ContentTypeName).isEmpty();
        if (m_body.kind == BodyKind::None || (m_keepsSpelling && wasUntyped && old.kind == m_body.kind))
            return;
        m_plan.impliedType = QString::fromLatin1(usualContentType(m_body));
        if (needsBoundary && m_current.impliedType && boundary() == boundaryOf(m_current.body.contentType))
            m_plan.impliedType = m_current.impliedType->value;
        else if (needsBoundary)
            *m_plan.impliedType += BoundaryParameter.toString() + boundary();
        m_plan.written.contentType = *m_plan.impliedType;
    }

    /// The current one, unless it was the user's own or a value holds it.
    QString boundary() const
    {
        const bool wasChosen =
            m_current.impliedType || (m_current.body.mark && m_current.body.mark->hasAddedBoundary);
        QString boundary = wasChosen ? boundaryOf(m_current.body.contentType) : QString();
        const auto holdsIt = [&boundary](const Field &field) {
            return field.value.contains(u"--"_s + boundary);
        };
        while (boundary.isEmpty() || std::ranges::any_of(m_body.fields, holdsIt)) {
            const QByteArray next = QCryptographicHash::hash(boundary.toUtf8(), QCryptographicHash::Sha256);
            boundary = u"redial-"_s + QString::fromLatin1(next.toHex().first(16));
        }
        return boundary;
    }

    /// Unmarked, the lines of a form's type would be trimmed and joined when they are sent.
    bool isMistakenForForm() const
    {
        const bool wasUnmarked = !m_current.body.mark && isFormType(m_current.body.contentType)
                                 && m_current.form.body.kind == m_body.kind;
        return holdsText(m_body) && isFormType(m_plan.written.contentType) && !wasUnmarked;
    }

    bool includesVariables(BodyKind kind) const
    {
        return m_current.form.body.kind == kind && m_current.body.lines.value(0).startsWith(u"<@");
    }

    void writeInclude(const QString &path, bool hasVariables)
    {
        m_plan.stored.path = path;
        if (m_keepsSpelling && path == m_current.form.body.path && !path.isEmpty()
            && hasVariables == includesVariables(m_current.form.body.kind))
            m_plan.written.lines = m_current.body.lines;
        else if (!path.isEmpty())
            m_plan.written.lines = {includeLine(path, hasVariables)};
    }

    void writeText(const QString &freeSidePath)
    {
        const BodySpec &old = m_current.form.body;
        if (m_body.text.isEmpty() && !m_body.path.isEmpty()) {
            m_mark.isSideFile = true;
            return writeInclude(m_body.path, includesVariables(old.kind));
        }
        const QString text = QString::fromUtf8(m_body.text);
        const bool isExact = text.toUtf8() == m_body.text;
        if (isExact && writeLines(text))
            return;
        m_mark.isSideFile = true;
        m_plan.sideFile = {holdsText(old) && !old.path.isEmpty() ? old.path : freeSidePath, m_body.text};
        const bool hasBraces = withVariablesBlanked(text) != text || text.contains(u"\\{\\{");
        writeInclude(m_plan.sideFile->path, m_body.text.isValidUtf8() && hasBraces);
    }

    bool writeLines(const QString &text)
    {
        const QStringView kept = withoutTrailingSpace(text);
        const qsizetype start = kept.first(kept.size() - withoutIndent(kept).size()).lastIndexOf(u'\n') + 1;
        const QStringList lines = kept.isEmpty() ? QStringList() : kept.sliced(start).toString().split(u'\n');

        const BodySpec &old = m_current.form.body;
        const bool mayStay = m_keepsSpelling && holdsText(old) && old.path.isEmpty();
        const bool mayInclude = mayStay && m_current.body.hasIncludes();
        QSet<QString> handWritten;
        for (const QString &line : mayStay ? m_current.body.lines : QStringList()) {
            if (!isPlainBodyLine(line))
                handWritten.insert(line);
        }
        const auto fits = [&](const QString &line) {
            return isPlainBodyLine(line) || handWritten.contains(line)
                   || (mayInclude && line.startsWith(u'<') && fitsOnLine(line));
        };
        // Parts that are not closed would take in an example response below them.
        const bool mayRunOn = !m_keepsSpelling && lines.value(0).startsWith(u"--");
        if (mayRunOn || !std::ranges::all_of(lines, fits))
            return false;
        m_plan.written.lines = lines;
        m_plan.stored.text = m_body.text;
        m_mark.start = text.first(start);
        m_mark.end = text.sliced(kept.size());
        return true;
    }

    /// Leaves to directives the rows that lines cannot hold, and gives the rest.
    template <typename Predicate>
    QList<Field> rowsThatFit(Predicate fits)
    {
        m_plan.stored.fields = m_body.fields;
        QList<Field> fitting;
        for (qsizetype row = 0; row < m_body.fields.size(); ++row) {
            if (fits(m_body.fields[row]))
                fitting.append(m_body.fields[row]);
            else
                m_plan.written.rows.append({row, m_body.fields[row]});
        }
        return fitting;
    }

    void writeForm()
    {
        const bool wasForm = m_keepsSpelling && m_current.form.body.kind == BodyKind::Form;
        const QStringList old = wasForm ? m_current.body.lines : QStringList();
        const QString lineBreak = old.value(0).trimmed().endsWith(u'&') ? u"&\n"_s : u"\n&"_s;
        const QString text =
            encodePairs(rowsThatFit(fitsInForm), wasForm ? m_current.body.pairs() : QStringList())
                .join(old.size() > 1 ? lineBreak : u"&"_s);
        for (QString line : text.split(u'\n', Qt::SkipEmptyParts)) {
            // A name such as @a or //a would start a variable or a comment.
            if (!isPlainBodyLine(line))
                line.replace(0, 1, QString::fromLatin1(QUrl::toPercentEncoding(line.first(1))));
            m_plan.written.lines.append(line);
        }
    }

    void writeMultipart()
    {
        const QString boundary = boundaryOf(m_plan.written.contentType);
        const auto fits = [&boundary](const Field &field) { return fitsInMultipart(field, boundary); };
        m_plan.written.lines = multipartLines(rowsThatFit(fits), boundary);
    }

    const BodySpec &m_body;
    const FormLayout &m_current;
    bool m_keepsSpelling;
    BodyPlan m_plan;
    BodyMark m_mark;
};

} // namespace

BodyPlan planBody(const RequestForm &form, const FormLayout &current, const QString &freeSidePath,
                  bool keepsSpelling)
{
    return BodyWriter(form, current, keepsSpelling).plan(freeSidePath);
}

} // namespace redial
