#pragma once

#include "core/base/secrets.h"
#include "core/run/run_record.h"
#include "core/workspace/workspace.h"

#include <QHash>
#include <QMap>

namespace redial {

class CheckedBody;

/// What earlier requests have left for later ones: captured values and named responses. A copy goes its own
/// way.
class Memory
{
public:
    /// Past this, the named responses that were used longest ago go. A body in a temporary file counts as 1
    /// MiB.
    static constexpr qint64 MostResponseBytes = 64 << 20;

    /// Takes a request's captures and response in place of its old ones. With no record, or one that lacks
    /// them, the old ones go all the same, so that no later request is sent with what is out of date.
    void remember(const SourceFile &source, qsizetype index, const RunRecord *record);

    void capture(const std::shared_ptr<const CapturedValue> &value);
    /// Null if there is none.
    std::shared_ptr<const CapturedValue> captured(const QString &name) const
    {
        return m_captures.value(name);
    }
    QStringList capturedNames() const { return m_captures.keys(); }
    /// What is captured under that name later is secret too.
    void markSecret(const QString &name, const QString &value);
    /// The values that were marked, or whose names say that they are secret.
    const Secrets &secrets() const;

    /// With no file, the latest of that name from any.
    std::optional<Response> response(const QString &file, const QString &name);
    /// The latest one asked for stays parsed.
    CheckedBody &bodyOf(const Response &response);

private:
    using Key = std::pair<QString, QString>;
    struct Kept {
        Response response;
        qint64 use = 0;
    };

    void setResponse(const QString &file, const QString &name, const Response *response);
    void forgetResponse(const Key &key);

    QHash<QString, std::shared_ptr<const CapturedValue>> m_captures;
    QHash<QString, QString> m_secretValues;
    mutable std::optional<Secrets> m_secrets;

    QHash<Key, Kept> m_responses;
    QHash<QString, QString> m_latestFiles;
    QMap<qint64, Key> m_byUse;
    qint64 m_uses = 0;
    qint64 m_responseBytes = 0;

    std::shared_ptr<const BodyStore> m_parsedStore;
    std::shared_ptr<CheckedBody> m_parsedBody;
};

} // namespace redial
