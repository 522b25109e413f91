#include "ui/audit/findings_view.h"

#include "ui/widgets/controls.h"

#include <QToolButton>

namespace redial::ui {

FindingsView::FindingsView() : m_nothing(makeCaption({}))
{
    m_nothing->setWordWrap(true);
    QVBoxLayout *column = makeColumn({m_nothing}, space::Medium);
    for (const Named<AuditRule> &rule : AuditRuleNames)
        column->addWidget(m_cards.insert(rule.value, makeCard(rule.value))->whole);
    column->addStretch();
    column->setContentsMargins(space::Medium, space::Small, space::Medium, space::Small);
    setLayout(column);
}

void FindingsView::present(const Audit &audit, const AuditedCall *chosen)
{
    const bool hasRetries = audit.totals().attempts > audit.totals().calls;
    m_nothing->setText(hasRetries ? tr("No findings: nothing in these retries breaks a rule.")
                                  : tr("No findings, and no retry to judge yet."));
    if (audit.mixedCalls() > 0)
        m_nothing->setText(audit.caveat() + u'.');
    const bool areOthers = chosen && chosen->findings.isEmpty() && !audit.findings().isEmpty();
    if (areOthers && audit.mixedCalls() == 0)
        m_nothing->setText(tr("This call has no findings. These are of other calls."));
    m_nothing->setVisible(audit.findings().isEmpty() || audit.mixedCalls() > 0 || areOthers);
    for (auto [rule, card] : m_cards.asKeyValueRange()) {
        const FindingGroup group = audit.findings().value(rule);
        card.whole->setVisible(group.count > 0);
        if (group.count == 0)
            continue;
        const QList<Finding> own = chosen ? chosen->findings : QList<Finding>();
        const auto found = std::ranges::find(own, rule, &Finding::rule);
        const Finding &finding = found == own.end() ? group.findings.first() : *found;
        card.call = finding.call;
        card.count->setText(counted(group.count, u"call"));
        card.request->setVisible(found == own.end() && audit.indexOf(finding.call) >= 0);
        card.evidence->setText(u"%1: %2"_s.arg(excerpt(finding.request, 40), finding.evidence));
    }
}

FindingsView::Card FindingsView::makeCard(AuditRule rule)
{
    const Tone tone = rule == AuditRule::NoJitter ? Tone::Warning : Tone::Error;
    auto *name = new TextLabel(nameOf(AuditRuleNames, rule), tone);
    name->setFont(strongFont());
    Card card{nullptr, makeCaption({}), makeTextButton(tr("Show")), new TextLabel};
    card.request->setAccessibleName(tr("Show a call with %1").arg(name->text()));
    card.request->setFont(smallFont());
    card.evidence->setFont(smallFont());
    TextLabel *fix = makeCaption(tr("Fix: %1").arg(fixFor(rule)));
    for (TextLabel *label : {card.evidence, fix}) {
        label->setWordWrap(true);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    }
    card.whole = wrap(
        makeColumn({wrap(makeRow({new ToneIcon("warning", tone), name, card.count, nullptr, card.request})),
                    card.evidence, fix},
                   2));
    connect(card.request, &QToolButton::clicked, this,
            [this, rule] { emit callWanted(m_cards.find(rule)->call); });
    return card;
}

} // namespace redial::ui
