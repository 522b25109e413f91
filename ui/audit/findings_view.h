#pragma once

#include "core/audit/audit.h"

#include <QWidget>

class QToolButton;

namespace redial::ui {

class TextLabel;

/// For each rule that was broken: the evidence of one call, and the fix.
class FindingsView : public QWidget
{
    Q_OBJECT

public:
    FindingsView();

    /// The evidence is that of `chosen`, where it broke the rule.
    void present(const Audit &audit, const AuditedCall *chosen);

signals:
    void callWanted(redial::CallId call);

private:
    struct Card {
        QWidget *whole;
        TextLabel *count;
        QToolButton *request;
        TextLabel *evidence;
        CallId call = CallId::None;
    };

    Card makeCard(AuditRule rule);

    TextLabel *m_nothing;
    QMap<AuditRule, Card> m_cards;
};

} // namespace redial::ui
