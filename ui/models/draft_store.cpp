#include "ui/models/draft_store.h"

#include "core/base/files.h"
#include "core/base/text.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace redial::ui {
namespace {

constexpr int FormatVersion = 1;

} // namespace

DraftStore::DraftStore(QString folder) : m_folder(std::move(folder))
{
    // One thread keeps the writes in order.
    m_writer.setMaxThreadCount(1);
    QDir().mkpath(m_folder);
    QFile::setPermissions(m_folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

Result<std::optional<StoredDrafts>> DraftStore::load() const
{
    QFile file(path());
    if (!file.exists())
        return std::optional<StoredDrafts>();
    const bool opened = file.open(QIODevice::ReadOnly);
    const QJsonObject json = QJsonDocument::fromJson(opened ? file.readAll() : ""_ba).object();
    const int version = json[u"version"].toInt();
    if (version == FormatVersion) {
        StoredDrafts drafts{draftFromJson(json)};
        for (const QJsonArray earlier = json[u"earlier"].toArray(); const QJsonValue draft : earlier)
            drafts.earlier.append(draftFromJson(draft.toObject()));
        return std::optional(drafts);
    }

    const QString damage = opened ? tr("it is damaged") : file.errorString();
    const QString cause = version > FormatVersion ? tr("a newer Redial wrote it") : damage;
    const QString aside = path() + QDateTime::currentDateTime().toString(u".yyyyMMdd-hhmmsszzz");
    file.rename(aside);
    return Diagnostic{
        tr("The last request could not be opened: %1. It is kept as %2").arg(cause, file.fileName())};
}

void DraftStore::save(const StoredDrafts &drafts)
{
    m_writer.clear();
    m_writer.start([this, drafts] {
        QJsonArray earlier;
        for (const Draft &draft : drafts.earlier)
            earlier.append(draftToJson(draft));
        QJsonObject json = draftToJson(drafts.current);
        json.insert(u"earlier", earlier);
        json.insert(u"version", FormatVersion);
        if (const auto problem = writeFile(path(), QJsonDocument(json).toJson(), FileAccess::OwnerOnly))
            emit saveFailed(tr("This request will not survive a restart: %1").arg(*problem));
    });
}

QString DraftStore::path() const
{
    return m_folder + u"/last-request.json"_s;
}

} // namespace redial::ui
