#pragma once

#include "ui/theme/colors.h"

#include <QWidget>

#include <functional>

class QHBoxLayout;
class QToolButton;

namespace redial::ui {

class TextLabel;
class ToneIcon;

/// Tells or asks something in the page, where a message box would interrupt.
class Banner : public QWidget
{
    Q_OBJECT

public:
    /// A button. The banner is hidden before it runs.
    struct Choice {
        QString title;
        std::function<void()> run;
    };

    Banner();

    /// An error.
    void showMessage(const QString &message);
    void showMessage(const QString &message, Tone tone, const QList<Choice> &choices);

    /// A message that came a moment ago stays.
    void hideIfSeen();

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    void setChoices(const QList<Choice> &choices);

    Tone m_tone = Tone::Error;
    bool m_wasSeen = false;
    ToneIcon *m_icon;
    TextLabel *m_label;
    QHBoxLayout *m_choices;
    QToolButton *m_dismiss;
};

} // namespace redial::ui
