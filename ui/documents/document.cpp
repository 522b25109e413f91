#include "ui/documents/document.h"

#include "ui/documents/common_ends.h"

#include <QCryptographicHash>
#include <QFileInfo>

namespace redial::ui {
namespace {

/// The edits that take the result back to `text`.
QList<TextEdit> inverseOf(const QList<TextEdit> &edits, const QByteArray &text)
{
    QList<TextEdit> inverse;
    qsizetype growth = 0;
    for (const TextEdit &edit : edits) {
        const qsizetype start = edit.span.start + growth;
        inverse.append(
            {{start, start + edit.replacement.size()}, text.sliced(edit.span.start, edit.span.size())});
        growth += edit.replacement.size() - edit.span.size();
    }
    return inverse;
}

/// One edit that spans all the differences, so that views keep their place outside it.
TextEdit editBetween(const QByteArray &from, const QByteArray &to)
{
    const auto [head, tail] = commonEnds(from, to);
    return {{head, from.size() - tail}, to.sliced(head, to.size() - head - tail)};
}

/// The system would let an administrator replace such a file.
bool isMarkedReadOnly(const QString &path)
{
    const QFileInfo file(path);
    return file.exists()
           && !(file.permissions() & (QFile::WriteOwner | QFile::WriteGroup | QFile::WriteOther));
}

} // namespace

class Document::Command : public QUndoCommand
{
public:
    Command(Document &document, Edit kind, const Step &forward, const Step &back)
        : m_document(document), m_kind(kind), m_forward{forward}, m_back{back}
    {
    }

    void redo() override { performAll(m_forward); }
    void undo() override { performAll(m_back); }
    int id() const override { return m_kind == Edit::Single ? -1 : static_cast<int>(m_kind); }

    bool mergeWith(const QUndoCommand *other) override
    {
        constexpr qsizetype MostSteps = 40;
        constexpr qsizetype FarthestApart = 200;
        const auto &next = *static_cast<const Command *>(other);
        if (next.m_time - m_time > std::chrono::seconds(1) || m_forward.size() >= MostSteps
            || std::abs(next.place() - place()) > FarthestApart)
            return false;
        m_time = next.m_time;
        m_forward += next.m_forward;
        m_back = next.m_back + m_back;
        return true;
    }

private:
    qsizetype place() const { return m_forward.last().edits.value(0).span.start; }

    /// As one edit, so that a long run of typing is read once.
    void performAll(const QList<Step> &steps)
    {
        if (steps.size() == 1) {
            m_document.perform(steps.first());
            return;
        }
        Step whole;
        QByteArray text = m_document.file().text;
        for (const Step &step : steps) {
            text = FileChange{step.edits}.appliedTo(text);
            whole.sideFiles.insert(step.sideFiles);
        }
        whole.edits = {editBetween(m_document.file().text, text)};
        m_document.perform(whole);
    }

