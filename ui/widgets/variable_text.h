#pragma once

#include "ui/widgets/pick_list.h"
#include "ui/widgets/variable_source.h"

#include <QTextLayout>

namespace redial::ui {

/// How strongly a variable is tinted, out of 255.
inline constexpr int VariableWashAlpha = 44;

/// A `{{name}}` in a text, with its braces.
struct VariableSpan {
    int start = 0;
    int end = 0;
    QString name;
};

QList<VariableSpan> variablesIn(const QString &text);
/// Whether the text ends in `{{` and the start of a name.
bool endsInOpenVariable(const QString &text);

/// Puts `text` in place of what stands just before and just after the caret.
using ReplaceAtCaret = std::function<void(const QString &before, const QString &after, const QString &text)>;
/// The names that could finish a variable at a caret with this text on either side. Each closes the braces.
QList<PickItem> variableCompletions(const VariableSource &source, const QString &before, const QString &after,
                                    const ReplaceAtCaret &replace);

/// Finds and marks the variables in a line of text that something else draws.
class VariableLine
{
public:
    VariableLine(const QString &text, const QFont &font);

    /// Says where the text is on screen: the character at `position` starts at `x`.
    void anchor(int position, qreal x);

    /// Washes each variable that is in `area`, and puts a wavy line under those that are undefined.
    void paint(QPainter &painter, const QRect &area, const VariableSource &source) const;
    /// Empty where there is no variable.
    QString tipAt(qreal x, const VariableSource &source) const;

private:
    qreal xOf(int position) const;

    QList<VariableSpan> m_variables;
    QTextLayout m_layout;
    qreal m_origin = 0;
};

} // namespace redial::ui
