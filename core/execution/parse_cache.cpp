#include "core/execution/parse_cache.h"

#include "core/checks/capture.h"
#include "core/retry/policy_text.h"

namespace redial {
namespace {

template <typename Key, typename Value, typename Parse>
Result<Value> parsedOnce(QHash<Key, Value> &cache, const Key &key, Parse parse)
{
    constexpr qsizetype MostKept = 1000;
    if (const auto known = cache.constFind(key); known != cache.constEnd())
        return *known;
    Result<Value> value = parse();
    if (cache.size() == MostKept)
        cache.clear();
    if (value)
        cache.insert(key, *value);
    return value;
}

} // namespace

Result<Policy> ParseCache::policy(const QString &text)
{
    return parsedOnce(m_policies, text, [&text] { return parsePolicy(text); });
}

Result<Check> ParseCache::check(const QString &text, CheckLine::Kind kind)
{
    return parsedOnce(m_checks, std::pair(static_cast<int>(kind), text), [&]() -> Result<Check> {
        if (kind != CheckLine::Kind::Capture)
            return Check::parse(text,
                                kind == CheckLine::Kind::Until ? Check::Kind::Until : Check::Kind::Expect);
        const Result<Capture> capture = Capture::parse(text);
        if (!capture)
            return std::unexpected(capture.error());
        return capture->asCheck();
    });
}

} // namespace redial
