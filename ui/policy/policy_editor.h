#pragma once

#include "ui/policy/policy_form.h"

#include <QWidget>

#include <functional>

class QButtonGroup;
class QLineEdit;

namespace redial::ui {

class PolicyPreview;
class TextLabel;

/// A policy as a choice of strategy, a form, a line of text and a preview. The text is the document,
/// and the rest are views of it.
class PolicyEditor : public QWidget
{
    Q_OBJECT

public:
    enum class Preview { Shown, Hidden };
    explicit PolicyEditor(Preview preview = Preview::Shown);

    /// Turns text that may name a saved policy, or hold variables, into plain policy text.
    using Expander = std::function<Result<QString>(const QString &)>;
    void setExpander(Expander expander) { m_expander = std::move(expander); }

    QString text() const;
    void setText(const QString &text);
    /// Empty while the text is not valid.
    const std::optional<Policy> &policy() const { return m_policy; }
    void focusProblem(const Diagnostic &diagnostic);

signals:
    void changed();

private:
    QWidget *makeStrategyRow();
    PolicyForm *makeForm(PolicyForm::Keys keys);
    QWidget *makeAdvancedSection();
    QWidget *makePresetButton();
    void follow();
    void showPreset(const Policy &policy);
    void showProblem(const Diagnostic &diagnostic);

    QButtonGroup *m_strategies;
    QLineEdit *m_text;
    TextLabel *m_problem;
    TextLabel *m_preset;
    /// Null if it is hidden.
    PolicyPreview *m_preview;
    QList<PolicyForm *> m_forms;
    std::optional<Policy> m_policy;
    Expander m_expander = [](const QString &text) { return text; };
};

} // namespace redial::ui
