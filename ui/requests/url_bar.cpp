#include "ui/requests/url_bar.h"

#include "core/http/fault_script.h"
#include "core/importers/curl_import.h"
#include "ui/pages/request_variables.h"
#include "ui/theme/flat_style.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/single_click.h"
#include "ui/widgets/variable_assist.h"

#include <QAction>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace redial::ui {

UrlBar::UrlBar(RequestForm &form, RequestVariables &variables, const SendActions &actions)
    : m_form(form), m_variables(variables),
      m_method(
          makeEditableCombo({"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"}, new QLineEdit)),
      m_url(makeCodeField(tr("URL"))), m_send(new QPushButton), m_script(makeCodeField(tr("Fault script"))),
      m_detour(makeIconButton("flask", tr("Send through the lab"))),
      m_scenarios(new QPushButton(tr("Scenarios"))), m_sendThrough(new QPushButton(tr("Send via lab"))),
      m_caption(makeCaption({})), m_caution(new TextLabel({}, Tone::Warning)),
      m_cautionRow(wrap(makeRow({nullptr, new ToneIcon("warning", Tone::Warning), m_caution}, space::Tight)))
{
    const int sideWidth = fontMetrics().horizontalAdvance("OPTIONS") + 3 * space::Large;
    m_method->setAccessibleName(tr("Method"));
    m_method->setFont(strongFont());
    m_method->setFixedWidth(sideWidth);
    m_url->setPlaceholderText(tr("Type a URL or paste a curl command. {{lab}}/path is the built-in server"));
    assistVariables(*m_url, &variables);
    m_send->setFont(strongFont());
    m_send->setFixedWidth(sideWidth);
    setRunning(false);

    QWidget *lead = wrap(makeRow({new ToneIcon("server", Tone::Neutral), m_caption}, space::Tight + 2),
                         {space::Tight, 0, 0, 0});
    lead->setFixedWidth(sideWidth);

    m_script->setToolTip(
        tr("What the built-in server does with each request. The last step repeats.\n"
           "A step is a status, with header:value words if you like, or reset, close, hang,\n"
           "truncate, trickle or drop-reply. 503*3 repeats one, and delay:200ms slows one."));
    m_detour->setToolTip(
        tr("Send through the lab, which puts faults in front of the real server (Ctrl+Shift+Enter)"));
    QToolButton *code = makeIconButton("code", tr("Show as code"));
    code->setToolTip(tr("Show the request and its policy as code (Ctrl+Shift+C)"));
    m_scenarios->setMenu(actions.scenarios);
    m_scenarios->setFixedWidth(sideWidth);
    m_sendThrough->setFixedWidth(sideWidth);
    m_scriptRow = wrap(makeRow({lead, m_script, m_scenarios, m_sendThrough}));

    setLayout(makeColumn(
        {wrap(makeRow({m_method, m_url, m_detour, code, m_send})), m_cautionRow, m_scriptRow}, space::Small));
    layout()->setContentsMargins(space::Large, space::Small, space::Large, space::Small);

    // The second half of a double click must neither cancel the request nor send it again.
    connect(m_send, &QPushButton::clicked, this, [actions, clicks = SingleClick()]() mutable {
        if (clicks.accept())
            (actions.send->isEnabled() ? actions.send : actions.cancel)->trigger();
    });
    for (const QAbstractButton *button : std::initializer_list<QAbstractButton *>{m_detour, m_sendThrough}) {
        connect(button, &QAbstractButton::clicked, this, [actions, clicks = SingleClick()]() mutable {
            if (clicks.accept())
                actions.sendThroughLab->trigger();
        });
    }
    connect(m_url, &QLineEdit::returnPressed, actions.send, &QAction::trigger);
    connect(m_script, &QLineEdit::returnPressed, actions.sendThroughLab, &QAction::trigger);
    connect(m_method, &QComboBox::currentTextChanged, this, [this](const QString &text) {
        if (std::exchange(m_form.method, text) != text)
            emit edited();
    });
    connect(m_url, &QLineEdit::textChanged, this, &UrlBar::takeUrl);
    connect(code, &QToolButton::clicked, actions.showCode, &QAction::trigger);
    connect(m_script, &QLineEdit::textChanged, this, [this](const QString &text) {
        if (std::exchange(m_form.settings.script, text) != text)
            emit edited();
    });
    connect(&variables, &VariableSource::changed, this, &UrlBar::showScript);
    m_caution->setFont(smallFont());
    m_cautionRow->hide();
    m_scriptRow->hide();
}

