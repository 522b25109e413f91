#pragma once

#include "core/audit/inference.h"

namespace redial {

/// The gravest first.
enum class AuditRule {
    UnsafeRepeat,
    KeyChanged,
    RetryAfterIgnored,
    RetriedPermanentError,
    Unbounded,
    NoBackoff,
    NoJitter
};

inline constexpr auto AuditRuleNames = std::to_array<Named<AuditRule>>({
    {AuditRule::UnsafeRepeat, u"unsafe-repeat"},
    {AuditRule::KeyChanged, u"key-changed"},
    {AuditRule::RetryAfterIgnored, u"retry-after-ignored"},
    {AuditRule::RetriedPermanentError, u"retried-permanent-error"},
    {AuditRule::Unbounded, u"unbounded"},
    {AuditRule::NoBackoff, u"no-backoff"},
    {AuditRule::NoJitter, u"no-jitter"},
});

struct Finding {
    AuditRule rule{};
    CallId call = CallId::None;
    /// The call's title.
    QString request;
    /// What the lab saw, in sentences.
    QString evidence;
};

QString fixFor(AuditRule rule);

/// At most one for each rule.
QList<Finding> findingsIn(const Call &call, const Inference &backoff, qint64 mostAttempts);

} // namespace redial
