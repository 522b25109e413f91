#pragma once

#include "core/workspace/workspace.h"

#include <QDateTime>

namespace redial::ui {

struct RequestOutline {
    QString method;
    /// Its title, its name, or else its URL without the parts that may hold a credential.
    QString label;
    QString place;
    bool isBroken = false;

    bool operator==(const RequestOutline &) const = default;
};

/// What a tree shows of a file.
struct FileOutline {
    QString path;
    QList<RequestOutline> requests;
    /// Why it could not be read.
    QString problem;
    QDateTime modified;
    qint64 size = 0;

    bool operator==(const FileOutline &) const = default;
};

RequestOutline outlineOf(const FileRequest &request);
QList<RequestOutline> outlineOf(const SourceFile &file);

/// The request files under a folder, in order. Those that have not changed since `known` are not read again.
Result<QList<FileOutline>> scanWorkspace(const QString &root, const QList<FileOutline> &known);

} // namespace redial::ui
