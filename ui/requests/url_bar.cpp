#include "ui/requests/url_bar.h"

#include "core/http/fault_script.h"
#include "ui/theme/flat_style.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/single_click.h"

#include <QAction>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace redial::ui {

UrlBar::UrlBar(QAction *send, QAction *cancel, QMenu *scenarios)
    : m_method(
        makeEditableCombo({"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"}, new QLineEdit)),
      m_url(makeCodeField(tr("URL"))), m_send(new QPushButton), m_script(makeCodeField(tr("Fault script")))
{
    const int sideWidth = fontMetrics().horizontalAdvance("OPTIONS") + 3 * space::Large;
    m_method->setAccessibleName(tr("Method"));
    m_method->setFont(strongFont());
    m_method->setFixedWidth(sideWidth);
    m_url->setPlaceholderText(
        tr("https://example.com/path, or %1/path for the built-in server").arg(BuiltInServer));
    m_send->setFont(strongFont());
    m_send->setFixedWidth(sideWidth);
    setRunning(false);

    TextLabel *caption = makeCaption(tr("Server plays"));
    QWidget *lead = wrap(makeRow({new ToneIcon("server", Tone::Neutral), caption}, space::Tight + 2),
                         {space::Tight, 0, 0, 0});
    lead->setFixedWidth(sideWidth);
    m_script->setPlaceholderText("503*2, 429 retry-after:2, reset, 200");
    m_script->setToolTip(
        tr("What the built-in server does with each request. The last step repeats.\n"
           "A step is a status, with header:value words if you like, or reset, close, hang,\n"
           "truncate, trickle or drop-reply. 503*3 repeats one, and delay:200ms slows one."));
    auto *choose = new QPushButton(tr("Scenarios"));
    choose->setMenu(scenarios);
    choose->setFixedWidth(sideWidth);
    m_scriptRow = wrap(makeRow({lead, m_script, choose}));

    setLayout(makeColumn({wrap(makeRow({m_method, m_url, m_send})), m_scriptRow}, space::Small));
    layout()->setContentsMargins(space::Large, space::Tight, space::Large, space::Medium);

    // The second half of a double click must neither cancel the request nor send it again.
    connect(m_send, &QPushButton::clicked, this, [send, cancel, clicks = SingleClick()]() mutable {
        if (clicks.accept())
            (send->isEnabled() ? send : cancel)->trigger();
    });
    connect(m_url, &QLineEdit::returnPressed, send, &QAction::trigger);
    connect(m_script, &QLineEdit::returnPressed, send, &QAction::trigger);
    connect(m_method, &QComboBox::currentTextChanged, this, &UrlBar::changed);
    connect(m_url, &QLineEdit::textEdited, this, &UrlBar::urlEdited);
    connect(m_url, &QLineEdit::textChanged, this, [this] {
        m_scriptRow->setVisible(usesBuiltInServer(url()));
        emit changed();
    });
    connect(m_script, &QLineEdit::textChanged, this, [this](const QString &text) {
        FlatStyle::setInvalid(*m_script, !FaultScript::parse(text, FaultScript::Use::Server));
        emit changed();
    });
    m_scriptRow->hide();
}

void UrlBar::load(const Draft &draft)
{
    m_method->setEditText(draft.request.method);
    m_url->setText(draft.request.url);
    m_script->setText(draft.script);
}

void UrlBar::store(Draft &draft) const
{
    draft.request.method = m_method->currentText();
    draft.request.url = url();
    draft.script = m_script->text();
}

QString UrlBar::url() const
{
    return m_url->text();
}

void UrlBar::setUrl(const QString &url)
{
    m_url->setText(url);
}

void UrlBar::setRunning(bool running)
{
    m_send->setText(running ? tr("Cancel") : tr("Send"));
    m_send->setToolTip(running ? tr("Cancel (Esc)") : tr("Send (Ctrl+Enter)"));
    FlatStyle::setPrimary(*m_send, !running);
}

void UrlBar::focusMethod()
{
    m_method->setFocus();
}

void UrlBar::focusUrl()
{
    focusSpan(*m_url, 0, url().size());
}

void UrlBar::focusUrl(const Diagnostic &diagnostic)
{
    focusSpan(*m_url, diagnostic.offset, diagnostic.length);
}

void UrlBar::focusScript(const Diagnostic &diagnostic)
{
    focusSpan(*m_script, diagnostic.offset, diagnostic.length);
}

} // namespace redial::ui
