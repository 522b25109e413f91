#pragma once

#include "core/base/files.h"
#include "core/httpfile/editing.h"
#include "core/workspace/workspace.h"
#include "ui/documents/request_ids.h"
#include "ui/documents/side_files.h"

#include <QUndoStack>

namespace redial::ui {

/// Text with the side files that it names.
struct Content {
    QByteArray text;
    QMap<QString, QByteArray> sideFiles;
};

/// A `.http` file being edited, or a lab's set-up, of which only the text counts. The text is the document:
/// the form and the source are both views of it.
class Document : public QObject
{
    Q_OBJECT

public:
    /// Changes of one kind that follow each other quickly are undone together.
    enum class Edit { Single, InForm, InSource };

    /// `saved` is null for a file that does not exist yet.
    Document(const QString &path, const SharedSource &saved, FileAccess access);
    ~Document() override;
    Q_DISABLE_COPY_MOVE(Document)

    const QString &path() const { return m_source->path; }
    void setPath(const QString &path);
    const SharedSource &source() const { return m_source; }
    const HttpFile &file() const { return m_source->content; }
    const RequestIds &ids() const { return m_ids; }
    QUndoStack &undoStack() { return m_undo; }

    /// With the body of its side file, if it has one.
    RequestForm form(qsizetype request);
    void setForm(qsizetype request, const RequestForm &form, Edit kind = Edit::InForm);
    void apply(const QList<TextEdit> &edits, Edit kind = Edit::Single,
               const QMap<QString, QByteArray> &sideFiles = {});
    void replaceText(const Content &content, Edit kind = Edit::Single);
    /// Some of its text, made fit for another document, or another place in this one, with side files of its
    /// own.
    Content copyFor(const Document &target, const QByteArray &text);

    bool isModified() const;
    /// The file on disk has changed under edits that are not saved.
    bool hasConflict() const { return m_conflict; }
    /// Returns the reason if it could not. It never overwrites a change that it has not been told to.
    [[nodiscard]] std::optional<QString> save();
    /// With no edits of its own, it takes on what the disk now has.
    void checkDisk();
    /// Drops the edits, in a step that can be undone.
    [[nodiscard]] std::optional<QString> revert();
    /// Lets the next save replace what the disk now has.
    void overruleDisk();

    /// Names the version on disk that the edits were made to.
    QByteArray baseDigest() const;
    void recover(const Content &draft, const QByteArray &baseDigest);

signals:
    /// The edits are in the text as it was.
    void edited(const QList<redial::TextEdit> &edits);
    /// Its path, or whether it is modified or in conflict, may have changed.
    void stateChanged();
    void closing();

private:
    struct Step {
        QList<TextEdit> edits;
        QMap<QString, FileContent> sideFiles;
    };
    class Command;

    QString sideFileNameFor(qsizetype request);
    void perform(const Step &step);
    void publish(const QString &path, HttpFile file);

    SharedSource m_source;
    FileAccess m_access;
    FileContent m_saved;
    /// Of a recovered draft whose file has since changed.
    std::optional<QByteArray> m_staleBase;
    /// The text as it stood, with no edits, when its file was deleted.
    std::weak_ptr<const SourceFile> m_orphaned;
    bool m_conflict = false;
    SideFiles m_sideFiles;
    QMap<RequestId, QString> m_lastSideFiles;
    RequestIds m_ids;
    QUndoStack m_undo;
};

} // namespace redial::ui
