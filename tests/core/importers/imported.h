#pragma once

#include "core/execution/batch.h"
#include "core/importers/import_source.h"
#include "core/importers/import_writer.h"
#include "tests/core/execution/trial_workspace.h"

namespace redial::test {

/// A text imported into a workspace. HOST in it stands for the origin of the workspace's server.
class Imported : public TrialWorkspace
{
public:
    explicit Imported(QByteArray text, QList<RawReply> replies = {RawReply::whole(200)})
        : TrialWorkspace(std::move(replies))
    {
        const Result<ImportSource> source = readImport(text.replace("HOST", server.url({}).toUtf8()));
        const Result<ImportSummary> written = source ? writeImport(source->collection, session.options().root)
                                                     : std::unexpected(source.error());
        if (!written) {
            error = written.error().message;
            return;
        }
        summary = *written;
        session.forgetFiles();
        for (const QString &path : QStringList(*findRequestFiles(summary.folder))) {
            const SharedSource file = *readSource(path);
            for (qsizetype index = 0; index < file->content.requests.size(); ++index)
                items.append({file, index});
        }
    }

    ReceivedRequest received(qsizetype place = 0)
    {
        return sent(items.at(place).source, items.at(place).index);
    }
    /// All the `.http` files, in the order of a run.
    QString text() const
    {
        QByteArray all;
        for (const BatchItem &item : items)
            all += item.index == 0 ? item.source->content.text : "";
        return QString::fromUtf8(all).replace(server.url({}), "HOST");
    }
    QString notes() const
    {
        QString all;
        for (const ImportNote &note : summary.notes)
            all += note.place + ": " + note.message + '\n';
        return all;
    }
    QString privateFile() const
    {
        return QString::fromUtf8(tree.bytesOf("api/http-client.private.env.json"));
    }

    QString error;
    ImportSummary summary;
    QList<BatchItem> items;
};

/// JSON is easier to write with backticks for its quotes.
inline QByteArray jsonOf(QByteArray text)
{
    return text.replace('`', '"');
}

} // namespace redial::test
