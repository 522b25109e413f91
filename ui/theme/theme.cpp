#include "ui/theme/theme.h"

#include "ui/theme/flat_style.h"

#include <QApplication>
#include <QFontDatabase>
#include <QToolTip>

namespace redial::ui {
namespace {

QFont resized(qreal factor, QFont::Weight weight)
{
    QFont font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() * factor);
    font.setWeight(weight);
    return font;
}

} // namespace

void installTheme()
{
    QApplication::setStyle(new FlatStyle);
    // A desktop that asks for larger text gets it.
    QFont font = QApplication::font();
    font.setFamilies(QStringList{"Inter"} + font.families());
    font.setPointSizeF(std::max(font.pointSizeF(), 9.5));
    QApplication::setFont(font);
}

void applyScheme(Scheme scheme)
{
    const Colors &c = colorsOf(scheme);
    QPalette palette(c.text, c.surface, c.hover, c.border, c.border, c.text, c.surface, c.surface, c.window);
    palette.setColor(QPalette::ButtonText, c.text);
    palette.setColor(QPalette::AlternateBase, c.window);
    palette.setColor(QPalette::PlaceholderText, c.muted);
    palette.setColor(QPalette::Highlight, blend(c.accent, c.surface, 0.2F));
    palette.setColor(QPalette::HighlightedText, c.text);
    palette.setColor(QPalette::Link, c.accent);
    palette.setColor(QPalette::ToolTipBase, c.surface);
    palette.setColor(QPalette::ToolTipText, c.text);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, blend(c.muted, c.surface, 0.6F));
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

QFont codeFont()
{
    QFont font = resized(0.95, QFont::Normal);
    // Given an alias such as "monospace", QScintilla measures in one font and draws in another.
    static const QString family = QFontInfo(QFontDatabase::systemFont(QFontDatabase::FixedFont)).family();
    font.setFamilies({family});
    return font;
}

QFont smallFont(QFont::Weight weight)
{
    return resized(0.9, weight);
}

QFont strongFont()
{
    return resized(1, QFont::DemiBold);
}

QFont headingFont()
{
    return resized(1.12, QFont::DemiBold);
}

} // namespace redial::ui
