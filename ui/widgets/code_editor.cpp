#include "ui/widgets/code_editor.h"

#include "ui/theme/theme.h"
#include "ui/widgets/editor_variables.h"
#include "ui/widgets/lexers.h"
#include "ui/widgets/window_keys.h"

#include <QKeyEvent>
#include <QTimer>
#include <Qsci/qscicommandset.h>
#include <Qsci/qscilexer.h>

namespace redial::ui {

CodeEditor::CodeEditor(const QString &name) : m_variables(new EditorVariables(*this))
{
    setAccessibleName(name);
    setFrameShape(QFrame::NoFrame);
    setUtf8(true);
    setEolMode(EolUnix);
    setAutoIndent(true);
    setIndentationsUseTabs(false);
    setTabWidth(2);
    setWrapMode(WrapWord);
    setScrollWidth(1);
    setScrollWidthTracking(true);
    setMarginLineNumbers(0, true);
    setMarginWidth(1, space::Small);
    setExtraAscent(1);
    setExtraDescent(1);
    // Esc belongs to the window.
    if (QsciCommand *cancel = standardCommands()->boundTo(Qt::Key_Escape))
        cancel->setKey(0);
    connect(m_variables, &EditorVariables::meaningsChanged, this, &CodeEditor::redecorate);
    connect(this, &QsciScintilla::textChanged, this, &CodeEditor::bytesChanged);
    connect(this, &CodeEditor::bytesChanged, this, [this] {
        ++m_revision;
        redecorate();
    });
    connect(this, &QsciScintilla::textChanged, this, [this] { suitSize(length()); }, Qt::QueuedConnection);
    connect(this, &QsciScintilla::linesChanged, this, &CodeEditor::fitMargin);
    applyColors();
}

void CodeEditor::setLanguage(Language language)
{
    m_language = language;
    suitSize(length());
}

void CodeEditor::setVariables(VariableSource *source)
{
    m_variables->setSource(source);
}

QByteArray CodeEditor::bytes() const
{
    return {static_cast<const char *>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)), length()};
}

QByteArray CodeEditor::bytesBetween(int start, int end) const
{
    start = std::clamp(start, 0, length());
    end = std::clamp(end, start, length());
    QByteArray text = QsciScintilla::bytes(start, end);
    // It comes with a terminator.
    text.truncate(end - start);
    return text;
}

int CodeEditor::caretPosition() const
{
    return static_cast<int>(SendScintilla(SCI_GETCURRENTPOS));
}

QPoint CodeEditor::pointOf(int position) const
{
    return {static_cast<int>(SendScintilla(SCI_POINTXFROMPOSITION, 0UL, long{position})),
            static_cast<int>(SendScintilla(SCI_POINTYFROMPOSITION, 0UL, long{position}))};
}

void CodeEditor::typeOver(int start, int end, const QByteArray &text)
{
    replaceBytes(start, end, text);
    SendScintilla(SCI_GOTOPOS, start + static_cast<int>(text.size()));
    SendScintilla(SCI_CHOOSECARETX);
}

int CodeEditor::positionNear(const QPoint &point) const
{
    const long position =
        SendScintilla(SCI_CHARPOSITIONFROMPOINT, static_cast<unsigned long>(point.x()), long{point.y()});
    const long end =
        SendScintilla(SCI_GETLINEENDPOSITION, static_cast<unsigned long>(lineAt(static_cast<int>(position))));
    return static_cast<int>(std::min(position, end - 1));
}

void CodeEditor::present(const QByteArray &utf8, Language language)
{
    setReadOnly(true);
    SendScintilla(SCI_SETUNDOCOLLECTION, 0L);
    // For each change, QScintilla's accessibility support counts the characters of the whole text.
    SendScintilla(SCI_SETMODEVENTMASK, 0L);
    if (!utf8.startsWith(m_presented))
        clear();
    m_presented = utf8;
    m_language = language;
    suitSize(utf8.size());
    SendScintilla(SCI_ALLOCATE, static_cast<unsigned long>(utf8.size() + 1));
    appendSlice();
}

bool CodeEditor::findText(const QString &text, Search search)
{
    int line = 0;
    int index = 0;
    const long from = SendScintilla(search == Search::Next ? SCI_GETSELECTIONEND : SCI_GETSELECTIONSTART);
    lineIndexFromPosition(static_cast<int>(from), &line, &index);
    // Matching in any case is too slow for a large text.
    const bool matchCase = length() > LargestLively || text != text.toLower();
    return findFirst(text, false, matchCase, false, true, search != Search::Previous, line, index);
}

bool CodeEditor::event(QEvent *event)
{
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKey || !isWindowShortcut(*static_cast<QKeyEvent *>(event)))
        return QsciScintilla::event(event);
    event->ignore();
    return false;
}

void CodeEditor::paintEvent(QPaintEvent *event)
{
    decorateView();
    QsciScintilla::paintEvent(event);
    // Lines are wrapped as they are painted, which can bring others into view.
    decorateView();
}

void CodeEditor::inputMethodEvent(QInputMethodEvent *event)
{
    QsciScintilla::inputMethodEvent(event);
    if (!event->commitString().isEmpty() && !isReadOnly())
        m_variables->complete();
}

void CodeEditor::changeEvent(QEvent *event)
{
    QsciScintilla::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        applyColors();
}