    Document &m_document;
    Edit m_kind;
    Clock::time_point m_time = Clock::now();
    QList<Step> m_forward;
    QList<Step> m_back;
};

Document::Document(const QString &path, const SharedSource &saved, FileAccess access)
    : m_source(saved ? saved : std::make_shared<SourceFile>(SourceFile{path, HttpFile::parse({})})),
      m_access(access), m_saved(saved ? FileContent(saved->content.text) : std::nullopt)
{
    m_undo.setUndoLimit(1000);
    m_ids.follow({}, file());
}

Document::~Document()
{
    emit closing();
}

void Document::setPath(const QString &path)
{
    publish(path, file());
    emit stateChanged();
}

RequestForm Document::form(qsizetype request)
{
    RequestForm form = formOf(file(), request);
    if (isInSideFile(form.body)) {
        const FileContent content = m_sideFiles.read(path(), form.body.path);
        form.body = content ? BodySpec{.kind = form.body.kind, .text = *content}
                            : BodySpec{.kind = BodyKind::File, .path = form.body.path};
    }
    return form;
}

void Document::setForm(qsizetype request, const RequestForm &form, Edit kind)
{
    const QString freeName = sideFileNameFor(request);
    const FileChange change = changeRequest(file(), request, form, freeName);
    QMap<QString, QByteArray> sideFiles;
    if (change.sideFile) {
        const auto &[name, content] = *change.sideFile;
        const FileContent before = m_sideFiles.read(path(), name);
        if (!before && name != freeName) {
            // The text names a file that is not the editor's to write, so the body gets one that is.
            RequestForm emptied = form;
            emptied.body = {};
            setForm(request, emptied, kind);
            setForm(request, form, kind);
            return;
        }
        if (before != content)
            sideFiles.insert(name, content);
    }
    apply(change.edits, kind, sideFiles);
}

QString Document::sideFileNameFor(qsizetype request)
{
    // A body that is typed over passes through empty, and should come back to the file that it had.
    QString &last = m_lastSideFiles[m_ids.at(request)];
    if (!last.isEmpty() && !file().text.contains(last.toUtf8()) && m_sideFiles.read(path(), last))
        return last;
    if (const BodySpec body = formOf(file(), request).body; isInSideFile(body))
        last = body.path;
    return SideFiles::freeName(path(), file().text);
}

void Document::apply(const QList<TextEdit> &edits, Edit kind, const QMap<QString, QByteArray> &sideFiles)
{
    if (edits.isEmpty() && sideFiles.isEmpty())
        return;
    Step forward{edits};
    Step back{inverseOf(edits, file().text)};
    for (const QString &name : sideFiles.keys()) {
        forward.sideFiles.insert(name, sideFiles[name]);
        back.sideFiles.insert(name, m_sideFiles.read(path(), name));
    }
    m_undo.push(new Command(*this, kind, forward, back));
}

Content Document::copyFor(const Document &target, const QByteArray &text)
{
    Content copy{text};
    const HttpFile copied = HttpFile::parse(text);
    for (qsizetype index = 0; index < copied.requests.size(); ++index) {
        const BodySpec body = formOf(copied, index).body;
        const FileContent content = isInSideFile(body) ? m_sideFiles.read(path(), body.path) : std::nullopt;
        if (content) {
            const QString name = SideFiles::freeName(target.path(), target.file().text + copy.text);
            copy.text.replace(body.path.toUtf8(), name.toUtf8());
            copy.sideFiles.insert(name, *content);
        }
    }
    return copy;
}

bool Document::isModified() const
{
    return m_saved.value_or("") != file().text || !m_source->sideFiles.isEmpty();
}

std::optional<QString> Document::save()
{
    if (const Result<FileContent> onDisk = contentOnDisk(path()); !onDisk)
        return onDisk.error().message;
    checkDisk();
    if (m_conflict)
        return tr("%1 was changed by another program").arg(QFileInfo(path()).fileName());
    if (!isModified() && m_saved)
        return std::nullopt;

    // The text goes last, so that it never names a body that is not there.
    QList<std::pair<QString, QByteArray>> files;
    for (const QString &name : m_source->sideFiles.keys())
        files.append({SideFiles::pathOf(path(), name), m_source->sideFiles[name]});
    files.append({path(), file().text});
    for (const auto &[target, content] : files) {
        if (isMarkedReadOnly(target))
            return tr("%1 is read-only").arg(target);
    }
    for (const auto &[target, content] : files) {
        if (std::optional<QString> problem = writeFile(target, content, m_access))
            return problem;
    }
    m_saved = file().text;
    m_sideFiles.acceptDisk(path());
    m_undo.setClean();
    publish(path(), file());
    emit stateChanged();
    return std::nullopt;
}

void Document::checkDisk()
{
    // A file may vanish for a moment, as in a change of branch, and that is no edit of the user's.
    const bool wasModified = isModified() && m_source != m_orphaned.lock();
    const Result<FileContent> onDisk = contentOnDisk(path());
    if (!onDisk)
        return;
    if (!*onDisk && !wasModified)
        m_orphaned = m_source;
    // A file that is gone, or that holds just these edits, has nothing to lose.
    if (!*onDisk || *onDisk == file().text) {
        m_saved = *onDisk;
        m_staleBase.reset();
    }
    const bool changed = *onDisk != m_saved || m_staleBase || m_sideFiles.changedOutside(path(), file().text);
    m_conflict = changed && (wasModified || revert());
    emit stateChanged();
}

std::optional<QString> Document::revert()
{
    FileContent onDisk;
    if (QFileInfo::exists(path())) {
        const Result<SharedSource> read = readSource(path());
        if (!read)
            return read.error().message;
        onDisk = (*read)->content.text;
    }
    Content content{onDisk.value_or("")};
    for (const QString &name : m_source->sideFiles.keys()) {
        if (const Result<FileContent> side = contentOnDisk(SideFiles::pathOf(path(), name)); side && *side)
            content.sideFiles.insert(name, **side);
    }
    m_saved = onDisk;
    m_staleBase.reset();
    m_conflict = false;
    m_sideFiles.acceptDisk(path());
    replaceText(content);
    return std::nullopt;
}

void Document::overruleDisk()
{
    if (const Result<FileContent> onDisk = contentOnDisk(path()))
        m_saved = *onDisk;
    m_staleBase.reset();
    m_sideFiles.acceptDisk(path());
    m_conflict = false;
    emit stateChanged();
}

QByteArray Document::baseDigest() const
{
    return m_staleBase ? *m_staleBase
                       : QCryptographicHash::hash(m_saved.value_or(""), QCryptographicHash::Sha256);
}

void Document::recover(const Content &draft, const QByteArray &baseDigest)
{
    if (baseDigest != this->baseDigest())
        m_staleBase = baseDigest;
    replaceText(draft);
    checkDisk();
}

void Document::replaceText(const Content &content, Edit kind)
{
    apply({editBetween(file().text, content.text)}, kind, content.sideFiles);
}

void Document::perform(const Step &step)
{
    for (const QString &name : step.sideFiles.keys())
        m_sideFiles.set(name, step.sideFiles[name]);
    HttpFile next = HttpFile::parse(FileChange{step.edits}.appliedTo(file().text));
    m_ids.follow(file(), next);
    publish(path(), std::move(next));
    emit edited(step.edits);
    emit stateChanged();
}

void Document::publish(const QString &path, HttpFile file)
{
    const QMap<QString, QByteArray> sideFiles = m_sideFiles.unsaved(file.text);
    m_source = std::make_shared<SourceFile>(SourceFile{path, std::move(file), sideFiles});
}

} // namespace redial::ui
