#include "ui/theme/colors.h"

#include <QGuiApplication>
#include <QPalette>

namespace redial::ui {

QColor Colors::of(Tone tone) const
{
    switch (tone) {
    case Tone::Active: return accent;
    case Tone::Success: return success;
    case Tone::Warning: return warning;
    case Tone::Error: return error;
    case Tone::Lost: return lost;
    case Tone::Neutral: break;
    }
    return muted;
}

QColor Colors::tint(Tone tone) const
{
    return blend(of(tone), surface, 0.12F);
}

const Colors &colorsOf(Scheme scheme)
{
    static const Colors light{.window = 0xf5f6f8,
                              .surface = 0xffffff,
                              .hover = 0xe9ebf0,
                              .border = 0xd9dce3,
                              .text = 0x1c2028,
                              .muted = 0x5a6372,
                              .accent = 0x574bdb,
                              .success = 0x0f7544,
                              .warning = 0x935500,
                              .error = 0xbf2a35,
                              .lost = 0x9c2fa8,
                              .series = {0x574bdb, 0xb04a00, 0x007078, 0xb0287c, 0x4e6e00, 0x2061b0}};
    static const Colors dark{.window = 0x15171c,
                             .surface = 0x1c1f26,
                             .hover = 0x2a2e38,
                             .border = 0x343946,
                             .text = 0xe6e8ee,
                             .muted = 0x9ba4b4,
                             .accent = 0xa098ff,
                             .success = 0x4fcc8d,
                             .warning = 0xf0b450,
                             .error = 0xff7f85,
                             .lost = 0xe28bf0,
                             .series = {0xa098ff, 0xffa15c, 0x45cdd4, 0xff8ccb, 0xafd15c, 0x7db8ff}};
    return scheme == Scheme::Dark ? dark : light;
}

Scheme currentScheme()
{
    return QGuiApplication::palette().window().color().lightness() < 128 ? Scheme::Dark : Scheme::Light;
}

QColor blend(const QColor &color, const QColor &background, float share)
{
    const auto mix = [share](float top, float bottom) { return top * share + bottom * (1 - share); };
    return QColor::fromRgbF(mix(color.redF(), background.redF()), mix(color.greenF(), background.greenF()),
                            mix(color.blueF(), background.blueF()));
}

} // namespace redial::ui
