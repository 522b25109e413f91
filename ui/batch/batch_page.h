#pragma once

#include "core/execution/batch.h"

#include <QWidget>

#include <functional>

class QMenu;

namespace redial {
class BatchReport;
}

namespace redial::ui {

class Banner;
class BatchDetail;
class BatchHeader;
class BatchModel;
class BatchOverview;

/// A run of many requests: how far it is, one timeline and table of them all, and the chosen one in full.
class BatchPage : public QWidget
{
    Q_OBJECT

public:
    /// Gives a request as its file now stands, or nothing if it is gone.
    using Refresher = std::function<std::optional<BatchItem>(const BatchItem &)>;

    /// The session must outlive the page.
    explicit BatchPage(Session &session);
    ~BatchPage() override;
    Q_DISABLE_COPY_MOVE(BatchPage)

    /// Takes the place of the run that is shown, and abandons that one if it is under way.
    void start(const QString &title, const QList<BatchItem> &items);
    bool isRunning() const;
    void cancel();
    void abandon();
    QMenu &exportMenu() const;
    /// That of the run that is shown.
    const QString &environment() const { return m_environment; }

    /// Asked about each request before it is run again.
    void setRefresher(Refresher refresher) { m_refresher = std::move(refresher); }

signals:
    /// For every request, sent or not.
    void requestFinished(const redial::BatchResult &result);
    void runningChanged(bool running);
    void openRequested(const QString &file, int line);
    /// A request was not sent because the workspace is not trusted. At most once in a run.
    void trustNeeded();

protected:
    /// Esc cancels a run, or else closes the chosen request.
    void keyPressEvent(QKeyEvent *event) override;

private:
    using ReportWriter = bool (*)(QIODevice &, const BatchReport &);

    void launch(const QList<BatchItem> &items);
    void runAgain(const QList<BatchItem> &items);
    void runRefreshed(const QList<BatchItem> &items);
    void runFailedAgain();
    void noteFinished(int row);
    void open(int row);
    void addExport(const QString &title, const QString &suffix, ReportWriter write);
    void exportReport(const QString &path, ReportWriter write);

    Session &m_session;
    Refresher m_refresher;
    QString m_title;
    QString m_environment;
    QList<BatchItem> m_items;
    bool m_askedForTrust = false;

    BatchModel *m_model;
    Banner *m_banner;
    BatchHeader *m_header;
    BatchOverview *m_overview;
    BatchDetail *m_detail;
};

} // namespace redial::ui
