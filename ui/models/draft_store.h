#pragma once

#include "ui/models/draft.h"

#include <QThreadPool>

namespace redial::ui {

struct StoredDrafts {
    Draft current;
    /// Those that a scenario or a new request took the place of, the latest first.
    QList<Draft> earlier;
};

/// Keeps the last request in a file that only its owner can read.
class DraftStore : public QObject
{
    Q_OBJECT

public:
    explicit DraftStore(QString folder);

    /// Empty if there is none. A file that cannot be read is set aside, and the error says where.
    Result<std::optional<StoredDrafts>> load() const;
    /// Writes in the background. Destroying the store waits for it.
    void save(const StoredDrafts &drafts);

signals:
    void saveFailed(const QString &message);

private:
    QString path() const;

    QString m_folder;
    QThreadPool m_writer;
};

} // namespace redial::ui
