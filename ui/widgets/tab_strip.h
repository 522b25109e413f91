#pragma once

#include <QTabBar>

namespace redial::ui {

/// Tabs with remarks, which make do with the width that they get: first they close ranks, then a long remark
/// shrinks to a dot, and only then do they scroll.
class TabStrip : public QTabBar
{
    Q_OBJECT

public:
    explicit TabStrip(const QString &name);

    void addTitle(const QString &title);
    void setRemark(int index, const QString &remark);

protected:
    void changeEvent(QEvent *event) override;
    QSize tabSizeHint(int index) const override;
    void initStyleOption(QStyleOptionTab *option, int index) const override;

private:
    struct Label {
        QString title;
        QString remark;
        /// Of its full text, and of its terse one. Layout asks for them again and again.
        std::array<int, 2> widths{};
    };
    struct Fit {
        bool isTerse = false;
        /// Both sides of one tab together.
        int padding = 0;
    };

    Fit fit() const;
    QString shownText(int index, bool isTerse) const;
    int textWidth(int index, bool isTerse) const { return m_labels[index].widths[isTerse]; }
    void measure(int index);

    QList<Label> m_labels;
};

} // namespace redial::ui
