#pragma once

#include "core/httpfile/editing.h"
#include "core/httpfile/outline.h"

#include <map>

namespace redial {

QByteArray lineEndOf(const HttpFile &file);

/// Gathers changes to whole lines, each named by its number in the text as it is, counted from 0.
class LineEditor
{
public:
    /// New directives take the comment mark that is used from `nearLine` on.
    LineEditor(const HttpFile &file, int nearLine);

    void replace(int line, const QString &text);
    void remove(int line);
    /// Lines put at one place keep their order.
    void insertBefore(int line, const QString &text);

    /// Makes a list of lines, which say `have`, say `want`, leaving alone those that already do.
    /// If there are none yet, the new ones go before `fallback`.
    void update(const QList<int> &lines, const QStringList &have, const QStringList &want, int fallback);
    /// The same for lines that say just what is written on them.
    void rewrite(const QList<int> &lines, const QStringList &want, int fallback);

    QList<TextEdit> edits() const;

private:
    struct Change {
        QStringList before;
        bool isRemoved = false;
        std::optional<QString> replacement;
    };

    QString marked(const QString &text, int line) const;
    bool joinsSeparators(int removedLine) const;

    const HttpFile &m_file;
    const Outline &m_outline;
    int m_markedLine = -1;
    std::map<int, Change> m_changes;
};

} // namespace redial
