#pragma once

#include "core/checks/check.h"
#include "core/httpfile/request_form.h"
#include "core/retry/policy.h"

#include <QHash>

namespace redial {

/// Policies and checks, each parsed once however many requests have it.
class ParseCache
{
public:
    Result<Policy> policy(const QString &text);
    Result<Check> check(const QString &text, CheckLine::Kind kind);

private:
    QHash<QString, Policy> m_policies;
    QHash<std::pair<int, QString>, Check> m_checks;
};

} // namespace redial
