#include "ui/widgets/controls.h"

#include "ui/theme/icons.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QLineEdit>
#include <QPainter>
#include <QScrollArea>
#include <QSplitter>
#include <QToolButton>
#include <QWheelEvent>

namespace redial::ui {
namespace {

class StillCombo : public QComboBox
{
protected:
    void wheelEvent(QWheelEvent *event) override { event->ignore(); }
};

template <typename Layout>
Layout *makeBox(std::initializer_list<QWidget *> widgets, int spacing)
{
    auto *layout = new Layout;
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    for (QWidget *widget : widgets) {
        if (widget)
            layout->addWidget(widget);
        else
            layout->addStretch(1);
    }
    return layout;
}

} // namespace

TextLabel::TextLabel(const QString &text, std::optional<Tone> tone) : m_tone(tone)
{
    setTextFormat(Qt::PlainText);
    setText(text);
}

void TextLabel::setTone(std::optional<Tone> tone)
{
    m_tone = tone;
    update();
}

void TextLabel::showText(const QString &text)
{
    setText(text);
    setHidden(text.isEmpty());
}

int TextLabel::heightForWidth(int width) const
{
    constexpr qsizetype MostKept = 16;
    if (std::tuple now(text(), font(), contentsMargins()); now != m_measured || m_heights.size() > MostKept) {
        m_measured = std::move(now);
        m_heights.clear();
    }
    if (!m_heights.contains(width))
        m_heights.insert(width, QLabel::heightForWidth(width));
    return m_heights.value(width);
}

void TextLabel::paintEvent(QPaintEvent *event)
{
    const QColor color = m_tone ? colors().of(*m_tone) : colors().text;
    if (palette().color(foregroundRole()) != color) {
        QPalette toned = palette();
        toned.setColor(foregroundRole(), color);
        setPalette(toned);
    }
    QLabel::paintEvent(event);
}

ToneIcon::ToneIcon(QString name, Tone tone, int size) : m_name(std::move(name)), m_tone(tone)
{
    setFixedSize(size, size);
}

void ToneIcon::setIcon(const QString &name, Tone tone)
{
    m_name = name;
    m_tone = tone;
    update();
}

void ToneIcon::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    paintIcon(painter, m_name, rect(), colors().of(m_tone));
}

TextLabel *makeCaption(const QString &text)
{
    auto *label = new TextLabel(text, Tone::Neutral);
    label->setFont(smallFont());
    return label;
}

QToolButton *makeIconButton(const QString &iconName, const QString &name)
{
    QToolButton *button = makeTextButton(name);
    button->setIcon(icon(iconName));
    button->setToolTip(name);
    return button;
}

QToolButton *makeTextButton(const QString &text)
{
    auto *button = new QToolButton;
    button->setText(text);
    button->setAccessibleName(text);
    button->setAutoRaise(true);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

TextLabel *makeEmptyNote(const QString &text)
{
    auto *note = new TextLabel(text, Tone::Neutral);
    note->setAlignment(Qt::AlignCenter);
    note->setWordWrap(true);
    note->setMargin(space::Large);
    return note;
}

QWidget *makeChoices(QButtonGroup &group, const QStringList &titles)
{
    QHBoxLayout *row = makeRow({}, 0);
    for (const QString &title : titles) {
        QToolButton *button = makeTextButton(title);
        button->setFont(smallFont());
        button->setCheckable(true);
        button->setChecked(row->count() == 0);
        group.addButton(button, row->count());
        row->addWidget(button);
    }
    return wrap(row);
}

void checkOnly(QButtonGroup &group, const QAbstractButton *chosen)
{
    group.setExclusive(false);
    for (QAbstractButton *button : group.buttons())
        button->setChecked(button == chosen);
    group.setExclusive(true);
}

QWidget *makeScrollable(QWidget *content)
{
    auto *area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidgetResizable(true);
    area->setWidget(content);
    useSurface(*content);
    return area;
}

QLineEdit *makeField()
{
    auto *field = new QLineEdit;
    field->setMaxLength(std::numeric_limits<int>::max());
    return field;
}

QLineEdit *makeCodeField(const QString &name)
{
    QLineEdit *field = makeField();
    field->setAccessibleName(name);
    field->setFont(codeFont());
    return field;
}

QComboBox *makeCombo(const QStringList &choices)
{
    auto *combo = new StillCombo;
    combo->addItems(choices);
    return combo;
}

QComboBox *makeEditableCombo(const QStringList &choices, QLineEdit *edit)
{
    auto *combo = new StillCombo;
    combo->setLineEdit(edit);
    combo->setCompleter(nullptr);
    combo->setInsertPolicy(QComboBox::NoInsert);
    combo->addItems(choices);
    return combo;
}

void focusSpan(QLineEdit &field, qsizetype offset, qsizetype length)
{
    field.setFocus();
    if (offset >= 0 && offset <= field.text().size())
        field.setSelection(static_cast<int>(offset), static_cast<int>(length));
}

QWidget *makeRule()
{
    auto *rule = new QWidget;
    rule->setFixedHeight(1);
    rule->setBackgroundRole(QPalette::Mid);
    rule->setAutoFillBackground(true);
    return rule;
}

QHBoxLayout *makeRow(std::initializer_list<QWidget *> widgets, int spacing)
{
    return makeBox<QHBoxLayout>(widgets, spacing);
}

QVBoxLayout *makeColumn(std::initializer_list<QWidget *> widgets, int spacing)
{
    return makeBox<QVBoxLayout>(widgets, spacing);
}

QWidget *wrap(QLayout *layout, const QMargins &margins)
{
    auto *widget = new QWidget;
    layout->setContentsMargins(margins);
    widget->setLayout(layout);
    return widget;
}

QSplitter *makeSplitter(Qt::Orientation orientation, QWidget *first, QWidget *second, const QList<int> &sizes)
{
    auto *splitter = new QSplitter(orientation);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setSizes(sizes);
    return splitter;
}

void useSurface(QWidget &widget)
{
    widget.setBackgroundRole(QPalette::Base);
    widget.setAutoFillBackground(true);
}

} // namespace redial::ui