void CodeEditor::keyPressEvent(QKeyEvent *event)
{
    const quint64 revision = m_revision;
    const bool tab = event->key() == Qt::Key_Tab || event->key() == Qt::Key_Backtab;
    if (tab && (m_leavesOnTab || event->modifiers().testFlag(Qt::ControlModifier)))
        QWidget::focusNextPrevChild(event->key() == Qt::Key_Tab); // NOLINT(bugprone-parent-virtual-call)
    else
        QsciScintilla::keyPressEvent(event);
    if (m_revision != revision)
        m_variables->complete();
}

QByteArray CodeEditor::fromMimeData(const QMimeData *source, bool &rectangular) const
{
    QByteArray text = QsciScintilla::fromMimeData(source, rectangular);
    const qsizetype selected = SendScintilla(SCI_GETSELECTIONEND) - SendScintilla(SCI_GETSELECTIONSTART);
    auto *self = const_cast<CodeEditor *>(this);
    const auto tooLong = [](const QByteArray &line) { return line.size() > LongestPastedLine; };
    if (length() - selected + text.size() <= LargestEditable
        && std::ranges::none_of(text.split('\n'), tooLong)) {
        self->suitSize(length() - selected + text.size());
        return text;
    }
    emit self->pasteRefused();
    // What is pasted takes the selection's place, so this leaves the text as it was.
    return bytesBetween(static_cast<int>(SendScintilla(SCI_GETSELECTIONSTART)),
                        static_cast<int>(SendScintilla(SCI_GETSELECTIONEND)));
}

void CodeEditor::decorate(int start, int end)
{
    m_variables->mark(start, end);
}

void CodeEditor::redecorate()
{
    m_decorated = {-1, -1};
    viewport()->update();
}

int CodeEditor::lineAt(int position) const
{
    return static_cast<int>(SendScintilla(SCI_LINEFROMPOSITION, position));
}

void CodeEditor::replaceBytes(int start, int end, QByteArrayView text)
{
    suitSize(length() - (end - start) + text.size());
    SendScintilla(SCI_SETTARGETRANGE, static_cast<unsigned long>(start), long{end});
    SendScintilla(SCI_REPLACETARGET, static_cast<uintptr_t>(text.size()), text.isEmpty() ? "" : text.data());
}

void CodeEditor::followText()
{
    fitMargin();
    emit bytesChanged();
}

void CodeEditor::decorateView()
{
    const long top = SendScintilla(SCI_DOCLINEFROMVISIBLE, firstVisibleLine());
    const long bottom =
        SendScintilla(SCI_DOCLINEFROMVISIBLE, firstVisibleLine() + SendScintilla(SCI_LINESONSCREEN) + 1);
    const std::pair view(static_cast<int>(SendScintilla(SCI_POSITIONFROMLINE, top)),
                         static_cast<int>(SendScintilla(SCI_GETLINEENDPOSITION, bottom)));
    if (std::exchange(m_decorated, view) != view)
        decorate(view.first, view.second);
}

void CodeEditor::suitSize(qsizetype size)
{
    // Wrapping and colouring both read all that lies before the place in view.
    constexpr qsizetype LargestWrapped = 128 << 10;
    if (const WrapMode mode = size > LargestWrapped ? WrapNone : WrapWord; mode != wrapMode())
        setWrapMode(mode);
    const Language coloured = size <= LargestLively ? m_language : Language::Plain;
    if (std::exchange(m_coloured, coloured) == coloured)
        return;
    const std::unique_ptr<QsciLexer> previous(lexer());
    setLexer(makeLexer(coloured, this));
    // That gave every style QScintilla's own font, and the tallest of them, used or not, spaces the lines.
    const QFont font = codeFont();
    const QByteArray family = font.family().toUtf8();
    for (unsigned long style = 0; style <= STYLE_MAX; ++style) {
        SendScintilla(SCI_STYLESETFONT, style, family.constData());
        SendScintilla(SCI_STYLESETSIZEFRACTIONAL, style,
                      std::lround(font.pointSizeF() * int{SC_FONT_SIZE_MULTIPLIER}));
    }
    applyColors();
}

void CodeEditor::applyColors()
{
    const Colors &c = colors();
    if (lexer()) {
        colourLexer(*lexer());
    } else {
        setFont(codeFont());
        setPaper(c.surface);
        setColor(c.text);
        // Text that a lexer has styled keeps its styles when the lexer goes.
        SendScintilla(SCI_CLEARDOCUMENTSTYLE);
    }
    setMarginsFont(codeFont());
    setMarginsBackgroundColor(c.surface);
    setMarginsForegroundColor(c.muted);
    setCaretForegroundColor(c.text);
    setSelectionBackgroundColor(blend(c.accent, c.surface, 0.3F));
    resetSelectionForegroundColor();
    m_variables->applyColors();
    fitMargin();
    redecorate();
}

void CodeEditor::fitMargin()
{
    setMarginWidth(0, QString(std::max<qsizetype>(QString::number(lines()).size(), 2) + 2, u'0'));
}

void CodeEditor::appendSlice()
{
    const QByteArrayView rest =
        QByteArrayView(m_presented).sliced(std::min<qsizetype>(length(), m_presented.size()));
    const qsizetype count = std::min<qsizetype>(rest.size(), 512 << 10);
    setReadOnly(false);
    SendScintilla(SCI_APPENDTEXT, static_cast<uintptr_t>(count), rest.data());
    setReadOnly(true);
    fitMargin();
    if (count == rest.size() || std::exchange(m_sliceScheduled, true))
        return;
    QTimer::singleShot(0, this, [this] {
        m_sliceScheduled = false;
        appendSlice();
    });
}

} // namespace redial::ui
