#include "core/execution/batch_plan.h"

#include <QSet>

namespace redial {
namespace {

class BatchPlanner
{
public:
    BatchPlanner(ScopeCache &scopes, Memory &memory) : m_scopes(scopes), m_memory(memory) {}

    BatchPlan take() { return std::move(m_plan); }

    void add(const BatchItem &item, qsizetype lane)
    {
        if (lane == m_plan.lanes.size())
            m_plan.lanes.emplace_back();
        if (!item.request().name.isEmpty()) {
            if (m_broughtForward.remove(keyOf(item, lane)))
                return;
            m_planned.insert(keyOf(item, lane));
        }
        // A stack of our own, since a chain of references may be as long as the file.
        QList<std::pair<BatchItem, qsizetype>> stack{{item, 0}};
        while (!stack.isEmpty()) {
            auto &[top, followed] = stack.last();
            if (followed == top.request().references.size() || top.request().isDisabled) {
                m_plan.lanes[lane].append(m_plan.items.size());
                m_plan.items.append(stack.takeLast().first);
            } else if (const std::optional<BatchItem> needed = stillNeeded(top, followed++, lane)) {
                stack.append({*needed, 0});
            }
        }
    }

private:
    using Key = std::pair<QString, std::pair<qsizetype, qsizetype>>;

    static Key keyOf(const BatchItem &item, qsizetype lane)
    {
        return {item.source->path, {item.index, lane}};
    }

    std::optional<BatchItem> stillNeeded(const BatchItem &item, qsizetype reference, qsizetype lane)
    {
        const QString &name = item.request().references[reference];
        const std::shared_ptr<const FileScope> scope = m_scopes.scopeOf(item.source);
        const BatchItem *named = scope->requestNamed(name);
        if (!named || m_planned.contains(keyOf(*named, lane)) || m_memory.response(named->source->path, name))
            return std::nullopt;
        m_planned.insert(keyOf(*named, lane));
        m_broughtForward.insert(keyOf(*named, lane));
        return *named;
    }

    ScopeCache &m_scopes;
    Memory &m_memory;
    BatchPlan m_plan;
    QSet<Key> m_planned;
    QSet<Key> m_broughtForward;
};

} // namespace

BatchPlan BatchPlan::of(const QList<BatchItem> &items, bool laneForEachFile, ScopeCache &scopes,
                        Memory &memory)
{
    BatchPlanner planner(scopes, memory);
    QHash<QString, qsizetype> lanes;
    for (const BatchItem &item : items) {
        const QString file = laneForEachFile ? item.source->path : QString();
        if (!lanes.contains(file))
            lanes.insert(file, lanes.size());
        planner.add(item, lanes.value(file));
    }
    return planner.take();
}

} // namespace redial
