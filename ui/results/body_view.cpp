#include "ui/results/body_view.h"

#include "core/base/text.h"
#include "ui/models/background.h"
#include "ui/widgets/code_editor.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/find_bar.h"
#include "ui/widgets/image_view.h"

#include <QButtonGroup>
#include <QClipboard>
#include <QGuiApplication>
#include <QMimeDatabase>
#include <QStackedWidget>
#include <QToolButton>

namespace redial::ui {

BodyView::BodyView()
    : m_modes(new QButtonGroup(this)), m_size(makeCaption({})), m_warning(makeCaption({})),
      m_note(makeCaption({})), m_pages(new QStackedWidget), m_text(new CodeEditor(tr("Response body"))),
      m_find(new FindBar(m_text)), m_image(new ImageView(tr("Response image"))),
      m_empty(makeEmptyNote(tr("The response has no body.")))
{
    // In the order of BodyMode.
    QWidget *modes = makeChoices(*m_modes, {tr("Pretty"), tr("Raw"), tr("Hex")});
    QToolButton *find = makeIconButton("find", tr("Find in the body"));
    QToolButton *copy = makeIconButton("copy", tr("Copy the body"));
    QToolButton *save = makeIconButton("save", tr("Save the body"));
    m_size->setContentsMargins(0, 0, space::Small, 0);
    m_warning->setTone(Tone::Error);
    for (TextLabel *label : {m_warning, m_note}) {
        label->setWordWrap(true);
        label->setContentsMargins(space::Large, 0, space::Small, space::Tight);
        label->hide();
    }
    m_text->present({});
    for (QWidget *page : std::initializer_list<QWidget *>{m_text, m_image, m_empty})
        m_pages->addWidget(page);
    QWidget *tools = wrap(makeRow({modes, nullptr, m_size, find, copy, save}, 2),
                          {space::Medium, space::Tight, space::Small, space::Tight});
    setLayout(makeColumn({tools, m_find, m_warning, m_note, m_pages}));

    connect(m_modes, &QButtonGroup::idClicked, this, &BodyView::render);
    connect(find, &QToolButton::clicked, this, &BodyView::openFind);
    connect(save, &QToolButton::clicked, this, &BodyView::save);
    connect(copy, &QToolButton::clicked, this, &BodyView::copy);
}

void BodyView::showResponse(const Response &response, bool stillArriving)
{
    // Never leave one attempt's body under another's name.
    if (response.body != m_response.body)
        display({});
    m_response = response;
    m_stillArriving = stillArriving;
    m_size->setText(describeSize(response.body->size()));
    render();
}

void BodyView::setWarning(const QString &text)
{
    m_warning->showText(text);
}

void BodyView::openFind()
{
    m_find->open();
}

BodyView::Job BodyView::wantedJob() const
{
    const qint64 size = m_response.body->size();
    return {m_response.body, m_stillArriving ? std::min(size, LargestShownHex + 1) : size,
            static_cast<BodyMode>(m_modes->checkedId()), m_stillArriving};
}

void BodyView::render()
{
    const Job job = wantedJob();
    if (m_rendering || job == m_shown)
        return;
    m_rendering = true;
    inBackground(
        this, [job, response = m_response] { return renderBody(response, job.mode, job.stillArriving); },
        [this, job](const RenderedBody &rendered) {
            m_rendering = false;
            if (job.body == m_response.body) {
                display(rendered);
                m_shown = job;
                if (job.size == 0 && !job.stillArriving)
                    m_pages->setCurrentWidget(m_empty);
            }
            render();
        });
}

void BodyView::display(const RenderedBody &rendered)
{
    m_shown = {};
    m_note->showText(rendered.note.trimmed());
    m_image->setImage(rendered.image);
    m_text->present(rendered.text,
                    rendered.isJson ? CodeEditor::Language::Json : CodeEditor::Language::Plain);
    m_pages->setCurrentWidget(rendered.image.isNull() ? static_cast<QWidget *>(m_text) : m_image);
}

void BodyView::copy()
{
    inBackground(
        this, [response = m_response] { return wholeText(response); },
        [this](const std::optional<QByteArray> &text) {
            if (text)
                QGuiApplication::clipboard()->setText(QString::fromUtf8(*text));
            else
                emit failed(tr("Only text of up to %1 can be copied; save this body")
                                .arg(describeSize(LargestShownText)));
        });
}

void BodyView::save()
{
    if (m_stillArriving) {
        emit failed(tr("The body is still arriving; save it when it is whole"));
        return;
    }
    const QString type = contentTypeOf(m_response).section(u';', 0, 0);
    const QString suffix = QMimeDatabase().mimeTypeForName(type.trimmed()).preferredSuffix();
    chooseFileToSave(this, tr("Save the body"), suffix.isEmpty() ? u"response"_s : u"response."_s + suffix,
                     [this, body = m_response.body](const QString &path) {
                         inBackground(
                             this, [body, path] { return body->saveAs(path); },
                             [this](const std::optional<QString> &problem) {
                                 if (problem)
                                     emit failed(capitalized(*problem));
                             });
                     });
}

} // namespace redial::ui
