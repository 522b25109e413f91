#pragma once

#include "ui/documents/workspace.h"

#include <QStandardItemModel>

namespace redial::ui {

/// The scratch file, and under it the folders, files and requests of the open workspace.
class TreeModel : public QStandardItemModel
{
    Q_OBJECT

public:
    enum Role { KindRole = Qt::UserRole, PathRole, MethodRole, SearchRole, BrokenRole, ModifiedRole };

    TreeModel(Workspace &scratch, const QString &scratchPath, QObject *parent);

    /// Null: none is open.
    void setWorkspace(Workspace *workspace);

    /// An index that is not valid gives the workspace's own folder.
    Place placeOf(const QModelIndex &index) const;
    QModelIndex indexOf(const Place &place) const;

    /// Qt::AccessibleDescriptionRole puts into words what a row shows beside its name.
    QVariant data(const QModelIndex &index, int role) const override;
    Qt::DropActions supportedDropActions() const override { return Qt::MoveAction; }

signals:
    /// Files or folders have come or gone.
    void restructured();

private:
    void showFiles();
    void showDocument(const Document &document);
    QStandardItem &itemFor(const QString &path, Place::Kind kind);
    void prune(QStandardItem &parent, const QSet<QString> &kept);
    void showRequests(QStandardItem &file, const QList<RequestOutline> &requests);

    Workspace &m_scratch;
    Workspace *m_workspace = nullptr;
    QString m_scratchPath;
    /// Folders and files, by path.
    QHash<QString, QStandardItem *> m_items;
    QHash<QString, QList<RequestOutline>> m_shown;
};

} // namespace redial::ui
