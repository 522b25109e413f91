#pragma once

#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QLabel>

class QAbstractButton;
class QButtonGroup;
class QComboBox;
class QLineEdit;
class QSplitter;
class QToolButton;

namespace redial::ui {

/// A label that never reads its text as rich text, in a tone that follows the scheme.
class TextLabel : public QLabel
{
    Q_OBJECT

public:
    explicit TextLabel(const QString &text = {}, std::optional<Tone> tone = std::nullopt);

    /// Empty: the usual colour of text.
    void setTone(std::optional<Tone> tone);
    /// Shows the text, and hides the label if there is none.
    void showText(const QString &text);

    /// Remembered, since layouts ask again and again, and QLabel shapes the text anew each time.
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    std::optional<Tone> m_tone;
    mutable std::tuple<QString, QFont, QMargins> m_measured;
    mutable QHash<int, int> m_heights;
};

/// An icon beside a line of text.
class ToneIcon : public QWidget
{
    Q_OBJECT

public:
    ToneIcon(QString name, Tone tone, int size = 16);

    void setIcon(const QString &name, Tone tone);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QString m_name;
    Tone m_tone;
};

TextLabel *makeCaption(const QString &text);
QToolButton *makeIconButton(const QString &iconName, const QString &name);
QToolButton *makeTextButton(const QString &text);
/// What an empty view says in its middle.
TextLabel *makeEmptyNote(const QString &text);
/// A row of buttons of which one is on, at first the first. Their ids in the group are their places.
QWidget *makeChoices(QButtonGroup &group, const QStringList &titles);
/// Turns that button on and the rest off. Null turns all off, which an exclusive group alone refuses.
void checkOnly(QButtonGroup &group, const QAbstractButton *chosen);
QWidget *makeScrollable(QWidget *content);
/// A line that is never cut short, as a plain QLineEdit is at 32,767 characters.
QLineEdit *makeField();
/// The same for code, such as a URL.
QLineEdit *makeCodeField(const QString &name);
/// The wheel scrolls the page, and never changes the choice on its way past.
QComboBox *makeCombo(const QStringList &choices = {});
/// Takes `edit`, which holds whatever is typed or chosen.
QComboBox *makeEditableCombo(const QStringList &choices, QLineEdit *edit);
/// Focuses the field, and selects the span unless its offset is negative.
void focusSpan(QLineEdit &field, qsizetype offset, qsizetype length);
/// A hairline across a column.
QWidget *makeRule();

/// Layouts with no margins of their own. A null item is a stretch.
QHBoxLayout *makeRow(std::initializer_list<QWidget *> widgets, int spacing = space::Small);
QVBoxLayout *makeColumn(std::initializer_list<QWidget *> widgets, int spacing = 0);
QWidget *wrap(QLayout *layout, const QMargins &margins = {});
/// Two panes, of which neither can be dragged shut.
QSplitter *makeSplitter(Qt::Orientation orientation, QWidget *first, QWidget *second,
                        const QList<int> &sizes);

/// Gives the widget the background of content, in place of the window's.
void useSurface(QWidget &widget);

} // namespace redial::ui
