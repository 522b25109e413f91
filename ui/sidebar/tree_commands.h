#pragma once

#include "ui/documents/file_operations.h"
#include "ui/documents/studio.h"

#include <QWidget>

namespace redial::ui {

/// What a user can do to a folder, a file or a request. A change to a file that had no unsaved edits is
/// saved.
class TreeCommands : public QObject
{
    Q_OBJECT

public:
    /// Its questions appear over `parent`.
    TreeCommands(Studio &studio, QWidget *parent);

    /// After a request, at the end of a file, or in a new file of a folder.
    void newRequest(const Place &place);
    void newFile(const Place &place);
    void newFolder(const Place &place);
    void newSetup(const Place &place, const QByteArray &text, Entry entry = Entry::Setup);
    void rename(const Place &place);
    void duplicate(const Place &place);
    void askWhereToMove(const Place &place);
    /// Onto a request means before it.
    void move(const Place &from, const Place &onto);
    void remove(const Place &place);
    /// Shows the scratch request that has this text, and adds it if there is none.
    void showInScratch(const QByteArray &text);

signals:
    void openRequested(const redial::ui::Place &place);
    /// A new request waits for its URL.
    void requestAdded();
    void requestDeleted(const QString &label);
    void trashed(const QString &path);
    void failed(const QString &message);

private:
    /// Opens the file in a tab, where the edit can be undone. `edit` gives the request to show.
    void editFile(const Place &place, const std::function<qsizetype(Document &)> &edit);
    void ask(const QString &title, const QString &acceptTitle, const QString &label, const QString &initial,
             const std::function<std::optional<QString>(const QString &)> &accept);
    std::optional<QString> moveRequestTo(const Place &from, const Place &onto);
    std::optional<QString> moveToTyped(const Place &place, const QString &typed);
    void report(const std::optional<QString> &problem);

    Studio &m_studio;
    QWidget *m_parent;
};

} // namespace redial::ui
