#include "ui/results/body_view.h"

#include "core/base/off_thread.h"
#include "core/base/text.h"
#include "ui/results/filter_bar.h"
#include "ui/results/large_text_finder.h"
#include "ui/results/large_text_view.h"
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
      m_largeText(new LargeTextView(tr("Response body"))), m_finder(new LargeTextFinder(*m_largeText)),
      m_find(new FindBar(m_text)), m_filter(new FilterBar), m_image(new ImageView(tr("Response image"))),
      m_empty(makeEmptyNote(tr("The response has no body.")))
{
    m_warning->setTone(Tone::Error);
    for (TextLabel *label : {m_warning, m_note}) {
        label->setWordWrap(true);
        label->setContentsMargins(space::Large, 0, space::Small, space::Tight);
        label->hide();
    }
    m_text->present({});
    for (QWidget *page : std::initializer_list<QWidget *>{m_text, m_largeText, m_image, m_empty})
        m_pages->addWidget(page);
    setLayout(makeColumn({makeTools(), m_filter, m_find, m_warning, m_note, m_pages}));

    m_text->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_text, &QWidget::customContextMenuRequested, this, &BodyView::openMenu);
    connect(m_filter, &FilterBar::pathChanged, this, &BodyView::render);
    connect(m_filter, &FilterBar::closed, this, [this] { m_pages->currentWidget()->setFocus(); });
    connect(m_find, &FindBar::searchWanted, m_finder, &LargeTextFinder::find);
    connect(m_finder, &LargeTextFinder::finished, m_find, &FindBar::showFound);
    connect(m_largeText, &LargeTextView::failed, this, &BodyView::failed);
}

QWidget *BodyView::makeTools()
{
    // In the order of BodyMode.
    QWidget *modes = makeChoices(*m_modes, {tr("Pretty"), tr("Raw"), tr("Hex")});
    QToolButton *filter = makeIconButton("funnel", tr("Filter with JSONPath"));
    QToolButton *find = makeIconButton("find", tr("Find in the body"));
    QToolButton *copy = makeIconButton("copy", tr("Copy the body"));
    QToolButton *save = makeIconButton("save", tr("Save the body"));
    m_size->setContentsMargins(0, 0, space::Small, 0);
    connect(m_modes, &QButtonGroup::idClicked, this, &BodyView::render);
    connect(filter, &QToolButton::clicked, m_filter, &FilterBar::open);
    connect(find, &QToolButton::clicked, this, &BodyView::openFind);
    connect(save, &QToolButton::clicked, this, &BodyView::save);
    connect(copy, &QToolButton::clicked, this, &BodyView::copy);
    return wrap(makeRow({modes, nullptr, m_size, filter, find, copy, save}, 2),
                {space::Medium, space::Tight, space::Small, space::Tight});
}

void BodyView::showResponse(const Response &response, BodyState state)
{
    // Never leave one attempt's body under another's name.
    if (response.body != m_response.body) {
        display({});
        m_filtered.reset();
    }
    m_response = response;
    m_state = state;
    m_size->setText(describeSize(response.body->size()));
    render();
}

void BodyView::setSecrets(const Secrets &secrets)
{
    // What was revealed goes at once, however long its masked form takes to come.
    if (m_hidden.isEmpty() && !secrets.isEmpty())
        display({});
    m_hidden = secrets;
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
    const bool arriving = m_state == BodyState::Arriving;
    const auto mode = static_cast<BodyMode>(m_modes->checkedId());
    return {.body = m_response.body,
            .size = arriving ? std::min(size, LargestShownHex + 1) : size,
            .state = m_state,
            .mode = mode,
            .hidden = m_hidden,
            .path = arriving || mode == BodyMode::Hex ? QString() : m_filter->path()};
}

BodyQuery BodyView::queryFor(const Job &job)
{
    if (job.path.isEmpty())
        m_filtered.reset();
    else if (!m_filtered)
        m_filtered = std::make_shared<FilteredBody>(m_response);
    return {m_response, job.state, job.mode, job.hidden, job.path, m_filtered};
}

void BodyView::render()
{
    const Job job = wantedJob();
    if (!m_rendering && job != m_shown)
        step(job, std::make_shared<BodyRenderer>(queryFor(job)));
}

void BodyView::step(const Job &job, const std::shared_ptr<BodyRenderer> &renderer)
{
    m_rendering = true;
    runOffThread(
        this, [renderer] { return renderer->step(); },
        [this, job, renderer](const RenderedBody &rendered) {
            m_rendering = false;
            if (job.body == m_response.body && job.hidden == m_hidden) {
                display(rendered);
                if (rendered.isComplete)
                    m_shown = job;
                if (job.size == 0 && job.state != BodyState::Arriving)
                    m_pages->setCurrentWidget(m_empty);
            }
            if (!rendered.isComplete && job == wantedJob())
                step(job, renderer);
            else
                render();
        });
}

void BodyView::display(const RenderedBody &rendered)
{
    m_shown = {};
    m_showsJson = rendered.isJson && !rendered.matches;
    m_note->showText(rendered.note.trimmed());
    m_filter->showOutcome(rendered.matches, rendered.filterProblem);
    m_image->setImage(rendered.image);
    m_text->present(rendered.text,
                    rendered.isJson ? CodeEditor::Language::Json : CodeEditor::Language::Plain);
    if (rendered.largeText != m_largeText->text())
        m_finder->cancel();
    m_largeText->setText(rendered.largeText, rendered.isFormatted);
    m_finder->setTextComplete(rendered.isComplete);
    m_find->showFound(true);
    m_find->searchElsewhere(rendered.largeText ? m_largeText : nullptr);
    if (rendered.largeText)
        m_pages->setCurrentWidget(m_largeText);
    else
        m_pages->setCurrentWidget(rendered.image.isNull() ? static_cast<QWidget *>(m_text) : m_image);
}

void BodyView::openMenu(const QPoint &point)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Copy"), m_text, &CodeEditor::copy)->setEnabled(m_text->hasSelectedText());
    menu->addAction(tr("Select all"), m_text, [this] { m_text->selectAll(); });
    const std::optional<JsonSpot> spot =
        m_showsJson ? jsonSpotAt(m_text->bytes(), m_text->positionNear(point)) : std::nullopt;
    if (spot) {
        menu->addSeparator();
        menu->addAction(tr("Copy its JSONPath"), this,
                        [path = spot->path] { QGuiApplication::clipboard()->setText(path); });
        emit valueMenuOpening(menu, *spot);
    }
    menu->popup(m_text->viewport()->mapToGlobal(point));
}

void BodyView::copy()
{
    runOffThread(
        this, [query = queryFor(wantedJob())] { return std::optional(textToCopy(query)); },
        [this](const std::optional<Result<QString>> &text) {
            if (*text)
                QGuiApplication::clipboard()->setText(**text);
            else
                emit failed(text->error().message);
        });
}

void BodyView::save()
{
    if (m_state == BodyState::Arriving) {
        emit failed(tr("The body is still arriving; save it when it is whole"));
        return;
    }
    const QString type = contentTypeOf(m_response).section(u';', 0, 0);
    const QString suffix = QMimeDatabase().mimeTypeForName(type.trimmed()).preferredSuffix();
    chooseFileToSave(this, tr("Save the body"), suffix.isEmpty() ? u"response"_s : u"response."_s + suffix,
                     [this, body = m_response.body](const QString &path) {
                         runOffThread(
                             this, [body, path] { return body->saveAs(path); },
                             [this](const std::optional<QString> &problem) {
                                 if (problem)
                                     emit failed(capitalized(*problem));
                             });
                     });
}

} // namespace redial::ui
