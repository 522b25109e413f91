#include "ui/widgets/source_notes.h"

#include "ui/theme/theme.h"

#include <QCoreApplication>
#include <QMap>
#include <Qsci/qsciscintilla.h>
#include <Qsci/qscistyle.h>

namespace redial::ui {
namespace {

constexpr int NoteMargin = 1;
constexpr int WarningMarker = 1;
constexpr int ErrorMarker = 2;
constexpr int NoteMarkers = 1 << WarningMarker | 1 << ErrorMarker;
constexpr int WarningStyle = 30;
constexpr int ErrorStyle = 31;

QStringList brokenIntoLines(QStringView text, qsizetype columns)
{
    QStringList lines;
    while (text.size() > columns) {
        const qsizetype space = text.first(columns).lastIndexOf(u' ');
        const qsizetype cut = space > 0 ? space + 1 : columns;
        lines.append(text.first(cut).toString());
        text = text.sliced(cut);
    }
    return lines << text.toString();
}

} // namespace

SourceNotes::SourceNotes(QsciScintilla &editor) : m_editor(editor)
{
    editor.setMarginWidth(NoteMargin, space::Medium);
    editor.setMarginMarkerMask(NoteMargin, NoteMarkers);
    editor.markerDefine(QsciScintilla::RightTriangle, WarningMarker);
    editor.markerDefine(QsciScintilla::Circle, ErrorMarker);
}

void SourceNotes::set(const QList<SourceNote> &notes)
{
    constexpr qsizetype MostShown = 1000;
    m_notes = notes;
    std::ranges::stable_sort(m_notes, std::greater(), &SourceNote::isError);
    m_notes = m_notes.mid(0, MostShown);
    show();
}

void SourceNotes::applyColors()
{
    const auto apply = [this](Tone tone, int marker, int style) {
        m_editor.setMarkerBackgroundColor(colors().of(tone), marker);
        m_editor.setMarkerForegroundColor(colors().of(tone), marker);
        QsciStyle(style, {}, colors().of(tone), colors().tint(tone), codeFont()).apply(&m_editor);
    };
    apply(Tone::Warning, WarningMarker, WarningStyle);
    apply(Tone::Error, ErrorMarker, ErrorStyle);
}

void SourceNotes::fitWidth()
{
    if (columns() != m_columns)
        show();
}

int SourceNotes::columns() const
{
    const int width =
        m_editor.viewport()->width() - m_editor.marginWidth(0) - m_editor.marginWidth(NoteMargin);
    return std::max(20, static_cast<int>(width / QFontMetricsF(codeFont()).horizontalAdvance(u'0')) - 2);
}

void SourceNotes::show()
{
    // Clearing all annotations would visit every line of the file.
    for (int line = m_editor.markerFindNext(0, NoteMarkers); line >= 0;
         line = m_editor.markerFindNext(line + 1, NoteMarkers))
        m_editor.clearAnnotations(line);
    m_editor.markerDeleteAll(WarningMarker);
    m_editor.markerDeleteAll(ErrorMarker);

    // While they are on, every line that is put in is laid out at once.
    m_editor.setAnnotationDisplay(m_notes.isEmpty() ? QsciScintilla::AnnotationHidden
                                                    : QsciScintilla::AnnotationStandard);
    m_columns = columns();
    QMap<int, QList<SourceNote>> byLine;
    for (const SourceNote &note : std::as_const(m_notes))
        byLine[std::clamp(note.line, 1, m_editor.lines()) - 1].append(note);
    for (const auto &[line, notes] : byLine.asKeyValueRange()) {
        QStringList text;
        for (const SourceNote &note : notes) {
            const QString form = note.isError ? QCoreApplication::translate("SourceNotes", "Error: %1")
                                              : QCoreApplication::translate("SourceNotes", "Warning: %1");
            text += brokenIntoLines(form.arg(note.message.left(1000).simplified()), m_columns);
        }
        const bool isError = notes.first().isError;
        m_editor.markerAdd(line, isError ? ErrorMarker : WarningMarker);
        m_editor.annotate(line, text.join(u'\n'), isError ? ErrorStyle : WarningStyle);
    }
}

} // namespace redial::ui
