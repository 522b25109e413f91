#pragma once

#include "app/cli/console.h"
#include "core/audit/findings.h"
#include "core/lab/lab_rules.h"

#include <QHostAddress>

namespace redial::cli {

struct LabOptions {
    LabRules rules;
    QHostAddress address = QHostAddress::LocalHost;
    QList<AuditRule> allowed;
    bool json = false;
    /// The program and its arguments. Empty: serve until interrupted.
    QStringList command;
};

OrExit<LabOptions> readLabOptions(const QStringList &arguments);

} // namespace redial::cli
