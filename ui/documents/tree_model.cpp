#include "ui/documents/tree_model.h"

#include "ui/documents/common_ends.h"

namespace redial::ui {
namespace {

Place::Kind kindOf(const QStandardItem &item)
{
    return static_cast<Place::Kind>(item.data(TreeModel::KindRole).toInt());
}

QStandardItem *makeItem(Place::Kind kind)
{
    auto *item = new QStandardItem;
    item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsDragEnabled);
    item->setDropEnabled(kind != Place::Kind::Request);
    item->setData(static_cast<int>(kind), TreeModel::KindRole);
    return item;
}

QStandardItem *makeRequestItem(const RequestOutline &request)
{
    QStandardItem *item = makeItem(Place::Kind::Request);
    item->setText(request.label);
    item->setData(request.method, TreeModel::MethodRole);
    item->setData(request.method + u' ' + request.place + u' ' + request.label, TreeModel::SearchRole);
    if (request.isBroken)
        item->setData(true, TreeModel::BrokenRole);
    return item;
}

} // namespace

TreeModel::TreeModel(Workspace &scratch, const QString &scratchPath, QObject *parent)
    : QStandardItemModel(parent), m_scratch(scratch), m_scratchPath(scratchPath)
{
    QStandardItem *item = makeItem(Place::Kind::File);
    item->setText(scratch.name());
    item->setData(scratch.name(), SearchRole);
    item->setData(scratchPath, PathRole);
    item->setDragEnabled(false);
    appendRow(item);
    m_items.insert(scratchPath, item);
    connect(&scratch, &Workspace::documentChanged, this, [this](const Document &document) {
        if (document.path() == m_scratchPath)
            showDocument(document);
    });
    if (const SharedDocument document = scratch.find(scratchPath))
        showDocument(*document);
}

void TreeModel::setWorkspace(Workspace *workspace)
{
    if (m_workspace)
        m_workspace->disconnect(this);
    prune(*invisibleRootItem(), {m_scratchPath});
    m_workspace = workspace;
    if (!workspace)
        return;
    connect(workspace, &Workspace::filesChanged, this, &TreeModel::showFiles);
    connect(workspace, &Workspace::documentChanged, this, &TreeModel::showDocument);
    showFiles();
}

Place TreeModel::placeOf(const QModelIndex &index) const
{
    const QStandardItem *item = itemFromIndex(index);
    if (!item)
        return {m_workspace, Place::Kind::Folder, m_workspace ? m_workspace->root() : QString()};
    const bool isRequest = kindOf(*item) == Place::Kind::Request;
    const QString path = (isRequest ? item->parent() : item)->data(PathRole).toString();
    return {path == m_scratchPath ? &m_scratch : m_workspace, kindOf(*item), path,
            isRequest ? index.row() : -1};
}

QModelIndex TreeModel::indexOf(const Place &place) const
{
    const QStandardItem *item = m_items.value(place.path);
    if (item && place.kind == Place::Kind::Request)
        item = item->child(static_cast<int>(place.request));
    return item ? item->index() : QModelIndex();
}

QVariant TreeModel::data(const QModelIndex &index, int role) const
{
    if (role != Qt::AccessibleDescriptionRole)
        return QStandardItemModel::data(index, role);
    QStringList words{index.data(MethodRole).toString(),
                      index.data(BrokenRole).toBool() ? tr("has a problem") : QString(),
                      index.data(ModifiedRole).toBool() ? tr("not saved") : QString()};
    words.removeAll(QString());
    return words.join(u", ");
}

void TreeModel::showFiles()
{
    const QList<FileOutline> files = m_workspace->files();
    QSet<QString> kept{m_scratchPath, m_workspace->root()};
    const auto keep = [&kept](QString path) {
        for (; !path.isEmpty() && !kept.contains(path); path = path.section(u'/', 0, -2))
            kept.insert(path);
    };
    for (const FileOutline &file : files)
        keep(file.path);
    std::ranges::for_each(m_workspace->newFolders(), keep);
    prune(*invisibleRootItem(), kept);

    for (const QString &folder : m_workspace->newFolders())
        itemFor(folder, Place::Kind::Folder);
    for (const FileOutline &file : files) {
        QStandardItem &item = itemFor(file.path, Place::Kind::File);
        const SharedDocument document = m_workspace->find(file.path);
        item.setData(!file.problem.isEmpty(), BrokenRole);
        item.setData(document && document->isModified(), ModifiedRole);
        showRequests(item, file.requests);
    }
    emit restructured();
}

void TreeModel::showDocument(const Document &document)
{
    QStandardItem &item = itemFor(document.path(), Place::Kind::File);
    item.setData(document.isModified() && document.path() != m_scratchPath, ModifiedRole);
    showRequests(item, outlineOf(*document.source()));
}

QStandardItem &TreeModel::itemFor(const QString &path, Place::Kind kind)
{
    if (QStandardItem *item = m_items.value(path))
        return *item;
    if (!path.startsWith(m_workspace->root() + u'/'))
        return *invisibleRootItem();
    QStandardItem &parent = itemFor(path.section(u'/', 0, -2), Place::Kind::Folder);
    QStandardItem *item = makeItem(kind);
    item->setText(path.section(u'/', -1));
    item->setData(item->text(), SearchRole);
    item->setData(path, PathRole);

    // A scan gives the files in order, so the place is nearly always the end.
    int row = parent.rowCount();
    const int first = &parent == invisibleRootItem() ? 1 : 0;
    while (row > first && comesBefore(item->text(), parent.child(row - 1)->text()))
        --row;
    parent.insertRow(row, item);
    m_items.insert(path, item);
    return *item;
}

void TreeModel::prune(QStandardItem &parent, const QSet<QString> &kept)
{
    for (int row = parent.rowCount() - 1; row >= 0; --row) {
        QStandardItem &item = *parent.child(row);
        if (kindOf(item) == Place::Kind::Folder)
            prune(item, kept);
        if (const QString path = item.data(PathRole).toString(); !kept.contains(path)) {
            m_items.remove(path);
            m_shown.remove(path);
            parent.removeRow(row);
        }
    }
}

void TreeModel::showRequests(QStandardItem &file, const QList<RequestOutline> &requests)
{
    const QList<RequestOutline> shown = std::exchange(m_shown[file.data(PathRole).toString()], requests);
    const auto [head, tail] = commonEnds(shown, requests);
    QList<QStandardItem *> rows;
    for (qsizetype index = head; index < requests.size() - tail; ++index)
        rows.append(makeRequestItem(requests[index]));

    const auto first = static_cast<int>(head);
    const auto replaced = static_cast<int>(shown.size() - head - tail);
    // An edit of one request keeps its row, and so the selection.
    if (replaced == 1 && rows.size() == 1) {
        file.setChild(first, rows.first());
        return;
    }
    if (replaced > 0)
        file.removeRows(first, replaced);
    if (!rows.isEmpty())
        file.insertRows(first, rows);
}

} // namespace redial::ui
