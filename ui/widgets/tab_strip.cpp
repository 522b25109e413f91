#include "ui/widgets/tab_strip.h"

#include "ui/theme/theme.h"

#include <QEvent>
#include <QStyleOptionTab>
#include <QToolButton>

namespace redial::ui {
namespace {

constexpr int RoomyTabPadding = 2 * space::Medium;

} // namespace

TabStrip::TabStrip(const QString &name)
{
    setAccessibleName(name);
    setDrawBase(false);
    setExpanding(false);
    setUsesScrollButtons(true);
    // The tabs' sizes follow the width, so the width must not follow them.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    for (QToolButton *scroller : findChildren<QToolButton *>())
        scroller->setAutoFillBackground(true);
}

void TabStrip::addTitle(const QString &title)
{
    m_labels.append({title, {}});
    measure(count());
    addTab(title);
}

void TabStrip::setRemark(int index, const QString &remark)
{
    if (index < 0 || m_labels[index].remark == remark)
        return;
    m_labels[index].remark = remark;
    measure(index);
    setTabText(index, shownText(index, false));
}

void TabStrip::changeEvent(QEvent *event)
{
    for (int index = 0; event->type() == QEvent::FontChange && index < count(); ++index)
        measure(index);
    QTabBar::changeEvent(event);
}

QSize TabStrip::tabSizeHint(int index) const
{
    const Fit chosen = fit();
    return {textWidth(index, chosen.isTerse) + chosen.padding, QTabBar::tabSizeHint(index).height()};
}

void TabStrip::initStyleOption(QStyleOptionTab *option, int index) const
{
    QTabBar::initStyleOption(option, index);
    if (index < 0 || index >= m_labels.size())
        return;
    const Fit chosen = fit();
    option->text = shownText(index, chosen.isTerse);
    // The style takes its usual padding off the rectangle.
    const int lacking = (RoomyTabPadding - chosen.padding + 1) / 2;
    option->rect.adjust(-lacking, 0, lacking, 0);
}

TabStrip::Fit TabStrip::fit() const
{
    const auto paddingFor = [this](bool isTerse) {
        int spare = width();
        for (int index = 0; index < m_labels.size(); ++index)
            spare -= textWidth(index, isTerse);
        return std::min(spare / std::max(1, static_cast<int>(m_labels.size())), RoomyTabPadding);
    };
    if (const int padding = paddingFor(false); padding >= space::Medium)
        return {false, padding};
    return {true, std::max(paddingFor(true), space::Small)};
}

QString TabStrip::shownText(int index, bool isTerse) const
{
    const auto &[title, remark, widths] = m_labels[index];
    if (remark.isEmpty())
        return title;
    if (!isTerse && remark == u"•")
        return title + u' ' + remark;
    if (!isTerse)
        return QStringLiteral("%1 (%2)").arg(title, remark);
    return remark.size() <= 2 ? title + u' ' + remark : title + u'\u2022';
}

void TabStrip::measure(int index)
{
    for (const bool isTerse : {false, true})
        m_labels[index].widths[isTerse] =
            fontMetrics().size(Qt::TextShowMnemonic, shownText(index, isTerse)).width();
}

} // namespace redial::ui
