#include "ui/widgets/source_editor.h"

#include "ui/theme/theme.h"
#include "ui/widgets/http_lexer.h"
#include "ui/widgets/line_comments.h"
#include "ui/widgets/window_keys.h"

#include <QKeyEvent>
#include <Qsci/qscistyle.h>

namespace redial::ui {
namespace {

constexpr QByteArrayView Utf8Mark("\xEF\xBB\xBF");
constexpr int ActiveMarker = 0;

bool isInsideCharacter(QByteArrayView text, qsizetype at)
{
    return at > 0 && at < text.size()
           && ((text[at] & 0xC0) == 0x80 || (text[at] == '\n' && text[at - 1] == '\r'));
}

} // namespace

SourceEditor::SourceEditor(const QString &name, Syntax syntax)
    : CodeEditor(name), m_syntax(syntax), m_notes(*this)
{
    if (syntax == Syntax::Setup)
        leaveOnTab();
    else
        setAccessibleDescription(tr("Ctrl+Tab leaves the editor"));
    SendScintilla(SCI_SETUNDOCOLLECTION, 0L);
    SendScintilla(SCI_SETMARGINLEFT, 0UL, long{space::Tight});
    markerDefine(Background, ActiveMarker);
    applyStyles();
    connect(this, &SourceEditor::SCN_MODIFIED, this,
            [this](int position, int kind, const char * /*text*/, int size) {
                noteChange(position, kind, size);
            });
    connect(this, &SourceEditor::cursorPositionChanged, this, &SourceEditor::report);
}

QByteArray SourceEditor::content() const
{
    return m_byteOrderMark + bytes();
}

void SourceEditor::setContent(const QByteArray &content)
{
    if (content == this->content())
        return;
    m_notes.set({});
    m_byteOrderMark = content.startsWith(Utf8Mark) ? Utf8Mark.toByteArray() : QByteArray();
    replaceQuietly(0, length(), QByteArrayView(content).sliced(m_byteOrderMark.size()));
    showOffset(0);
}

void SourceEditor::applyEdit(qsizetype start, qsizetype end, const QByteArray &replacement)
{
    int from = positionOf(start);
    int to = positionOf(end);
    QByteArray text = replacement;
    if (start < Utf8Mark.size()) {
        // The edit may bring a BOM or take it away.
        text = content().replace(start, end - start, replacement);
        m_byteOrderMark = text.startsWith(Utf8Mark) ? Utf8Mark.toByteArray() : QByteArray();
        text.remove(0, m_byteOrderMark.size());
        from = 0;
        to = length();
    }
    // Only what differs is replaced, so a caret in the rest stays where it is.
    const QByteArray old = bytesBetween(from, to);
    qsizetype head = std::ranges::mismatch(old, text).in1 - old.begin();
    while (isInsideCharacter(old, head))
        --head;
    const qsizetype tail =
        std::mismatch(old.rbegin(), old.rend() - head, text.crbegin(), text.crend() - head).first
        - old.rbegin();
    replaceQuietly(from + static_cast<int>(head), to - static_cast<int>(tail),
                   QByteArrayView(text).sliced(head).chopped(tail));
}

qsizetype SourceEditor::caret() const
{
    return m_byteOrderMark.size() + caretPosition();
}

void SourceEditor::showOffset(qsizetype offset)
{
    const int position = positionOf(offset);
    const int line = lineAt(position);
    m_owesScroll = !isVisible();
    // Where it has to scroll, it shows what follows the place rather than what leads to it.
    const long row = SendScintilla(SCI_VISIBLEFROMDOCLINE, line);
    if (row < firstVisibleLine() || row >= firstVisibleLine() + SendScintilla(SCI_LINESONSCREEN) - 2)
        setFirstVisibleLine(static_cast<int>(std::max(row - 2, 0L)));
    const QSignalBlocker quiet(this);
    SendScintilla(SCI_GOTOPOS, position);
    SendScintilla(SCI_CHOOSECARETX);
    m_reportedCaret = caret();
}

void SourceEditor::setNotes(const QList<Note> &notes)
{
    m_notes.set(notes);
}

void SourceEditor::setActiveSpan(qsizetype start, qsizetype end)
{
    m_activeSpan = {start, end};
    redecorate();
}

void SourceEditor::typeOver(int start, int end, const QByteArray &text)
{
    asOneEdit([&] {
        CodeEditor::typeOver(start, end, text);
        return true;
    });
}

bool SourceEditor::event(QEvent *event)
{
    const bool isPress = event->type() == QEvent::KeyPress;
    if (isPress || event->type() == QEvent::ShortcutOverride) {
        const auto &key = *static_cast<QKeyEvent *>(event);
        const bool toggles = key.key() == Qt::Key_Slash && key.modifiers().testFlag(Qt::ControlModifier)
                             && !key.modifiers().testFlag(Qt::AltModifier);
        if (toggles && isPress)
            toggleComments();
        if (toggles || isUndoOrRedo(key)) {
            event->setAccepted(toggles);
            return toggles;
        }
    }
    if (isPress || event->type() == QEvent::InputMethod)
        return asOneEdit([&] { return CodeEditor::event(event); });
    return CodeEditor::event(event);
}

bool SourceEditor::viewportEvent(QEvent *event)
{
    if (event->isPointerEvent() || event->type() == QEvent::Drop)
        return asOneEdit([&] { return CodeEditor::viewportEvent(event); });
    return CodeEditor::viewportEvent(event);
}

void SourceEditor::changeEvent(QEvent *event)
{
    CodeEditor::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        applyStyles();
}

void SourceEditor::resizeEvent(QResizeEvent *event)
{
    CodeEditor::resizeEvent(event);
    m_notes.fitWidth();
}

void SourceEditor::showEvent(QShowEvent *event)
{
    CodeEditor::showEvent(event);
    if (m_owesScroll)
        showOffset(caret());
}

void SourceEditor::inputMethodEvent(QInputMethodEvent *event)
{
    // Scintilla takes back what is being composed, such as a dead key's accent, by undoing it.
    SendScintilla(SCI_SETUNDOCOLLECTION, 1L);
    CodeEditor::inputMethodEvent(event);
    if (event->preeditString().isEmpty()) {
        SendScintilla(SCI_SETUNDOCOLLECTION, 0L);
        SendScintilla(SCI_EMPTYUNDOBUFFER);
    }
}

void SourceEditor::decorate(int start, int end)
{
    CodeEditor::decorate(start, end);

    // What a line is depends on those above it, back to its request's separator.
    constexpr int LongestLookBack = 32 << 10;
    const int earliest = std::max(start - LongestLookBack, 0);
    const auto separator = static_cast<int>(bytesBetween(earliest, start).lastIndexOf("\n###"));
    const bool isDeepInBody = separator < 0 && earliest > 0;
    const int from = isDeepInBody ? start : earliest + separator + 1;
    const QByteArray styles =
        m_syntax == Syntax::Setup
            ? styleSetup(bytesBetween(start, end))
            : styleHttp(bytesBetween(from, end), isDeepInBody ? HttpStart::Body : HttpStart::Request)
                  .sliced(start - from);
    SendScintilla(SCI_STARTSTYLING, start);
    SendScintilla(SCI_SETSTYLINGEX, static_cast<uintptr_t>(styles.size()), styles.constData());

    markerDeleteAll(ActiveMarker);
    const int first = std::max(start, positionOf(m_activeSpan.first));
    const int last = std::min(end, positionOf(m_activeSpan.second)) - 1;
    for (int line = lineAt(first); first <= last && line <= lineAt(last); ++line)
        markerAdd(line, ActiveMarker);
}

int SourceEditor::positionOf(qsizetype offset) const
{
    return static_cast<int>(std::clamp<qsizetype>(offset - m_byteOrderMark.size(), 0, length()));
}

void SourceEditor::replaceQuietly(int start, int end, QByteArrayView text)
{
    {
        const QSignalBlocker quiet(this);
        replaceBytes(start, end, text);
    }
    const auto firstLineEnd = static_cast<int>(SendScintilla(SCI_GETLINEENDPOSITION, 0));
    setEolMode(bytesBetween(firstLineEnd, firstLineEnd + 2) == "\r\n" ? EolWindows : EolUnix);
    m_reportedCaret = caret();
    followText();
}

void SourceEditor::noteChange(int position, int kind, int size)
{
    if ((kind & (SC_MOD_INSERTTEXT | SC_MOD_DELETETEXT)) == 0)
        return;
    const int removed = (kind & SC_MOD_DELETETEXT) != 0 ? size : 0;
    const int added = size - removed;
    const Change before = m_change.value_or(Change{position, position, position});
    const int growth = std::max(position + removed - before.newEnd, 0);
    m_change = {std::min(before.start, position), before.oldEnd + growth,
                before.newEnd + growth + added - removed};
    report();
}

bool SourceEditor::asOneEdit(const std::function<bool()> &work)
{
    ++m_openEdits;
    const bool result = work();
    --m_openEdits;
    report();
    return result;
}

void SourceEditor::report()
{
    if (m_openEdits > 0)
        return;
    if (const std::optional<Change> change = std::exchange(m_change, std::nullopt)) {
        const qsizetype shift = m_byteOrderMark.size();
        emit edited(shift + change->start, shift + change->oldEnd,
                    bytesBetween(change->start, change->newEnd));
    }
    if (std::exchange(m_reportedCaret, caret()) != caret())
        emit caretMoved(caret());
}

void SourceEditor::toggleComments()
{
    const auto from = static_cast<int>(SendScintilla(SCI_GETSELECTIONSTART));
    const auto to = static_cast<int>(SendScintilla(SCI_GETSELECTIONEND));
    // A selection that ends at the start of a line leaves that line out.
    const auto start = static_cast<int>(SendScintilla(SCI_POSITIONFROMLINE, lineAt(from)));
    const auto end = static_cast<int>(SendScintilla(SCI_GETLINEENDPOSITION, lineAt(std::max(from, to - 1))));
    const QByteArray old = bytesBetween(start, end);
    const QByteArray text = withCommentsToggled(old);
    if (text == old || isReadOnly())
        return;
    asOneEdit([&] {
        replaceBytes(start, end, text);
        const long caret = std::max<long>(start, to + text.size() - old.size());
        SendScintilla(SCI_SETSEL, static_cast<unsigned long>(from == to ? caret : start), caret);
        return true;
    });
}

void SourceEditor::applyStyles()
{
    const Colors &c = colors();
    const auto define = [&](HttpStyle style, const QColor &color, bool isBold = false) {
        QFont font = codeFont();
        font.setBold(isBold);
        QsciStyle(static_cast<int>(style), {}, color, c.surface, font).apply(this);
    };
    define(HttpStyle::Separator, c.muted, true);
    define(HttpStyle::Title, c.text, true);
    define(HttpStyle::Comment, c.muted);
    define(HttpStyle::Directive, c.lost);
    define(HttpStyle::Variable, c.warning);
    define(HttpStyle::Method, c.accent, true);
    define(HttpStyle::Name, c.accent);
    define(HttpStyle::String, c.success);
    define(HttpStyle::Number, c.warning);
    define(HttpStyle::Keyword, c.lost);
    define(HttpStyle::Punctuation, c.muted);
    setMarkerBackgroundColor(blend(c.accent, c.surface, 0.05F), ActiveMarker);
    m_notes.applyColors();
}

} // namespace redial::ui
