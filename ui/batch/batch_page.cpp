#include "ui/batch/batch_page.h"

#include "core/base/files.h"
#include "core/base/off_thread.h"
#include "core/reports/batch_report.h"
#include "ui/batch/batch_detail.h"
#include "ui/batch/batch_header.h"
#include "ui/batch/batch_overview.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"

#include <QKeyEvent>
#include <QMenu>

namespace redial::ui {

BatchPage::BatchPage(Session &session)
    : m_session(session), m_model(new BatchModel(this)), m_banner(new Banner),
      m_header(new BatchHeader(*m_model)), m_overview(new BatchOverview(*m_model)),
      m_detail(new BatchDetail(*m_model))
{
    QSplitter *panes = makeSplitter(Qt::Horizontal, m_overview, m_detail, {350, 710});
    QVBoxLayout *column = makeColumn({m_banner, m_header, panes});
    column->setStretchFactor(panes, 1);
    setLayout(column);
    useSurface(*this);

    addExport(tr("HTML report…"), "html", writeBatchHtml);
    addExport(tr("JUnit XML…"), "xml", writeBatchJUnit);
    addExport(tr("JSON…"), "json", writeBatchJson);

    connect(m_model, &BatchModel::requestFinished, this, &BatchPage::noteFinished);
    connect(m_model, &BatchModel::finished, this, [this] { emit runningChanged(false); });
    connect(m_header, &BatchHeader::cancelRequested, this, &BatchPage::cancel);
    connect(m_header, &BatchHeader::runAgainRequested, this, [this] { runAgain(m_items); });
    connect(m_header, &BatchHeader::runFailedRequested, this, &BatchPage::runFailedAgain);
    connect(m_overview, &BatchOverview::chosen, m_detail, &BatchDetail::showRow);
    connect(m_overview, &BatchOverview::activated, this, &BatchPage::open);
    connect(m_detail, &BatchDetail::openRequested, this, &BatchPage::open);
    connect(m_detail, &BatchDetail::closeRequested, m_overview, &BatchOverview::clearChoice);
    connect(m_detail, &BatchDetail::failed, this,
            [this](const QString &message) { m_banner->showMessage(message); });
}

BatchPage::~BatchPage()
{
    // They read the model, which as the first child would go before them.
    delete m_detail;
    delete m_overview;
    delete m_header;
}

QMenu &BatchPage::exportMenu() const
{
    return m_header->exportMenu();
}

void BatchPage::start(const QString &title, const QList<BatchItem> &items)
{
    m_title = title;
    m_items = items;
    launch(items);
}

bool BatchPage::isRunning() const
{
    return m_model->isRunning();
}

void BatchPage::cancel()
{
    m_model->cancel();
}

void BatchPage::abandon()
{
    m_model->abandon();
}

void BatchPage::keyPressEvent(QKeyEvent *event)
{
    if (event->key() != Qt::Key_Escape)
        QWidget::keyPressEvent(event);
    else if (isRunning())
        cancel();
    else
        m_overview->clearChoice();
}

void BatchPage::launch(const QList<BatchItem> &items)
{
    const bool wasRunning = isRunning();
    m_banner->hide();
    m_askedForTrust = false;
    m_environment = m_session.options().environment;
    m_header->setTitle(m_environment.isEmpty() ? m_title : tr("%1 in %2").arg(m_title, m_environment));
    m_model->start(m_session, items);
    // The button that was pressed is off now, and would pass its focus to Cancel.
    m_overview->clearChoice();
    if (!wasRunning)
        emit runningChanged(true);
}

void BatchPage::runAgain(const QList<BatchItem> &items)
{
    const QString chosen = m_session.options().environment;
    if (chosen == m_environment)
        return runRefreshed(items);
    const auto nameOf = [](const QString &name) { return name.isEmpty() ? tr("no environment") : name; };
    m_banner->showMessage(
        tr("That run used %1, and the one chosen now is %2.").arg(nameOf(m_environment), nameOf(chosen)),
        Tone::Warning, {{tr("Run with the one chosen"), [this, items] { runRefreshed(items); }}});
}

void BatchPage::runRefreshed(const QList<BatchItem> &items)
{
    m_session.forgetFiles();
    QList<BatchItem> fresh;
    for (const BatchItem &item : items) {
        if (const std::optional<BatchItem> now = m_refresher ? m_refresher(item) : item)
            fresh.append(*now);
    }
    if (!fresh.isEmpty())
        launch(fresh);
    if (const qsizetype gone = items.size() - fresh.size(); gone > 0)
        m_banner->showMessage(tr("Left out %1 that can no longer be found.").arg(counted(gone, u"request")));
}

void BatchPage::runFailedAgain()
{
    QList<BatchItem> failed;
    for (const BatchResult &result : m_model->results()) {
        if (isFailure(result.state))
            failed.append(result.item);
    }
    runAgain(failed);
}

void BatchPage::noteFinished(int row)
{
    // A copy, since a listener may start another run.
    const BatchResult result = m_model->resultAt(row);
    const bool needsTrust = result.problem && result.problem->need == SendProblem::Need::Trust;
    const bool asks = needsTrust && !std::exchange(m_askedForTrust, true);
    emit requestFinished(result);
    if (asks)
        emit trustNeeded();
}

void BatchPage::open(int row)
{
    const BatchResult &result = m_model->resultAt(row);
    // An environment's file is not one of requests, and would show its secrets.
    if (result.problem && result.problem->line > 0 && isRequestFile(result.problem->file))
        emit openRequested(result.problem->file, result.problem->line);
    else
        emit openRequested(result.item.source->path, result.item.request().line);
}

void BatchPage::addExport(const QString &title, const QString &suffix, ReportWriter write)
{
    exportMenu().addAction(title, this, [this, suffix, write] {
        chooseFileToSave(this, tr("Export a report"), u"report."_s + suffix,
                         [this, write](const QString &path) { exportReport(path, write); });
    });
}

void BatchPage::exportReport(const QString &path, ReportWriter write)
{
    const BatchReport::Heading heading{m_title, QDir(m_model->base().path()), m_environment,
                                       m_model->startedAt()};
    const auto work = [path, write, heading, results = m_model->results(),
                       captured = m_session.capturedSecrets()] {
        BatchReport report(heading, write == writeBatchJson ? BatchReport::Bodies::All
                                                            : BatchReport::Bodies::OfFailures);
        report.addSecrets(captured);
        for (qsizetype place = 0; place < results.size(); ++place)
            report.add(place, results[place]);
        return writeFile(path, [&](QIODevice &file) { return write(file, report); });
    };
    runOffThread(this, work, [this](const std::optional<QString> &problem) {
        if (problem)
            m_banner->showMessage(capitalized(*problem));
    });
}

} // namespace redial::ui
