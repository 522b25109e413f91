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

/// In lower case.
QString contentTypeOf(const Response &response);

// These are slow for a large body, so call them off the GUI thread.

/// In UTF-8. Empty if the body is not text, or is too large to show whole.
std::optional<QByteArray> wholeText(const Response &response);
RenderedBody renderBody(const Response &response, BodyMode mode, bool stillArriving);

} // namespace redial::ui
