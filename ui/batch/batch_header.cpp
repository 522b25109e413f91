#include "ui/batch/batch_header.h"

#include "core/run/summary.h"
#include "ui/widgets/controls.h"

#include <QMenu>
#include <QPainter>
#include <QPushButton>

namespace redial::ui {
namespace {

constexpr int ProgressBarHeight = 3;

} // namespace

BatchHeader::BatchHeader(const BatchModel &model)
    : m_model(model), m_icon(new ToneIcon("clock", Tone::Neutral, 22)), m_sentence(new TextLabel),
      m_detail(makeCaption({})), m_cancel(new QPushButton(tr("Cancel"))),
      m_runAgain(new QPushButton(tr("Run again"))), m_runFailed(new QPushButton(tr("Run failed again"))),
      m_export(new QPushButton(tr("Export"))), m_exportMenu(new QMenu(this))
{
    m_sentence->setFont(headingFont());
    m_sentence->setObjectName("batchSentence");
    m_detail->setObjectName("batchDetail");
    for (TextLabel *label : {m_sentence, m_detail})
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    for (QPushButton *button : {m_cancel, m_runAgain, m_runFailed, m_export})
        button->setAccessibleName(button->text());
    m_export->setAccessibleName(tr("Export a report"));
    m_export->setMenu(m_exportMenu);

    QWidget *words = wrap(makeColumn({m_sentence, m_detail}, 2), {space::Tight, 0, 0, 0});
    QHBoxLayout *row = makeRow({m_icon, words, m_cancel, m_runFailed, m_runAgain, m_export});
    row->setStretchFactor(words, 1);
    row->setContentsMargins(space::Large, space::Medium, space::Large, space::Medium + ProgressBarHeight);
    setLayout(row);

    connect(m_cancel, &QPushButton::clicked, this, &BatchHeader::cancelRequested);
    connect(m_runAgain, &QPushButton::clicked, this, &BatchHeader::runAgainRequested);
    connect(m_runFailed, &QPushButton::clicked, this, &BatchHeader::runFailedRequested);
    connect(&model, &BatchModel::advanced, this, &BatchHeader::refresh);
    refresh();
}

void BatchHeader::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    QRectF rest(0, height() - ProgressBarHeight, width(), ProgressBarHeight);
    painter.fillRect(rest, colors().hover);
    const Tally &tally = m_model.tally();
    for (const auto &[count, tone] : {std::pair{tally.succeeded, Tone::Success},
                                      {tally.failed + tally.notSent, Tone::Error},
                                      {tally.skipped, Tone::Neutral}}) {
        const double share =
            static_cast<double>(width()) * static_cast<double>(count) / std::max(m_model.rowCount(), 1);
        painter.fillRect(QRectF(rest.topLeft(), QSizeF(share, rest.height())), colors().of(tone));
        rest.setLeft(rest.left() + share);
    }
}

void BatchHeader::refresh()
{
    const Tally &tally = m_model.tally();
    const bool running = m_model.isRunning();
    const bool over = !running && tally.total() > 0;
    if (running)
        m_icon->setIcon("clock", Tone::Active);
    else if (tally.hasFailures())
        m_icon->setIcon("failed", Tone::Error);
    else if (tally.cancelled > 0 || tally.succeeded == 0)
        m_icon->setIcon("stopped", Tone::Neutral);
    else
        m_icon->setIcon("succeeded", Tone::Success);

    QStringList facts{m_title, tally.describe()};
    if (running || over)
        facts.append(running ? describeTicking(m_model.elapsed()) : describeDuration(m_model.elapsed()));
    else
        facts.append(tr("Choose a file or a folder that has requests, and run it."));
    facts.removeAll(QString());
    m_sentence->setText(sentence());
    m_detail->setText(facts.join(u" · "));

    // Cancel keeps a place of its own, so that a late click on it cannot start the run again.
    m_cancel->setEnabled(running);
    m_runFailed->setEnabled(over && tally.hasFailures());
    m_runAgain->setEnabled(over);
    m_export->setEnabled(over);
    update();
}

QString BatchHeader::sentence() const
{
    const Tally &tally = m_model.tally();
    const QString all = counted(m_model.rowCount(), u"request");
    if (m_model.rowCount() == 0)
        return tr("No requests to run");
    if (m_model.isRunning())
        return tr("%1 of %2 done").arg(groupedNumber(tally.total()), all);
    if (tally.cancelled > 0)
        return tr("Cancelled after %1 of %2").arg(groupedNumber(tally.total() - tally.cancelled), all);
    if (tally.hasFailures())
        return (tally.notSent > 0 ? tr("%1 of %2 did not succeed") : tr("%1 of %2 failed"))
            .arg(groupedNumber(tally.failed + tally.notSent), all);
    return tr("%1 succeeded").arg(counted(tally.succeeded, u"request"));
}

} // namespace redial::ui
