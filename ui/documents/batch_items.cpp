#include "ui/documents/batch_items.h"

#include "core/base/off_thread.h"

namespace redial::ui {
namespace {

Result<QList<BatchItem>> readItems(const Place &place, const QHash<QString, SharedSource> &open)
{
    const Result<QStringList> paths =
        place.kind == Place::Kind::Folder ? findRequestFiles(place.path) : QStringList{place.path};
    if (!paths)
        return std::unexpected(paths.error());
    QList<BatchItem> items;
    for (const QString &path : *paths) {
        const Result<SharedSource> source = open.contains(path) ? open[path] : readSource(path);
        if (!source)
            return std::unexpected(source.error());
        for (qsizetype index = 0; index < (*source)->content.requests.size(); ++index)
            items.append({*source, index});
    }
    return items;
}

} // namespace

void collectBatchItems(const Place &place, QObject *context,
                       const std::function<void(const Result<QList<BatchItem>> &)> &done)
{
    QHash<QString, SharedSource> open;
    for (const SharedDocument &document : place.workspace->documents())
        open.insert(document->path(), document->source());
    runOffThread(context, [place, open] { return readItems(place, open); }, done);
}

std::optional<BatchItem> ItemRefresher::operator()(const BatchItem &item)
{
    if (item.source != m_before || since(m_read) > std::chrono::milliseconds(100)) {
        const Result<SharedSource> source = m_workspace->sourceOf(item.source->path);
        if (!source)
            return std::nullopt;
        m_before = item.source;
        m_now = *source;
        m_idsBefore = {};
        m_idsBefore.follow({}, m_before->content);
        m_idsNow = m_idsBefore;
        m_idsNow.follow(m_before->content, m_now->content);
        m_read = Clock::now();
    }
    const RequestId id = m_idsBefore.at(item.index);
    const qsizetype index = m_idsNow.at(item.index) == id ? item.index : m_idsNow.indexOf(id);
    if (index < 0)
        return std::nullopt;
    // A request that was put in the place of a deleted one is not the one that the user means to repeat.
    const FileRequest &was = item.request();
    const FileRequest &is = m_now->content.requests[index];
    const bool akin =
        was.label() == is.label() || was.url == is.url
        || (was.method == is.method && m_before->content.requests.size() == m_now->content.requests.size());
    return akin ? std::optional(BatchItem{m_now, index}) : std::nullopt;
}

} // namespace redial::ui
