#pragma once

#include "core/history/history.h"
#include "ui/documents/workspace.h"

#include <QSettings>

namespace redial::ui {

/// All that one window works on, and what it remembers of it: the scratch file, the open folder with its
/// environment and trust, drafts and history.
class Studio : public QObject
{
    Q_OBJECT

public:
    explicit Studio(const QString &dataFolder);
    ~Studio() override;
    Q_DISABLE_COPY_MOVE(Studio)

    const QString &dataFolder() const { return m_dataFolder; }
    QSettings &settings() { return m_settings; }
    /// The key under which something is remembered of one folder.
    static QString keyFor(const QString &root, const QString &name);
    History &history() { return m_history; }

    Workspace &scratch() { return *m_scratch; }

    const SharedDocument &scratchDocument() const { return m_scratchDocument; }

    static constexpr QStringView ScratchLab = u"scratch.lab";
    static constexpr QStringView ScratchSimulation = u"scratch.sim";
    /// A set-up that needs no folder, and starts as the sample. Like the scratch requests, it saves itself.
    Result<SharedDocument> scratchSetup(QStringView name, const QByteArray &sample);

    /// Those of the scratch workspace that came with unsaved edits.
    QList<SharedDocument> takeRecovered() { return std::exchange(m_recovered, {}); }

    /// Null if none is open.
    Workspace *folder() const { return m_folder.get(); }
    /// Empty: none. Whatever uses the last folder must let go of it on folderClosing().
    void openFolder(const QString &root);
    /// The latest first.
    QStringList recentFolders() const;

    void refresh();

signals:
    void folderClosing();
    void folderOpened();
    void failed(const QString &message);

private:
    std::unique_ptr<Workspace> makeWorkspace(const QString &root, Workspace::Kind kind);
    void openScratch();

    QString m_dataFolder;
    QSettings m_settings;
    DraftStore m_drafts;
    History m_history;
    std::unique_ptr<Workspace> m_scratch;
    std::unique_ptr<Workspace> m_folder;
    SharedDocument m_scratchDocument;
    QMap<QString, SharedDocument> m_scratchSetups;
    QList<SharedDocument> m_recovered;
};

} // namespace redial::ui
