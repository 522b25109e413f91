#pragma once

#include "core/httpfile/editing.h"

namespace redial::test {

/// Files are written as `[path]`, or `[@path]` if their variables are resolved.
inline QString sentBody(const FileRequest &request)
{
    QString text;
    for (const BodyPiece &piece : request.body) {
        if (piece.kind == BodyPiece::Kind::Text)
            text += piece.text;
        else
            text += (piece.kind == BodyPiece::Kind::File ? u"[%1]"_s : u"[@%1]"_s).arg(piece.text);
    }
    return text;
}

/// `METHOD URL|Name: value|...|=body`, and `|!` if it has a problem.
inline QString described(const FileRequest &request)
{
    QStringList parts{request.method + u' ' + request.url};
    for (const Lined<Field> &header : request.headers)
        parts.append(header.value.name + u": "_s + header.value.value);
    if (!request.body.isEmpty())
        parts.append(u'=' + sentBody(request));
    if (request.problem)
        parts.append(u"!"_s);
    return parts.join(u'|');
}

inline QStringList described(const HttpFile &file)
{
    QStringList requests;
    for (const FileRequest &request : file.requests)
        requests.append(described(request));
    return requests;
}

inline HttpFile afterChange(const HttpFile &file, const FileChange &change)
{
    return HttpFile::parse(change.appliedTo(file.text));
}

} // namespace redial::test
