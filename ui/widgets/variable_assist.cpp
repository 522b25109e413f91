#include "ui/widgets/variable_assist.h"

#include "ui/theme/theme.h"
#include "ui/theme/tooltip.h"
#include "ui/widgets/suggestion_popup.h"
#include "ui/widgets/variable_text.h"

#include <QHelpEvent>
#include <QLineEdit>
#include <QPainter>

namespace redial::ui {
namespace {

constexpr auto VariableOverlayName = "redialVariables";

/// A clear sheet over the field, since QLineEdit cannot format a part of its text.
class VariableOverlay : public QWidget
{
public:
    explicit VariableOverlay(QLineEdit &field)
        : QWidget(&field), m_field(field), m_popup(new SuggestionPopup(field))
    {
        setObjectName(QLatin1StringView(VariableOverlayName));
        setAttribute(Qt::WA_TransparentForMouseEvents);
        setGeometry(field.rect());
        show();
        field.installEventFilter(this);
        connect(&field, &QLineEdit::textEdited, this, [this] { complete(); });
        connect(&field, &QLineEdit::textChanged, this, [this](const QString &text) {
            // The program has changed the text, so what was offered no longer fits.
            if (text != m_completedText)
                m_popup->close();
        });
    }

    void setSource(VariableSource *source)
    {
        disconnect(m_sourceChanged);
        m_source = source;
        if (source)
            m_sourceChanged = connect(source, &VariableSource::changed, this, qOverload<>(&QWidget::update));
        update();
    }

protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        if (!isActive())
            return;
        VariableLine line(m_field.displayText(), m_field.font());
        anchor(line);
        QPainter painter(this);
        const int inset = m_field.hasFrame() ? space::Tight : 0;
        line.paint(painter, rect().adjusted(inset, 0, -inset, 0), *m_source);
    }

    bool eventFilter(QObject * /*watched*/, QEvent *event) override
    {
        if (event->type() == QEvent::Resize)
            setGeometry(m_field.rect());
        if (event->type() != QEvent::ToolTip || !isActive())
            return false;
        const auto *help = static_cast<QHelpEvent *>(event);
        VariableLine line(m_field.displayText(), m_field.font());
        anchor(line);
        const QString tip = line.tipAt(help->pos().x(), *m_source);
        showPlainToolTip(help->globalPos(), tip, &m_field);
        return !tip.isEmpty();
    }

private:
    bool isActive() const { return m_source && m_field.echoMode() == QLineEdit::Normal; }

    /// Only the caret tells how far the field has scrolled.
    void anchor(VariableLine &line) const { line.anchor(m_field.cursorPosition(), caretRectOf(m_field).x()); }

    void complete()
    {
        if (!isActive())
            return;
        m_completedText = m_field.text();
        const int caret = m_field.cursorPosition();
        const auto replace = [&field = m_field, caret](const QString &before, const QString &after,
                                                       const QString &text) {
            field.setSelection(caret - static_cast<int>(before.size()),
                               static_cast<int>(before.size() + after.size()));
            field.insert(text);
        };
        m_popup->offer(
            variableCompletions(*m_source, m_completedText.left(caret), m_completedText.mid(caret), replace),
            caretRectOf(m_field));
    }

    QLineEdit &m_field;
    SuggestionPopup *m_popup;
    QPointer<VariableSource> m_source;
    QMetaObject::Connection m_sourceChanged;
    QString m_completedText;
};

} // namespace

void assistVariables(QLineEdit &field, VariableSource *source)
{
    auto *overlay =
        static_cast<VariableOverlay *>(field.findChild<QWidget *>(QLatin1StringView(VariableOverlayName)));
    if (!overlay && source)
        overlay = new VariableOverlay(field);
    if (overlay)
        overlay->setSource(source);
}

QRect caretRectOf(const QLineEdit &field)
{
    // Qt pads the caret by the same amount on both sides.
    const QRect padded = field.inputMethodQuery(Qt::ImCursorRectangle).toRect();
    return {padded.x() + padded.width() / 2, 0, 1, field.height()};
}

} // namespace redial::ui
