#pragma once

#include "core/httpfile/http_file.h"

namespace redial {

struct TextEdit {
    Span span;
    QByteArray replacement;
};

/// A change to a file's text: edits in order that do not overlap, and perhaps a body to keep beside it.
struct FileChange {
    struct SideFile {
        /// As the text names it: relative to the file's folder.
        QString path;
        QByteArray content;
    };

    QList<TextEdit> edits;
    std::optional<SideFile> sideFile;

    QByteArray appliedTo(const QByteArray &text) const;
};

/// A Content-Type that says no more than the body's kind, and an Authorization header that `auth` can stand
/// for, are not among its headers, unless they were typed there.
RequestForm formOf(const HttpFile &file, qsizetype request);

/// Rewrites only the lines of the parts that differ, in the file's own line ends and comment marks, so that
/// formOf() then gives `form`. A JSON or text body comes with its `text`. If the format cannot hold it, it
/// goes to the side file that the request has, or else to `freeSidePath`. With a `path` and no `text`, it
/// stays where it is. Of the body, only what its kind uses is written; parameters that are on come from the
/// URL.
FileChange changeRequest(const HttpFile &file, qsizetype request, const RequestForm &form,
                         const QString &freeSidePath);
FileChange changeDefaults(const HttpFile &file, const Defaults &defaults);

/// A request's text as it can stand alone, to copy or move it with its comments and scripts.
/// Variables and defaults are the file's, and are left out.
QByteArray requestText(const HttpFile &file, qsizetype request);
/// Puts such text before the request at `place`, which may be the number of requests.
FileChange insertRequest(const HttpFile &file, qsizetype place, const QByteArray &text);
/// Keeps the variables and defaults that were written among its lines.
FileChange removeRequest(const HttpFile &file, qsizetype request);

} // namespace redial
