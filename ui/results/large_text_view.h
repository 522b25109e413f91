#pragma once

#include "ui/models/large_text.h"

#include <QAbstractScrollArea>

namespace redial::ui {

/// Shows a LargeText, reading only the rows in view. It can be selected and copied, by mouse or keys.
class LargeTextView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    explicit LargeTextView(const QString &name);

    /// Give it the same text again when that has grown; the view then stays where it is. Null shows nothing.
    void setText(std::shared_ptr<const LargeText> text, bool isFormattedJson);
    const std::shared_ptr<const LargeText> &text() const { return m_text; }

    QList<LargeText::Row> rowsInView() const;
    qint64 selectionBegin() const { return std::min(m_anchor, m_caret); }
    qint64 selectionEnd() const { return std::max(m_anchor, m_caret); }
    /// Also brings the caret into view.
    void select(qint64 anchor, qint64 caret);

signals:
    void failed(const QString &message);

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;

private:
    int rowHeight() const;
    int rowsPerPage() const;
    int marginWidth() const;
    /// Where rows begin in the viewport, once it is scrolled.
    int textLeft() const;
    void fitScrollBars();
    /// The nearest row that there is.
    LargeText::Row row(qint64 number) const;
    LargeText::Row rowUnder(const QMouseEvent &event) const;
    qint64 offsetUnder(const QMouseEvent &event) const;
    std::optional<qint64> caretAfter(const QKeyEvent &event) const;
    void copySelection();

    std::shared_ptr<const LargeText> m_text;
    bool m_isFormattedJson = false;
    qint64 m_anchor = 0;
    qint64 m_caret = 0;
};

} // namespace redial::ui
