#pragma once

#include <QColor>

#include <array>
#include <cstdint>

namespace redial::ui {

enum class Scheme { Light, Dark };

/// What a colour says. It always comes with text or a shape that says the same.
enum class Tone : std::uint8_t { Neutral, Active, Success, Warning, Error, Lost };
inline constexpr int ToneCount = 6;

/// Every colour in the app.
struct Colors {
    QColor window;
    QColor surface;
    QColor hover;
    QColor border;
    QColor text;
    QColor muted;
    QColor accent;
    QColor success;
    QColor warning;
    QColor error;
    QColor lost;
    /// For things that are compared. Each also has a letter or a shape.
    std::array<QColor, 6> series;

    QColor of(Tone tone) const;
    /// A wash of the tone, on which text of that tone stays readable.
    QColor tint(Tone tone) const;
};

const Colors &colorsOf(Scheme scheme);
/// Read from the application's palette, which is the only place that the choice is kept.
Scheme currentScheme();
inline const Colors &colors()
{
    return colorsOf(currentScheme());
}

/// `share` of `color`, and the rest of `background`.
QColor blend(const QColor &color, const QColor &background, float share);

} // namespace redial::ui
