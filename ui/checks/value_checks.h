#pragma once

#include "core/base/secrets.h"
#include "core/httpfile/request_form.h"
#include "core/json/json_spot.h"

namespace redial::ui {

struct OfferedCheck {
    /// For a menu.
    QString title;
    CheckLine line;
};

/// The capture and the expectation that could be made of a value in a response. No secret goes into them.
QList<OfferedCheck> checksOfferedFor(const JsonSpot &spot, const Secrets &secrets);

} // namespace redial::ui
