#include "ui/widgets/editor_variables.h"

#include "ui/theme/colors.h"
#include "ui/theme/tooltip.h"
#include "ui/widgets/code_editor.h"
#include "ui/widgets/suggestion_popup.h"
#include "ui/widgets/variable_text.h"

#include <QHelpEvent>
#include <QScrollBar>

namespace redial::ui {
namespace {

using Sci = QsciScintillaBase;

enum VariableIndicator { DefinedWash = Sci::INDIC_CONTAINER, UndefinedWash, UndefinedWave };

/// How far from the caret or the pointer a variable's braces are looked for.
constexpr int VariableReach = 400;

/// With offsets in bytes.
QList<VariableSpan> variablesBetween(const CodeEditor &editor, int start, int end)
{
    const QByteArray bytes = editor.bytesBetween(start, end);
    QList<VariableSpan> spans = variablesIn(QString::fromLatin1(bytes));
    for (VariableSpan &span : spans) {
        const QString name = QString::fromUtf8(bytes.sliced(span.start + 2, span.end - span.start - 4));
        span = {start + span.start, start + span.end, name.trimmed()};
    }
    return spans;
}

} // namespace

EditorVariables::EditorVariables(CodeEditor &editor)
    : QObject(&editor), m_editor(editor), m_popup(new SuggestionPopup(editor))
{
    editor.indicatorDefine(QsciScintilla::RoundBoxIndicator, DefinedWash);
    editor.indicatorDefine(QsciScintilla::RoundBoxIndicator, UndefinedWash);
    editor.indicatorDefine(QsciScintilla::SquiggleIndicator, UndefinedWave);
    editor.viewport()->installEventFilter(this);
    connect(editor.verticalScrollBar(), &QScrollBar::valueChanged, m_popup, &SuggestionPopup::close);
    connect(&editor, &CodeEditor::bytesChanged, m_popup, &SuggestionPopup::close);
}

void EditorVariables::setSource(VariableSource *source)
{
    if (m_source)
        m_source->disconnect(this);
    m_source = source;
    if (source)
        connect(source, &VariableSource::changed, this, &EditorVariables::meaningsChanged);
    emit meaningsChanged();
}

void EditorVariables::applyColors()
{
    for (const int indicator : {DefinedWash, UndefinedWash}) {
        QColor wash = indicator == DefinedWash ? colors().accent : colors().error;
        wash.setAlpha(VariableWashAlpha);
        m_editor.setIndicatorForegroundColor(wash, indicator);
        m_editor.setIndicatorOutlineColor(wash, indicator);
    }
    m_editor.setIndicatorForegroundColor(colors().error, UndefinedWave);
}

void EditorVariables::mark(int start, int end)
{
    const auto change = [this](unsigned int message, int indicator, int from, int to) {
        m_editor.SendScintilla(Sci::SCI_SETINDICATORCURRENT, indicator);
        m_editor.SendScintilla(message, static_cast<unsigned long>(from), long{to - from});
    };
    for (const int indicator : {DefinedWash, UndefinedWash, UndefinedWave})
        change(Sci::SCI_INDICATORCLEARRANGE, indicator, 0, m_editor.length());
    if (!m_source)
        return;
    for (const VariableSpan &span : variablesBetween(m_editor, start, end)) {
        const bool isDefined = m_source->meaningOf(span.name).isDefined;
        change(Sci::SCI_INDICATORFILLRANGE, isDefined ? DefinedWash : UndefinedWash, span.start, span.end);
        if (!isDefined)
            change(Sci::SCI_INDICATORFILLRANGE, UndefinedWave, span.start, span.end);
    }
}

void EditorVariables::complete()
{
    if (!m_source)
        return;
    const int caret = m_editor.caretPosition();
    const auto replace = [&editor = m_editor, caret](const QString &before, const QString &after,
                                                     const QString &text) {
        editor.typeOver(caret - static_cast<int>(before.toUtf8().size()),
                        caret + static_cast<int>(after.toUtf8().size()), text.toUtf8());
    };
    const QList<PickItem> items =
        variableCompletions(*m_source, QString::fromUtf8(m_editor.bytesBetween(caret - VariableReach, caret)),
                            QString::fromUtf8(m_editor.bytesBetween(caret, caret + VariableReach)), replace);
    m_popup->offer(
        items, QRect(m_editor.viewport()->pos() + m_editor.pointOf(caret), QSize(1, m_editor.textHeight(0))));
}

bool EditorVariables::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() == QEvent::MouseButtonPress)
        m_popup->close();
    if (event->type() != QEvent::ToolTip || !m_source)
        return false;
    const auto *help = static_cast<QHelpEvent *>(event);
    showPlainToolTip(help->globalPos(), tipAt(help->pos()), m_editor.viewport());
    return true;
}

QString EditorVariables::tipAt(const QPoint &point) const
{
    const auto at = static_cast<int>(m_editor.SendScintilla(
        Sci::SCI_CHARPOSITIONFROMPOINTCLOSE, static_cast<unsigned long>(point.x()), long{point.y()}));
    for (const VariableSpan &span :
         variablesBetween(m_editor, std::max(at - VariableReach, 0), at + VariableReach)) {
        if (at >= span.start && at < span.end)
            return m_source->meaningOf(span.name).tip;
    }
    return {};
}

} // namespace redial::ui
