#pragma once

#include "ui/documents/document.h"

#include <QThreadPool>

class QLockFile;

namespace redial::ui {

/// Keeps a copy of each document's unsaved edits, which only the user can read, so that they outlive the
/// process however it ends. A running instance holds a lock on its own.
class DraftStore : public QObject
{
    Q_OBJECT

public:
    struct Draft {
        QString path;
        Content content;
        QByteArray baseDigest;
        QString file;
        std::shared_ptr<QLockFile> lock;
    };

    explicit DraftStore(QString folder);

    /// The drafts of files under `root` that no running instance holds: one for each file, the latest.
    QList<Draft> abandoned(const QString &root);
    /// For as long as the document lives, which must not be longer than the store.
    void keep(Document &document, const std::optional<Draft> &recovered = std::nullopt);

signals:
    void failed(const QString &message);

private:
    class Keeper;

    QString m_folder;
    QThreadPool m_writer;
};

} // namespace redial::ui
