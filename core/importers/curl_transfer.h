#pragma once

#include "core/importers/collection.h"
#include "core/importers/curl_options.h"
#include "core/importers/shell_words.h"

#include <QSet>

namespace redial {

/// The options of a curl command up to a `--next`, and what has been made of them.
class CurlTransfer
{
public:
    CurlTransfer(QList<CurlOption> options, const ShellCommand &command, Collection &collection);

    // To ask for an option is to take it: reportRest() names those that were never asked for.

    /// Whether the last mention turns it on.
    bool flag(const QByteArray &name);
    /// The last one counts.
    std::optional<QByteArray> value(const QByteArray &name);
    QList<CurlOption> all(const QByteArrayList &names);
    void reportRest();

    const ShellCommand &command() const { return m_command; }
    void note(const QString &message);
    /// The path as a `.http` file has it, with a note on where it must be.
    QString file(const QByteArray &path);

private:
    QList<CurlOption> m_options;
    const ShellCommand &m_command;
    Collection &m_collection;
    QSet<QByteArray> m_taken;
    QSet<QString> m_noted;
};

/// A word as a `.http` file has it. Braces that it holds stay text, unless they are to be kept as variables.
enum class Braces { AreText, AreVariables };
QString wordText(const QByteArray &word, Braces braces = Braces::AreText);

} // namespace redial
