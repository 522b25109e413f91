#pragma once

#include "core/httpfile/request_form.h"

namespace redial {

struct TranslatedScript {
    QList<CheckLine> checks;
    /// The statements that no check or capture stands for.
    qsizetype leftOut = 0;
};

/// Of a script that runs after the response.
TranslatedScript translateTests(const QString &source);

} // namespace redial
