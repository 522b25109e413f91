#pragma once

#include "ui/widgets/pick_list.h"

#include <QPointer>

namespace redial::ui {

/// Suggestions under a field's caret. They lie over the field's window and grab nothing, so typing and the
/// window's shortcuts go on as usual. While they show, Enter and Tab take one and Esc closes them, and do
/// nothing else.
class SuggestionPopup : public QObject
{
    Q_OBJECT

public:
    explicit SuggestionPopup(QWidget &field);
    ~SuggestionPopup() override;

    /// `caret` is in the field's coordinates. No items close the popup.
    void offer(const QList<PickItem> &items, const QRect &caret);
    void close();
    bool isOpen() const;

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    bool filterKey(QKeyEvent &event);
    void place();

    QWidget &m_field;
    QRect m_caret;
    /// The window owns it too, and may go first.
    QPointer<PickList> m_list;
};

} // namespace redial::ui
