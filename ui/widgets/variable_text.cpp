#include "ui/widgets/variable_text.h"

#include "ui/theme/colors.h"
#include "ui/widgets/matching.h"

#include <QPainter>
#include <QRegularExpression>

namespace redial::ui {
namespace {

/// The start of the name that is being typed, if one is.
std::optional<QString> openVariableOf(const QString &before)
{
    static const QRegularExpression open(R"(\{\{ *([^{}\s"]*)\z)");
    const QRegularExpressionMatch match = open.match(before.right(200));
    return match.hasMatch() ? std::optional(match.captured(1)) : std::nullopt;
}

void paintWave(QPainter &painter, const QRectF &under, const QColor &color)
{
    QPolygonF wave;
    for (int step = 0; 2 * step <= under.width(); ++step)
        wave.append({under.left() + 2 * step, under.bottom() - (step % 2 == 0 ? 0 : 2)});
    painter.setPen(color);
    painter.drawPolyline(wave);
}

} // namespace

QList<VariableSpan> variablesIn(const QString &text)
{
    static const QRegularExpression variable(R"(\{\{([^{}\r\n]++)\}\})");
    QList<VariableSpan> spans;
    for (const QRegularExpressionMatch &match : variable.globalMatch(text))
        spans.append({static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedEnd()),
                      match.captured(1).trimmed()});
    return spans;
}

bool endsInOpenVariable(const QString &text)
{
    return openVariableOf(text).has_value();
}

QList<PickItem> variableCompletions(const VariableSource &source, const QString &before, const QString &after,
                                    const ReplaceAtCaret &replace)
{
    const std::optional<QString> typed = openVariableOf(before);
    if (!typed)
        return {};
    static const QRegularExpression closing(R"(^([\w$.-]*)( *)\}\})",
                                            QRegularExpression::UseUnicodePropertiesOption);
    const QRegularExpressionMatch rest = closing.match(after.left(200));

    const QStringList names = source.names();
    // A whole name in closed braces needs no help, and Enter should mean what it usually does.
    if (rest.hasMatch() && names.contains(*typed + rest.captured(1)))
        return {};
    Matcher matcher;
    for (const QString &name : names)
        matcher.add(name);
    constexpr qsizetype MostOffered = 100;
    QList<PickItem> items;
    for (const qsizetype place : matcher.rank(*typed).mid(0, MostOffered)) {
        const QString text = names[place] + rest.captured(2) + QStringLiteral("}}");
        items.append({.title = names[place],
                      .detail = source.meaningOf(names[place]).tip,
                      .run = [=, old = rest.captured()] { replace(*typed, old, text); }});
    }
    return items;
}

VariableLine::VariableLine(const QString &text, const QFont &font) : m_layout(text, font)
{
    // The line is laid out afresh for each painting.
    constexpr qsizetype LongestMarked = 16'384;
    if (text.size() <= LongestMarked)
        m_variables = variablesIn(text);
    if (m_variables.isEmpty())
        return;
    m_layout.setCacheEnabled(true);
    m_layout.beginLayout();
    m_layout.createLine();
    m_layout.endLayout();
}

void VariableLine::anchor(int position, qreal x)
{
    if (!m_variables.isEmpty())
        m_origin += x - xOf(position);
}

void VariableLine::paint(QPainter &painter, const QRect &area, const VariableSource &source) const
{
    painter.save();
    painter.setClipRect(area, Qt::IntersectClip);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const VariableSpan &variable : m_variables) {
        QRectF box(QPointF(xOf(variable.start), 0),
                   QPointF(xOf(variable.end), m_layout.lineAt(0).height() + 2));
        box = box.normalized();
        box.moveTop(QRectF(area).center().y() - box.height() / 2);
        if (!box.intersects(area))
            continue;
        const bool isDefined = source.meaningOf(variable.name).isDefined;
        QColor wash = isDefined ? colors().accent : colors().error;
        wash.setAlpha(VariableWashAlpha);
        painter.setPen(Qt::NoPen);
        painter.setBrush(wash);
        painter.drawRoundedRect(box, 3, 3);
        if (!isDefined)
            paintWave(painter, box, colors().error);
    }
    painter.restore();
}

QString VariableLine::tipAt(qreal x, const VariableSource &source) const
{
    const auto under = std::ranges::find_if(m_variables, [&](const VariableSpan &variable) {
        return x >= xOf(variable.start) && x < xOf(variable.end);
    });
    return under == m_variables.end() ? QString() : source.meaningOf(under->name).tip;
}

qreal VariableLine::xOf(int position) const
{
    return m_origin + m_layout.lineAt(0).cursorToX(position);
}

} // namespace redial::ui
