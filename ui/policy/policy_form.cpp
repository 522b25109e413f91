#include "ui/policy/policy_form.h"

#include "core/retry/policy_keys.h"
#include "core/retry/policy_text.h"
#include "ui/theme/flat_style.h"
#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QScopedValueRollback>

namespace redial::ui {

struct KeyField {
    QString key;
    QString caption;
    QString help;
    QStringList choices;
    int columns = 1;
};

namespace {

constexpr int FormColumns = 3;

QList<KeyField> usualFields()
{
    const auto tr = [](const char *text) { return PolicyForm::tr(text); };
    return {
        {"every", tr("Every"), tr("The wait after each failure")},
        {"for", tr("For"), tr("No attempt starts at or after this time")},
        {"attempts", tr("Attempts"), tr("All tries, the first included, or unlimited")},
        {"delay", tr("Delay"), tr("The first wait, such as 250ms or 2s")},
        {"step", tr("Step"), tr("Added to each later wait")},
        {"factor", tr("Factor"), tr("Each wait is this many times the last")},
        {"waits", tr("Or these waits"), tr("A list in place of Every, such as 1s,5s,30s")},
        {"max-delay", tr("Max delay"), tr("No backoff is longer than this")},
        {"jitter",
         tr("Jitter"),
         tr("Randomness that keeps clients from retrying together"),
         {"none", "add:1s", "full", "equal", "spread:20%", "down:25%", "decorrelated", "smooth"}},
        {"timeout", tr("Attempt timeout"), tr("For the whole of one attempt, or none")},
    };
}

QList<KeyField> advancedFields()
{
    const auto tr = [](const char *text) { return PolicyForm::tr(text); };
    return {
        {"on",
         tr("Retry on"),
         tr("Statuses such as 429 or 5xx, and timeout, reset, truncated, refused, dns, tls"),
         {},
         FormColumns},
        {"for", tr("For"), tr("No attempt starts at or after this time")},
        {"deadline", tr("Deadline"), tr("As For, and it also aborts the attempt in flight")},
        {"max-delay", tr("Max delay"), tr("No backoff is longer than this")},
        {"retry-after",
         tr("Retry-After"),
         tr("floor waits for the longer of the server's hint and the backoff"),
         {"floor", "replace", "ignore"}},
        {"max-retry-after", tr("Longest Retry-After"), tr("A longer hint stops the run")},
        {"unsafe",
         tr("Repeat POST, PATCH"),
         tr("auto repeats them only when they cannot be applied twice"),
         {"auto", "always", "never"}},
        {"idempotency-key", tr("Idempotency key"), tr("auto adds one key for each Send"), {"off", "auto"}},
        {"budget",
         tr("Retry budget"),
         tr("Shared by the requests of a run: a bucket of tokens, or retries as a share of calls"),
         {"none", "tokens:500", "ratio:10%"}},
        {"retry-cost", tr("Tokens a retry"), tr("What a retry takes from a budget of tokens")},
        {"throttle-cost", tr("Tokens after 429"), tr("In place of that when the answer is a 429")},
        {"breaker", tr("Circuit breaker"), tr("Opens after this many faults in a row, or none")},
        {"breaker-wait", tr("Open for"), tr("Nothing is sent for this long")},
        {"probes", tr("Probes"), tr("The attempts that are then let through; it closes if all go well")},
        {"first-wait", tr("First wait"), tr("In place of the first backoff, with no jitter")},
        {"throttle-delay", tr("Delay after 429"), tr("In place of Delay when the answer is a 429")},
        {"min-delay", tr("Min delay"), tr("No backoff is shorter than this")},
        {"methods", tr("Only these methods"), tr("Such as GET,HEAD, or all")},
        {"on-any-method", tr("Any method on"),
         tr("Failures and statuses that are retried whatever the method")},
        {"on-hint", tr("With a hint, also on"), tr("Statuses that are retried only if the server says when")},
        {"verdict-header", tr("Verdict header"),
         tr("A response header whose true or false overrules Retry on")},
        {"hint-headers", tr("Hint headers"), tr("Where a hint is read, in order"), {"auto", "Retry-After"}},
        {"hint-on", tr("Read hints on"), tr("The statuses whose hint is read, or all")},
        {"hint-forms", tr("Hint forms"), tr("Any of seconds, fraction, date and epoch"), {}, 2},
        {"hint-over",
         tr("Hint too long"),
         tr("What a hint over the longest does"),
         {"stop", "clamp", "clamp-extra"}},
        {"hint-zero", tr("Hint of zero"), tr("Use it, or the backoff"), {"use", "backoff"}},
        {"hint-past", tr("Hint in the past"), tr("Use it as zero, or use the backoff"), {"use", "backoff"}},
        {"hint-bad", tr("Malformed hint"), tr("Use the backoff, or stop"), {"backoff", "stop"}},
        {"hint-step",
         tr("Backoff after a hint"),
         tr("Whether a hinted wait counts as a step of the backoff"),
         {"advance", "hold"}},
    };
}

/// Some keys are usual for one strategy and rare for the rest.
bool belongsIn(PolicyForm::Keys keys, const QString &key, const Policy &policy)
{
    const Strategy strategy = policy.strategy;
    const bool usual = keys == PolicyForm::Keys::Usual;
    if (key == u"for")
        return usual == (strategy == Strategy::Scheduled || (!policy.preset.isEmpty() && policy.window));
    if (key == u"max-delay")
        return usual == (strategy == Strategy::Exponential || strategy == Strategy::Linear);
    return key != u"attempts" || strategy != Strategy::None;
}

} // namespace

PolicyForm::PolicyForm(Keys keys) : m_keys(keys), m_grid(new QGridLayout(this))
{
    m_grid->setContentsMargins({});
    m_grid->setSpacing(space::Small);
    for (int column = 0; column < FormColumns; ++column)
        m_grid->setColumnStretch(column, 1);
    for (const KeyField &field : keys == Keys::Usual ? usualFields() : advancedFields())
        addEntry(field);
}

void PolicyForm::showPolicy(const Policy &policy)
{
    const QScopedValueRollback showing(m_showing, true);
    // A preset's `for` moves between the forms, but not from under the cursor.
    const QString layout =
        policyName(policy) + (!policy.preset.isEmpty() && policy.window ? u" for"_s : QString());
    if (!m_typingIn && std::exchange(m_arrangedFor, layout) != layout)
        arrange(policy);
    for (const Entry &entry : std::as_const(m_entries)) {
        const bool displaced = entry.key == u"every" && !policy.waits.isEmpty();
        const QString value = displaced ? QString() : findPolicyKey(entry.key)->write(policy);
        // An emptied field shows what holds in its place.
        entry.edit->setPlaceholderText(entry.key == u"waits" ? tr("1s,5s,30s") : value);
        if (entry.edit != m_typingIn) {
            entry.edit->setText(value);
            entry.edit->setCursorPosition(0);
        }
    }
}

void PolicyForm::markInvalid(QStringView key)
{
    for (const Entry &entry : std::as_const(m_entries))
        FlatStyle::setInvalid(*entry.control, sameWord(entry.key, key));
}

void PolicyForm::addEntry(const KeyField &field)
{
    auto *edit = makeField();
    QWidget *control = edit;
    if (!field.choices.isEmpty())
        control = makeEditableCombo(field.choices, edit);
    connect(edit, &QLineEdit::textChanged, this, [this, edit, key = field.key](const QString &text) {
        if (m_showing)
            return;
        const QScopedValueRollback typing(m_typingIn, edit);
        emit keyEdited(key, text);
    });
    control->setAccessibleName(field.caption);
    control->setToolTip(u"%1 (%2)"_s.arg(field.help, field.key));

    QWidget *cell = wrap(makeColumn({makeCaption(field.caption), control}, 2));
    cell->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    cell->setParent(this);
    m_entries.append({field.key, field.columns, cell, control, edit});
}

void PolicyForm::arrange(const Policy &policy)
{
    int place = 0;
    for (const Entry &entry : std::as_const(m_entries)) {
        const bool shown =
            findPolicyKey(entry.key)->appliesTo(policy.strategy) && belongsIn(m_keys, entry.key, policy);
        m_grid->removeWidget(entry.cell);
        entry.cell->setVisible(shown);
        if (shown) {
            if (place % FormColumns + entry.columns > FormColumns)
                place += FormColumns - place % FormColumns;
            m_grid->addWidget(entry.cell, place / FormColumns, place % FormColumns, 1, entry.columns);
            place += entry.columns;
        }
    }
}

} // namespace redial::ui