void UrlBar::load()
{
    const auto show = [](QLineEdit &field, const QString &text) {
        if (field.text() != text)
            field.setText(text);
    };
    show(*m_method->lineEdit(), m_form.method);
    show(*m_url, m_form.url);
    show(*m_script, m_form.settings.script);
    showScript();
}

void UrlBar::takeUrl(const QString &text)
{
    if (text == m_form.url)
        return;
    // What has just come in ends at the caret, and the text after the caret is from before.
    const QString head = text.left(m_url->cursorPosition());
    const QString copied =
        head.contains(u"curl", Qt::CaseInsensitive) ? QGuiApplication::clipboard()->text() : QString();
    const QString pasted =
        startsWithCurl(copied) && head.simplified().endsWith(copied.simplified()) ? copied : text;
    const bool isTyped = qAbs(text.size() - m_form.url.size()) == 1
                         && (text.startsWith(m_form.url) || startsWithCurl(m_form.url));
    if (startsWithCurl(pasted) && !isTyped) {
        m_url->setText(m_form.url);
        emit curlPasted(pasted);
        return;
    }
    m_form.url = text;
    emit urlEdited();
    emit edited();
}

void UrlBar::setInheritedScript(const QString &script)
{
    m_inheritedScript = script;
    showScript();
}

void UrlBar::setDetourShown(bool shown)
{
    m_showsDetour = shown;
    showScript();
}

void UrlBar::showScript()
{
    const QString &script = m_form.settings.script;
    const bool isBuiltIn = m_variables.namesLab(m_form.url);
    m_scriptRow->setVisible(isBuiltIn || m_showsDetour || !script.isEmpty());
    m_detour->setVisible(m_scriptRow->isHidden());
    m_scenarios->setVisible(isBuiltIn);
    m_sendThrough->setVisible(!isBuiltIn);
    m_caption->setText(isBuiltIn ? tr("Server plays") : tr("Lab plays"));
    const QString usual = isBuiltIn ? tr("200, or a script such as 503*2, 429 retry-after:2, reset, 200")
                                    : Session::UsualDetourScript.toString();
    m_script->setPlaceholderText(m_inheritedScript.isEmpty() ? usual : m_inheritedScript);
    FlatStyle::setInvalid(*m_script,
                          !script.isEmpty()
                              && !FaultScript::parse(m_variables.filled(script), FaultScript::Use::Server));
}

void UrlBar::setRunning(bool running)
{
    m_send->setText(running ? tr("Cancel") : tr("Send"));
    m_send->setToolTip(running ? tr("Cancel (Esc)") : tr("Send (Ctrl+Enter)"));
    FlatStyle::setPrimary(*m_send, !running);
}

void UrlBar::setCaution(const QString &caution)
{
    m_caution->setText(caution);
    m_cautionRow->setVisible(!caution.isEmpty());
}

void UrlBar::focusUrl()
{
    focusSpan(*m_url, 0, m_url->text().size());
}

void UrlBar::focusProblem(SendProblem::Part part, const Diagnostic &diagnostic)
{
    if (part == SendProblem::Part::Method)
        m_method->setFocus();
    else if (part == SendProblem::Part::Url)
        focusSpan(*m_url, diagnostic.offset, diagnostic.length);
    else if (part == SendProblem::Part::Script)
        focusSpan(*m_script, diagnostic.offset, diagnostic.length);
}

} // namespace redial::ui
