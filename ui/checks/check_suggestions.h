#pragma once

#include "core/httpfile/request_form.h"

namespace redial::ui {

struct CheckSuggestion {
    QString word;
    QString meaning;
    /// The whole text once it is taken.
    QString text;
};

/// What could come at the end of a check that is being typed: its subject, its operator or its value.
QList<CheckSuggestion> suggestForCheck(const QString &typed, CheckLine::Kind kind);

} // namespace redial::ui
