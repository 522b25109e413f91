#pragma once

#include "core/http/response.h"

#include <QImage>

namespace redial::ui {

enum class BodyMode { Pretty, Raw, Hex };

struct RenderedBody {
    /// UTF-8, unless there is an image.
    QByteArray text;
    bool isJson = false;
    QImage image;
    /// How what is shown differs from what came, if it does.
    QString note;
};

inline constexpr qint64 LargestShownText = 32 << 20;
/// Also the most that is shown of a body that is still arriving.
inline constexpr qint64 LargestShownHex = 1 << 20;

/// Slow for a large body, so call it off the GUI thread.
RenderedBody renderBody(const Response &response, BodyMode mode, bool stillArriving);

} // namespace redial::ui
