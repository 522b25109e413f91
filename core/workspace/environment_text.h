#pragma once

#include "core/workspace/environments.h"
#include "core/workspace/json_source.h"

namespace redial {

/// The content of one environment file.
class EnvironmentText
{
public:
    /// The error names the file, the line and the cause, and quotes none of the text.
    static Result<EnvironmentText> parse(const QByteArray &bytes, const QString &path);

    /// Nested objects give dotted names. Of two with one name, the later counts.
    QList<Environment> environments(bool areSecret) const;

    /// The file with these environments and no others. `newNames` is by the name that the file has now.
    QByteArray holding(const QList<Environment> &wanted, const QMap<QString, QString> &newNames) const;

private:
    EnvironmentText(JsonSource source, QByteArray mark) : m_source(std::move(source)), m_mark(std::move(mark))
    {
    }

    JsonSource m_source;
    /// Its byte order mark, if it has one.
    QByteArray m_mark;
};

/// Adds environments and variables to those of the same names, and otherwise at the end.
QList<Environment> merged(const QList<Environment> &environments);

} // namespace redial
